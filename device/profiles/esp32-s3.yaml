name: esp32-s3
description: An ESP32-S3 camera over HTTP MJPEG, beside a microphone of your own
channels: 1
microphones:
  - {channel: 0}
