// Sends this browser's microphone and camera by the protocol in docs/websocket.md.

const RATE = 16000;
const CHUNK_SAMPLES = 640;
const FRAME_PERIOD_S = 0.2;
const MOST_BUFFERED_BYTES = 1 << 20;

const WORKLET = `
registerProcessor("chunks", class extends AudioWorkletProcessor {
  chunk = new Int16Array(${CHUNK_SAMPLES});
  filled = 0;
  process([[samples]]) {
    samples?.forEach((sample, index) => {
      this.chunk[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled < this.chunk.length) return;
      this.port.postMessage([(currentFrame + index + 1 - this.filled) / sampleRate, this.chunk]);
      this.filled = 0;
    });
    return true;
  }
});`;

function packet(kind, seconds, payload) {
  const message = new Uint8Array(9 + payload.byteLength);
  message[0] = kind.charCodeAt(0);
  new DataView(message.buffer).setBigInt64(1, BigInt(Math.round(seconds * 1e6)), true);
  message.set(new Uint8Array(payload), 9);
  return message;
}

async function openDevices() {
  // The browser's own clean-up would be scored as if it were the glasses'.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const devices = await navigator.mediaDevices.enumerateDevices();
  const hasCamera = devices.some((device) => device.kind === "videoinput");
  return navigator.mediaDevices.getUserMedia({ audio, video: hasCamera && { width: 1280, height: 720 } });
}

async function sendMedia(url, onEnd) {
  const stream = await openDevices();
  const context = new AudioContext({ sampleRate: RATE });
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([WORKLET], { type: "text/javascript" })));
  const chunks = new AudioWorkletNode(context, "chunks", { channelCount: 1, channelCountMode: "explicit" });

  const hasVideo = stream.getVideoTracks().length > 0;
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
  const canvas = document.createElement("canvas");
  if (hasVideo) await video.play();

  const socket = new WebSocket(url);
  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(message);
  socket.onopen = () =>
    send(JSON.stringify({ type: "hello", version: 1, audio: { rate: RATE, channels: 1 }, video: hasVideo }));
  socket.onmessage = () => context.createMediaStreamSource(stream).connect(chunks).connect(context.destination);
  socket.onclose = (event) => {
    stream.getTracks().forEach((track) => track.stop());
    context.close();
    onEnd(event.reason);
  };

  // Audio paces the frames, since a background tab's timers are slowed.
  let frameDue = 0;
  chunks.port.onmessage = ({ data: [seconds, samples] }) => {
    send(packet("A", seconds, samples.buffer));
    const now = context.currentTime;
    if (!hasVideo || now < frameDue || socket.bufferedAmount > MOST_BUFFERED_BYTES) return;
    frameDue = (Math.floor(now / FRAME_PERIOD_S) + 1) * FRAME_PERIOD_S;
    [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
    canvas.getContext("2d").drawImage(video, 0, 0);
    canvas.toBlob(async (jpeg) => jpeg && send(packet("V", now, await jpeg.arrayBuffer())), "image/jpeg", 0.9);
  };
}
