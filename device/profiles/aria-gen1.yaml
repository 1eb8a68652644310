# Microphone positions: facebookresearch/projectaria_tools, core/calibration/ConfigData.cpp (large frame).
name: aria-gen1
description: Project Aria Gen 1, from VRS or from video that was exported upright
channels: 7
microphones:
  - {channel: 0, position: [-0.0461, -0.0293, 0.0062]}
  - {channel: 1, position: [0.0092, 0.0103, 0.0173]}
  - {channel: 2, position: [0.0461, -0.0293, 0.0062]}
  - {channel: 3, position: [0.0659, 0.0120, 0.0043]}
  - {channel: 4, position: [-0.0548, 0.0131, 0.0110]}
  - {channel: 5, position: [0.0723, 0.0083, -0.0950]}
  - {channel: 6, position: [-0.0723, 0.0083, -0.0950]}
mouth: [0, -0.08, 0.02]  # an estimate for an adult
rotation: 0
