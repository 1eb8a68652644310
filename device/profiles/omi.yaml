name: omi
description: Omi through a Bluetooth relay; its camera is upside down
channels: 1
microphones:
  - {channel: 0}
rotation: 180
