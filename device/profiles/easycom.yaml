# Microphone positions: the README of facebookresearch/EasyComDataset. Channels 4 and 5 are in the ears.
name: easycom
description: The glasses of the EasyCom data set
channels: 6
microphones:
  - {channel: 0, position: [0.082, -0.005, -0.029]}
  - {channel: 1, position: [-0.001, -0.001, 0.030]}
  - {channel: 2, position: [-0.077, -0.002, 0.011]}
  - {channel: 3, position: [-0.083, -0.005, -0.060]}
mouth: [0, -0.08, 0.02]  # an estimate for an adult
# The formats of the data set's video and array audio, from the same README.
delivers: {side: 1920, fps: 20, mics: 0+1+2+3, rate: 48000}
