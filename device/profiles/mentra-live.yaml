name: mentra-live
description: Mentra Live, which pushes RTMP
channels: 1
microphones:
  - {channel: 0}
