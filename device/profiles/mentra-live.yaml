name: mentra-live
description: Mentra Live, which pushes RTMP
channels: 1
microphones:
  - {channel: 0}
# The defaults of its stream: Mentra-Community/MentraOS, RtmpStreamConfig.java.
delivers: {side: 854, fps: 15, rate: 44100}
