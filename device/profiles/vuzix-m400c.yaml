name: vuzix-m400c
description: Vuzix M400C over USB; by default both channels are the same microphone
channels: 2
microphones:
  - {channel: 0}
