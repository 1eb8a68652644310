name: ray-ban-meta
description: Ray-Ban Meta through a phone bridge; the glasses beamform on board
channels: 1
microphones:
  - {channel: 0}
