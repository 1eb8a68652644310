name: ray-ban-meta
description: Ray-Ban Meta through a phone bridge; the glasses beamform on board
channels: 1
microphones:
  - {channel: 0}
# The medium stream of Meta's toolkit, with its PCM audio: the camera-streaming and audio-streaming guides in
# facebook/meta-wearables-dat-ios. It names no microphones, so a recording's own beam stands in for the glasses'.
delivers: {side: 896, fps: 24, rate: 16000}
