name: pupil-neon
description: Pupil Labs Neon over RTSP
channels: 1
microphones:
  - {channel: 0}
# The scene camera: pupil-labs/pupil-docs, neon/data-collection/data-streams/index.md.
# The streamed sound: pupil-labs/pl-realtime-api, docs/methods/simple/streaming/audio.md.
delivers: {side: 1600, fps: 30, mics: 0, rate: 8000}
