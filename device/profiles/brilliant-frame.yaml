name: brilliant-frame
description: Brilliant Frame through a Bluetooth relay
channels: 1
microphones:
  - {channel: 0}
