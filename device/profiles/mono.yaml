name: mono
description: One microphone, or glasses that beamform on board
channels: 1
microphones:
  - {channel: 0}
delivers: {mics: 0}
