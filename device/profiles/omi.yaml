name: omi
description: Omi through a Bluetooth relay; its camera is upside down
channels: 1
microphones:
  - {channel: 0}
rotation: 180
# A VGA photograph every 30 s, and one microphone through Opus: BasedHardware/omi, omiGlass/firmware/src/config.h.
delivers: {side: 640, fps: 0.0333, mics: 0, rate: 16000, codec: "opus:32"}
