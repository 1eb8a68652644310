name: brilliant-frame
description: Brilliant Frame through a Bluetooth relay
channels: 1
microphones:
  - {channel: 0}
# Its largest photograph, and its microphone stream: brilliantlabsAR/docs, frame/frame-sdk-lua.md.
delivers: {side: 720, mics: 0, rate: 16000}
