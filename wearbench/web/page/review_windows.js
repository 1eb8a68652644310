// The dialog in which a window is marked, moved or deleted, by the video's timeline or by a build's remark.

const seconds = (time) => `${Number(time.toFixed(1))} s`;

const marking = {
  step: null, // The step that it was opened from.
  isMoving: false,
  footage: null,

  async open(step, isMoving) {
    Object.assign(this, { step, isMoving, footage: await ask("/footage", { id: step.id }) });
    const { end_s, steps, remarks_s } = this.footage;
    player.stop();
    byId("marking-title").textContent = isMoving ? `Move the window ${step.id}` : "Mark a window, in which it should speak unasked";
    byId("marking-fault").textContent = "";
    byId("delete-window").hidden = !isMoving;
    byId("remark-keys").hidden = !remarks_s.length;
    byId("scrub").max = end_s;
    byId("strip").replaceChildren(
      ...steps.map(({ name, span, is_window }) => this.placed(element("i", { className: is_window ? "window" : "line", title: name }), span)),
      ...Array.from(new Set(remarks_s.map((time) => Math.round((500 * time) / end_s))), (at) => this.placed(element("u"), [(at * end_s) / 500, 0])),
      element("b", { id: "chosen" }));
    this.choose(isMoving ? step.during : ["", ""], isMoving ? step.answers : []);
    byId("marking").showModal();
    this.seek(step.at_s ?? 0);
  },

  placed(part, [start, end]) {
    const percent = (time) => `${Math.min(100, (100 * Math.max(time, 0)) / this.footage.end_s)}%`;
    Object.assign(part.style, { left: percent(start), width: percent(Math.min(end, this.footage.end_s) - start) });
    return part;
  },

  get during() {
    return [byId("opens").valueAsNumber, byId("closes").valueAsNumber];
  },

  choose(during, answers) {
    [byId("opens").value, byId("closes").value] = during;
    if (answers) byId("window-answer").value = answers.join("; ");
    this.draw();
  },

  draw() {
    byId("chosen").hidden = !(this.during[0] < this.during[1]);
    this.placed(byId("chosen"), this.during);
  },

  // One frame is cut at a time, so a drag skips those that it has passed.
  async seek(time) {
    byId("scrub").value = time;
    byId("now").textContent = seconds(time);
    this.wanted = time;
    if (this.isSeeking) return;
    this.isSeeking = true;
    const { frame, remarks } = await ask("/moment", { id: this.step.id, at_s: time, is_moving: this.isMoving })
      .catch((error) => ({ frame: { missing: error.message }, remarks: [] }));
    this.isSeeking = false;
    byId("moment").replaceChildren(frameElement(frame));
    byId("near").replaceChildren(...remarks.map((remark) => this.remarkElement(remark)));
    if (this.wanted !== time) this.seek(this.wanted);
  },

  skip(way) {
    const ahead = this.footage.remarks_s.filter((time) => way * (time - this.wanted) > 0);
    if (ahead.length) this.seek(ahead.at(way > 0 ? 0 : -1));
  },

  remarkElement({ build, time_s, text, repeats, during, answers }) {
    const onclick = () => {
      this.choose(during, this.isMoving ? null : answers);
      this.seek(time_s);
    };
    return element("button", { type: "button", onclick },
      element("b", {}, `${seconds(time_s)} ${build}`), repeats > 1 && ` (${repeats} times)`, `: ${text}`);
  },

  // After a refusal the dialog stays, so that the times can be mended.
  async send(path, fields, words) {
    try {
      const saved = await steps.send(path, this.step, fields);
      byId("marking").close();
      if (saved) steps.history.push(saved);
      else steps.history = steps.history.filter(({ id }) => id !== this.step.id);
      steps.tell(saved ? `${words}${verdictsOn(saved)}` : words);
      await steps.list();
      await steps.go(saved ? steps.names.indexOf(saved.id) : steps.index);
    } catch (error) {
      if ("current" in error) byId("marking").close();
      if (!byId("marking").open) throw error;
      byId("marking-fault").textContent = error.message;
    }
  },

  save() {
    const answers = byId("window-answer").value.split(";");
    return this.send("/window", { is_moving: this.isMoving, during: this.during, answers }, "The window is saved.");
  },

  delete() {
    const { during, expected } = this.step;
    return this.send("/label-step", { label: "delete" }, `The window from ${during.map(seconds).join(" to ")} is deleted. ${expected}`);
  },
};

byId("scrub").oninput = ({ target }) => marking.seek(target.valueAsNumber);
byId("earlier-remark").onclick = () => marking.skip(-1);
byId("later-remark").onclick = () => marking.skip(1);
byId("opens-here").onclick = () => marking.choose([byId("scrub").value, byId("closes").value]);
byId("closes-here").onclick = () => marking.choose([byId("opens").value, byId("scrub").value]);
for (const field of [byId("opens"), byId("closes")]) {
  field.oninput = () => {
    marking.draw();
    if (field.value) marking.seek(field.valueAsNumber);
  };
}
byId("delete-window").onclick = () => act(() => marking.delete());
byId("marking").onsubmit = (event) => {
  event.preventDefault();
  act(() => marking.save());
};
