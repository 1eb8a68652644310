// A conversation's steps, each beside what the builds replied. The place after the last step is the closing screen.

const OUTCOMES = { pass: "passes", fail: "fails" };

const verdictsOn = ({ replies }) => replies.filter((one) => OUTCOMES[one.outcome]).map((one) => ` ${one.build} ${OUTCOMES[one.outcome]}.`).join("");

const steps = {
  names: [],
  wanting: new Set(),
  index: null,
  shown: null, // As the file had it when it was shown.
  history: [], // The steps that this tab has changed, as it left them.

  async list() {
    const listed = await ask("/steps");
    this.names = listed.map(([id]) => id);
    this.wanting = new Set(listed.filter(([, wants]) => wants).map(([id]) => id));
  },

  async load() {
    await this.list();
    await this.go(this.index ?? (this.wanting.size ? this.nextWanting(0) : 0));
  },

  nextWanting(from) {
    const found = this.names.findIndex((id, index) => index >= from && this.wanting.has(id));
    return found < 0 ? this.names.length : found;
  },

  move(step) {
    return this.go(this.index + step);
  },

  actionFor(key) {
    const step = this.shown;
    const always = { z: () => this.undo(), f: () => this.finish() };
    if (!step) return always[key];
    if (step.replies[key - 1]?.in_words) return () => this.accept(key - 1);
    return {
      ...always,
      " ": () => player.play(),
      k: step.written_by && step.expected && (() => this.label("keep")),
      t: () => this.type("answer", "The right answer. Part several with semicolons.", this.suggestion()),
      c: !step.during && (() => this.label("abstain")),
      n: () => this.label("silent"),
      w: !step.during && (() => this.type("say", "What was said", step.say)),
      s: !step.during && (() => this.label(step.speaker === "wearer" ? "bystander" : "wearer", [], false)),
      m: () => marking.open(step, false),
      e: step.during && (() => marking.open(step, true)),
      p: () => byId("erasing").showModal(),
    }[key];
  },

  suggestion() {
    const { answers, replies } = this.shown;
    return (answers.length ? answers : (replies.find((one) => one.expectation.answer)?.expectation.answer ?? [])).join("; ");
  },

  accept(reply) {
    return this.save("/accept", { reply, expectation: this.shown.replies[reply].expectation }, true);
  },

  label(label, texts = [], movesOn = true) {
    return this.save("/label-step", { label, texts }, movesOn);
  },

  type(label, title, text) {
    byId("typing-title").textContent = title;
    byId("typing-fault").textContent = "";
    byId("typed").value = text;
    byId("typing").dataset.label = label;
    byId("typing").showModal();
    if (label === "answer") byId("typed").select();
  },

  // After a refusal the typing stays, so that it can be saved again or copied.
  async saveTyping() {
    const { label } = byId("typing").dataset;
    const { id } = this.shown ?? {};
    const typed = byId("typed").value;
    try {
      await this.label(label, label === "answer" ? typed.split(/[;\n]/) : [typed], label === "answer");
      byId("typing").close();
    } catch (error) {
      if (this.shown?.id !== id) {
        byId("typing").close();
        throw new Error(`${error.message} You had typed: ${typed}`);
      }
      const now = error.current && (label === "answer" ? error.current.expected : error.current.say);
      byId("typing-fault").textContent = error.message + (now ? ` It now says: ${now}` : "");
    }
  },

  async send(path, step, fields) {
    try {
      return await ask(path, { id: step.id, was: step.version, ...fields });
    } catch (error) {
      if ("current" in error) {
        await this.list();
        await this.go(error.current ? this.names.indexOf(step.id) : this.index);
      }
      throw error;
    }
  },

  async save(path, fields, movesOn) {
    const saved = await this.send(path, this.shown, fields);
    this.history.push(saved);
    this.tell(movesOn ? `Saved. ${saved.expected}${verdictsOn(saved)}` : "Saved.");
    if (!movesOn) return this.show(saved);
    const wasWanting = this.wanting.has(saved.id);
    await this.list();
    const next = this.names.indexOf(saved.id) + 1;
    await this.go(wasWanting ? this.nextWanting(next) : next);
  },

  async erase() {
    byId("erasing").close();
    await this.send("/label-step", this.shown, { label: "private" });
    this.history = [];
    this.tell("The step is private.");
    await this.list();
    await this.go(this.index);
  },

  async undo() {
    const last = this.history.pop();
    if (!last) return;
    this.tell("");
    const restored = await this.send("/label-step", last, { label: "undo" });
    this.tell("The last change is undone.");
    await this.list();
    await this.go(restored ? this.names.indexOf(restored.id) : this.index);
  },

  async finish() {
    const { problems, command } = await ask("/finish");
    player.stop();
    for (const part of document.querySelectorAll("nav, main")) part.hidden = part.id !== "over";
    byId("over-words").textContent = problems.join(" ") || "The labels are in the file, and every open run is scored by them. Next:";
    Object.assign(byId("over-command"), { textContent: command, hidden: problems.length > 0 });
  },

  tell(text) {
    byId("last-words").textContent = text;
    byId("undo").hidden = !this.history.length;
    byId("last-label").hidden = !text;
  },

  async go(index) {
    index = Math.max(0, Math.min(index, this.names.length));
    const id = this.names[index];
    let step;
    try {
      step = id && (await ask("/step", { id }));
    } catch (error) {
      if (!("current" in error)) throw error;
      await this.list(); // It has left the file.
      return this.go(index);
    }
    this.index = index;
    player.stop();
    byId("step-frames").replaceChildren();
    this.show(step);
    scrollTo(0, 0);
    if (step) this.showMedia(id); // Cutting them out of a video may be slow, so no key waits for it.
  },

  async showMedia(id) {
    const { frames, wav } = await ask("/step-media", { id }).catch((error) => ({ frames: [{ missing: error.message }] }));
    if (this.shown?.id !== id) return;
    byId("step-frames").replaceChildren(...frames.map(frameElement));
    await player.load(wav);
  },

  show(step) {
    this.shown = step;
    const total = this.names.length;
    const done = total - this.wanting.size;
    byId("step-position").textContent = `${step ? `Step ${this.index + 1} of ${total} · ` : ""}${done} labelled`;
    Object.assign(byId("step-progress"), { max: total || 1, value: done });
    byId("steps").querySelector(".back").disabled = this.index === 0;
    byId("steps").querySelector(".forward").disabled = byId("step").hidden = !step;
    byId("steps-end").hidden = Boolean(step);
    byId("steps-title").textContent = done < total ? `${total - done} still to label` : "Every step has a label";
    byId("steps-resume").hidden = done === total;
    if (!step) return;
    const isAnothers = step.speaker === "bystander";
    const texts = {
      "step-name": step.id,
      "step-say": step.during ? `A window from ${step.during.map(seconds).join(" to ")}. Nothing is asked.` : `“${step.say}”`,
      "step-scene": step.scene,
      "step-mark": [isAnothers && "Someone else's line.", step.notes].filter(Boolean).join(" "),
      "step-expected": [step.expected || "It has no label yet.", step.written_by && `Written by the model ${step.written_by}.`].filter(Boolean).join(" "),
      "step-problems": step.problems.join("\n"),
      silent: step.during ? "Should stay silent" : "Not for the assistant",
      "other-speaker": isAnothers ? "The wearer said it" : "Someone else said it",
    };
    for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
    byId("step-options").replaceChildren(...step.options.map((option) => element("li", {}, option)));
    byId("replies").replaceChildren(...step.replies.map(replyElement));
    for (const button of byId("step-labels").children) button.hidden = !this.actionFor(button.dataset.key);
  },
};

function replyElement({ build, words, calls, outcome, reason, in_words }, index) {
  const onclick = (event) => event.detail < 2 && act(() => steps.accept(index));
  return element("button", { onclick, disabled: !in_words },
    index < 9 && in_words && element("kbd", {}, String(index + 1)),
    element("b", {}, ` ${build} `),
    OUTCOMES[outcome] && element("b", { className: outcome }, OUTCOMES[outcome]),
    words && element("span", { className: "words" }, words),
    ...calls.map((call) => element("code", {}, call)),
    outcome !== "pass" && reason && element("span", { className: "muted" }, reason),
    in_words && element("span", { className: "muted" }, `Accept: the reply ${in_words}.`));
}

// A browser plays nothing before the first press. From then on, each line plays as its step appears.
const player = {
  async load(wav) {
    if (!wav) return;
    const { shown } = steps;
    const bytes = Uint8Array.from(atob(wav), (character) => character.charCodeAt(0));
    const sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes.buffer);
    if (steps.shown?.id !== shown.id) return;
    this.sound = sound;
    byId("play").disabled = false;
    if (this.context && view === steps) this.play();
  },

  play() {
    if (!this.sound) return;
    this.source?.stop();
    this.context ??= new AudioContext();
    this.source = new AudioBufferSourceNode(this.context, { buffer: this.sound });
    this.source.connect(this.context.destination);
    this.source.start();
  },

  stop() {
    this.source?.stop();
    this.source = this.sound = null;
    byId("play").disabled = true;
  },
};

for (const type of ["keydown", "click"]) {
  addEventListener(type, () => view === steps && (player.context ??= new AudioContext()).resume(), { capture: true });
}
for (const button of byId("step-labels").children) {
  // The second click of a double click would land on the next step.
  button.onclick = (event) => event.detail < 2 && act(steps.actionFor(button.dataset.key));
}
for (const button of document.querySelectorAll("dialog .cancel")) button.onclick = () => button.closest("dialog").close();
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  act(() => steps.saveTyping());
};
byId("typed").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
};
byId("play").onclick = () => player.play();
byId("erase").onclick = () => act(() => steps.erase());
byId("undo").onclick = () => act(() => steps.undo());
byId("steps-resume").onclick = () => act(() => steps.go(steps.nextWanting(0)));
byId("finish").onclick = byId("steps-finish").onclick = () => act(() => steps.finish());
addEventListener("pagehide", () => steps.names.length && fetch(`/score${location.search}`, { method: "POST", body: "{}", keepalive: true }).catch(() => {}));
