name: stereo
description: The left channel of a phone or webcam, whose microphone positions are unknown
channels: 2
microphones:
  - {channel: 0}
