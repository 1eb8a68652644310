// The queue of replies to label. The place after the last reply is the closing screen.

const verdicts = {
  cases: [],
  index: null,

  async load() {
    this.cases = await ask("/queue");
    await this.show(this.index ?? this.nextUnlabelled(0));
  },

  nextUnlabelled(from) {
    const found = this.cases.findIndex((one, index) => index >= from && !one.chosen);
    return found < 0 ? this.cases.length : found;
  },

  move(step) {
    return this.show(this.index + step);
  },

  actionFor(key) {
    return this.cases[this.index]?.choices[key] && (() => this.choose(key));
  },

  async choose(key) {
    const shown = this.cases[this.index];
    let stored;
    try {
      stored = await ask("/label", { id: shown.id, key, was: shown.chosen, overrules: shown.contested === key });
    } catch (error) {
      if ("current" in error) shown.chosen = error.current;
      await this.show(this.index);
      throw error;
    }
    shown.chosen = key;
    shown.contested = stored.notice && key;
    if (stored.notice) {
      await this.show(this.index);
      throw new Error(stored.notice);
    }
    await this.show(this.nextUnlabelled(this.index + 1));
  },

  async show(index) {
    const total = this.cases.length;
    this.index = Math.max(0, Math.min(index, total));
    const shown = this.cases[this.index];
    if (!shown) this.cases = await ask("/queue"); // Another tab may have labelled the rest.
    const done = this.cases.filter((one) => one.chosen).length;
    if (shown) await this.showCase(shown);
    else await this.showEnd(total - done);
    byId("position").textContent = `${shown ? `Reply ${this.index + 1} of ${total} · ` : ""}${done} labelled`;
    Object.assign(byId("progress"), { max: total || 1, value: done });
    byId("case").hidden = !shown;
    byId("end").hidden = Boolean(shown) || !total;
    byId("no-cases").hidden = total > 0;
    byId("verdicts").querySelector(".back").disabled = this.index === 0;
    byId("verdicts").querySelector(".forward").disabled = !shown;
    scrollTo(0, 0);
  },

  async showCase(shown) {
    byId("turns").replaceChildren(...(shown.step ? await stepPanels(shown) : turnPanels(shown)));
    byId("notes").textContent = shown.notes.join("\n");
    byId("reply").textContent = shown.reply;
    byId("reply").scrollTop = 0;
    const buttons = Object.entries(shown.choices).map(([key, wording]) => {
      // The second click of a double click would land on the next reply.
      const onclick = (event) => event.detail < 2 && act(() => this.choose(key));
      return element("button", { ariaPressed: key === shown.chosen, onclick }, element("kbd", {}, key), wording);
    });
    byId("choices").replaceChildren(...buttons);
  },

  async showEnd(left) {
    const agreements = left ? [] : await ask("/agreement");
    byId("end-title").textContent = left ? `${left} still to label` : "Every reply has a label";
    byId("unfinished").hidden = !left;
    byId("finished").hidden = left > 0;
    byId("agreement-lead").hidden = !agreements.length;
    byId("agreement").replaceChildren(...agreements.map((line) => element("li", {}, line)));
  },
};

function turnPanels({ turns }) {
  const title = (turn) => (!turn.scene ? "The question" : turn === turns.at(-1) ? "Current scene" : "Earlier scene");
  return turns.map((turn) =>
    element("section", { className: "panel" },
      element("h2", {}, title(turn)),
      turn.scene && element("p", {}, turn.scene),
      turn.key.length && element("p", { className: "muted" }, `Key: ${turn.key.join(", ")}`),
      turn.say && element("p", { className: "say" }, `“${turn.say}”`)));
}

async function stepPanels({ id, turns: [{ scene, say }], step }) {
  // The case is shown even without its frame, or a press would label a reply that is not on the screen.
  const frame = await ask("/frame", { id }).catch((error) => ({ missing: error.message }));
  const list = (tag, texts) => texts.length && element(tag, {}, ...texts.map((text) => element("li", {}, text)));
  const view = (frame || scene) && element("section", { className: "panel view" },
    frame && element("div", { className: "frames" }, frameElement(frame)),
    scene && element("p", { className: "muted" }, scene));
  const words = element("section", { className: "panel" },
    step.before && element("div", { className: "before" },
      element("h2", {}, "Before"),
      element("p", { className: "muted" }, `“${step.before[0]}”\n${step.before[1]}`)),
    element("h2", {}, "The line"),
    element("p", { className: "say" }, `“${say}”`),
    list("ol", step.options),
    ...step.results.map((result) => element("p", { className: "muted" }, result)),
    element("h2", {}, "A correct reply"),
    list("ul", step.expectations));
  return [view, words].filter(Boolean);
}

byId("resume").onclick = () => act(() => verdicts.show(verdicts.nextUnlabelled(0)));
