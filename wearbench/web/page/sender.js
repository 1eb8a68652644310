// Sends this browser's microphone and camera by the protocol in docs/formats.md, and mends the link if it breaks.

const CHUNK_S = 0.04;
const FRAME_PERIOD_S = 0.2;
const HIGHEST_RATE = 96_000;
const MOST_BUFFERED_BYTES = 1 << 20;
const CHECK_MS = 500;
const STALL_MS = 3000;

const WORKLET = `
registerProcessor("chunks", class extends AudioWorkletProcessor {
  chunk = new Int16Array(Math.round(sampleRate * ${CHUNK_S}));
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

async function openStream() {
  if (!navigator.mediaDevices) throw new Error("another computer's page needs TLS, so start wearbench with --tls");
  // The browser's own clean-up would be scored as if it were the glasses'.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const hasCamera = (await navigator.mediaDevices.enumerateDevices()).some((device) => device.kind === "videoinput");
  const video = { facingMode: { ideal: "environment" }, width: 1280, height: 720 };
  return navigator.mediaDevices.getUserMedia({ audio, video: hasCamera && video });
}

/** The open camera and microphone. */
class Devices {
  async open(onChunk) {
    this.stream = await openStream();
    // Some browsers cannot connect a microphone to a context at any rate but their own.
    this.context = new AudioContext();
    if (this.context.sampleRate > HIGHEST_RATE) {
      this.context.close();
      this.context = new AudioContext({ sampleRate: HIGHEST_RATE / 2 });
    }
    await this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([WORKLET], { type: "text/javascript" })));
    this.chunks = new AudioWorkletNode(this.context, "chunks", { channelCount: 1, channelCountMode: "explicit" });
    if (this.stream.getVideoTracks().length) {
      this.video = make("video", { srcObject: this.stream, muted: true, playsInline: true });
      await this.video.play();
    }
    this.chunks.port.onmessage = ({ data }) => onChunk(...data);
    this.microphone = this.context.createMediaStreamSource(this.stream);
    this.microphone.connect(this.chunks).connect(this.context.destination);
  }

  get hasEnded() {
    return this.stream.getTracks().some((track) => track.readyState === "ended");
  }

  /** A phone that locks or takes a call gives silence and its last picture, which must not pass for the real thing. */
  isGiving(kind) {
    return this.stream.getTracks().some((track) => track.kind === kind && track.readyState === "live" && !track.muted);
  }

  async jpeg() {
    if (this.video.paused) return this.video.play().catch(() => null);
    const canvas = (this.canvas ??= make("canvas"));
    [canvas.width, canvas.height] = [this.video.videoWidth, this.video.videoHeight];
    canvas.getContext("2d").drawImage(this.video, 0, 0);
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9)))?.arrayBuffer();
  }

  close() {
    this.stream?.getTracks().forEach((track) => track.stop());
    if (this.chunks) this.chunks.port.onmessage = null;
    this.context?.close();
  }
}

class Sender {
  /** Why nothing is being sent, if it should be. */
  problem = "";
  needsClick = true;
  hasBegun = false;

  constructor(url, onChange) {
    Object.assign(this, { url, onChange });
  }

  /** Takes over as the source. The tab remembers that, and under what name, until it stops. */
  start() {
    this.stop();
    sessionStorage.setItem("sender", Math.random().toString(36).slice(2));
    this.takesOver = true;
    this.resume();
  }

  resume() {
    if (this.timer || !sessionStorage.getItem("sender")) return;
    this.hasBegun = true;
    this.timer = setInterval(() => this.check(), CHECK_MS);
    this.open();
  }

  stop(problem = "") {
    clearInterval(this.timer);
    sessionStorage.removeItem("sender");
    this.disconnect();
    this.devices?.close();
    this.timer = this.devices = null;
    this.report(problem, true);
  }

  report(problem, needsClick = false) {
    Object.assign(this, { problem, needsClick });
    this.onChange();
  }

  async open() {
    this.disconnect();
    this.devices?.close();
    const devices = (this.devices = new Devices());
    Object.assign(this, { isOpening: true, frameDue: 0 });
    this.report("Opening the camera and microphone. Allow them if the browser asks.");
    try {
      await devices.open((seconds, samples) => this.sendChunk(seconds, samples));
    } catch (error) {
      const why = error.name === "NotAllowedError" ? "allow them in the browser's settings for this page" : error.message;
      if (devices === this.devices) this.stop(`The camera or microphone could not be opened: ${why}.`);
    }
    if (devices !== this.devices) return devices.close();
    Object.assign(this, { isOpening: false, chunkAt: performance.now() });
  }

  check() {
    if (this.isOpening) return;
    if (this.devices.hasEnded) return document.hidden || this.open();
    if (!this.wakeLock || this.wakeLock.released) {
      navigator.wakeLock?.request().then((lock) => (this.wakeLock = lock), () => null);
    }
    if (this.devices.context.state !== "running") this.devices.context.resume();
    if (performance.now() - this.chunkAt > STALL_MS) this.report("The browser gives no sound from the microphone.", true);
  }

  connect() {
    this.disconnect();
    const name = sessionStorage.getItem("sender");
    const link = (this.link = new WebSocket(`${this.url}&${this.takesOver ? "sender" : "resume"}=${name}`));
    const audio = { rate: this.devices.context.sampleRate, channels: 1 };
    this.connectedAt = this.clearAt = performance.now();
    link.onopen = () => link.send(JSON.stringify({ type: "hello", version: 1, audio, video: Boolean(this.devices.video) }));
    link.onmessage = () => Object.assign(this, { takesOver: false, isReady: true });
    link.onclose = ({ code, reason }) => {
      this.isReady = false;
      const wasTurnedAway = reason && [1000, 1008].includes(code);
      if (wasTurnedAway) this.stop(reason);
    };
  }

  disconnect() {
    if (this.link) Object.assign(this.link, { onopen: null, onmessage: null, onclose: null }).close();
    Object.assign(this, { link: null, isReady: false });
  }

  // Audio paces the frames and the reconnecting, since a background tab's timers are slowed.
  sendChunk(seconds, samples) {
    if (!this.devices.isGiving("audio")) return;
    const now = (this.chunkAt = performance.now());
    const problem = this.isReady ? "" : "Connecting this browser's camera and microphone.";
    if (problem !== this.problem) this.report(problem);
    const isClear = this.isReady && this.link.bufferedAmount < MOST_BUFFERED_BYTES;
    if (isClear) this.clearAt = now;
    const isClosed = this.link?.readyState > WebSocket.OPEN;
    if (!this.link || (isClosed && now - this.connectedAt > CHECK_MS) || now - this.clearAt > 2 * STALL_MS) this.connect();
    if (!this.isReady) return;
    this.link.send(packet("A", seconds, samples.buffer));
    if (isClear && this.devices.isGiving("video")) this.sendFrame();
  }

  async sendFrame() {
    const { link, devices } = this;
    const seconds = devices.context.currentTime;
    if (seconds < this.frameDue) return;
    this.frameDue = (Math.floor(seconds / FRAME_PERIOD_S) + 1) * FRAME_PERIOD_S;
    const jpeg = await devices.jpeg();
    if (jpeg && link.readyState === WebSocket.OPEN) link.send(packet("V", seconds, jpeg));
  }
}
