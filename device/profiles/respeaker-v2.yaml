# Channel 0 is the board's own beam, 1 to 4 are raw, and 5 is playback. To beamform the raw ones, copy this
# file, list them at 0.032 m from the centre (introlab/odas), and give the mouth's place on your rig.
name: respeaker-v2
description: ReSpeaker USB v2, using the beam that it forms itself
channels: 6
microphones:
  - {channel: 0}
