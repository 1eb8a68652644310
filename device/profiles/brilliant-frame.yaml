name: brilliant-frame
description: Brilliant Frame through a Bluetooth relay
channels: 1
microphones:
  - {channel: 0}
# Its default photograph and microphone stream: brilliantlabsAR/docs, frame/frame-sdk-lua.md. Stills are square, and
# go one at a time over about 40 kB/s of Bluetooth, of which the sound takes 8.
delivers: {side: 512, aspect: 1, mics: 0, rate: 8000, uplink_kbps: 256}
