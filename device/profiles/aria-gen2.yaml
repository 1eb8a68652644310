# Microphone positions: facebookresearch/projectaria_tools, core/calibration/ConfigData.cpp.
# The contact microphone is channel 7 (aria_data_plotter.py, in the same project), and is not used.
name: aria-gen2
description: Project Aria Gen 2
channels: 8
microphones:
  - {channel: 0, position: [-0.0306, -0.0307, 0.0089]}
  - {channel: 1, position: [0.0198, 0.0124, 0.0178]}
  - {channel: 2, position: [0.0306, -0.0307, 0.0089]}
  - {channel: 3, position: [0.0481, 0.0134, 0.0141]}
  - {channel: 4, position: [-0.0592, 0.0129, 0.0112]}
  - {channel: 5, position: [0.0760, 0.0086, -0.0943]}
  - {channel: 6, position: [-0.0759, 0.0086, -0.0943]}
mouth: [0, -0.08, 0.02]  # an estimate for an adult
