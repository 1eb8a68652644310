name: pupil-neon
description: Pupil Labs Neon over RTSP
channels: 1
microphones:
  - {channel: 0}
