// Descriptions and keys beside their frames, one scenario or stop at a time.

const sheets = {
  names: [],
  name: null,
  values: {}, // As the file had them when they were shown.

  async load() {
    if (this.isDirty()) return;
    this.names = await ask("/sheets");
    byId("sheet-list").replaceChildren(...this.names.map(({ id }, index) => element("option", {}, `${index + 1} of ${this.names.length}: ${id}`)));
    byId("no-sheets").hidden = this.names.length > 0;
    byId("sheets").querySelector(".pager").hidden = !this.names.length;
    if (this.names.length) await this.go(Math.max(this.index(), 0));
  },

  index() {
    return this.names.findIndex(({ source, id }) => source === this.name?.source && id === this.name?.id);
  },

  move(step) {
    return this.names[this.index() + step] && this.go(this.index() + step);
  },

  actionFor(key) {
    return key === "e" && (() => this.fields()[0]?.focus());
  },

  fields() {
    return [...byId("scenes").querySelectorAll("textarea")];
  },

  changed() {
    return this.fields().filter((field) => field.value !== field.defaultValue);
  },

  isDirty() {
    return this.changed().length > 0;
  },

  async go(index) {
    try {
      if (this.isDirty()) throw new Error("Your change here is not saved. Save it, or undo your typing.");
      const sheet = await ask("/sheet", this.names[index]);
      this.name = this.names[index];
      this.show(sheet);
    } finally {
      byId("sheet-list").selectedIndex = this.index();
      byId("sheets").querySelector(".back").disabled = this.index() <= 0;
      byId("sheets").querySelector(".forward").disabled = this.index() === this.names.length - 1;
    }
  },

  async save() {
    if (!this.isDirty()) return;
    const typed = (field) => (Array.isArray(this.values[field.name]) ? field.value.split("\n") : field.value);
    const values = Object.fromEntries(this.changed().map((field) => [field.name, typed(field)]));
    for (const field of this.fields()) field.readOnly = true; // What was typed meanwhile would be lost.
    try {
      const saved = await ask("/correct", { ...this.name, values, was: this.values });
      const { name, selectionStart, selectionEnd } = document.activeElement;
      this.show(saved);
      // The fields are new. Without the focus, what is typed next would press the page's keys.
      const field = this.fields().find((one) => one.name === name);
      field?.focus();
      field?.setSelectionRange(selectionStart, selectionEnd);
      this.tell("Saved, for later runs only.");
    } catch (error) {
      if (error.current) this.showConflict(error.current);
      throw error;
    } finally {
      for (const field of this.fields()) field.readOnly = false;
    }
  },

  // The typing stays, and what the file says now is shown under it.
  showConflict(current) {
    for (const field of this.fields().filter(({ name }) => name in current)) {
      const now = [current[field.name]].flat();
      if (field.value !== field.defaultValue && now.join("\n") !== field.defaultValue) {
        field.parentElement.querySelector(".warning").textContent = `The file now says: ${now.join(", ")}`;
        field.defaultValue = now.join("\n");
        this.values[field.name] = current[field.name];
      }
    }
  },

  tell(text, className = "") {
    Object.assign(byId("saved"), { textContent: text, className });
    byId("save").disabled = byId("revert").disabled = !this.isDirty();
  },

  show(sheet) {
    this.values = sheet.values;
    const panels = sheet.scenes.map((scene) =>
      element("section", { className: "panel" },
        element("div", {},
          scene.title && element("h2", {}, scene.title),
          element("div", { className: "frames" }, ...scene.frames.map(frameElement))),
        element("div", {}, ...scene.fields.map((name) => fieldElement(name, sheet.values[name], sheet.is_built_in)))));
    byId("scenes").replaceChildren(...panels);
    byId("findings").replaceChildren(...sheet.findings.map((finding) => element("li", {}, finding)));
    byId("file").textContent = sheet.file;
    byId("copy").textContent = sheet.copy ? `What the file held before is in ${sheet.copy}.` : "A copy of the file as it was is kept beside it.";
    byId("commands").textContent = sheet.commands.join("\n");
    const isShown = {
      sheet: true,
      "built-in": sheet.is_built_in,
      saving: !sheet.is_built_in,
      effects: !sheet.is_built_in,
      "of-stop": sheet.is_stop,
      "run-otherwise": sheet.was_run_otherwise,
      "model-written": sheet.is_model_written,
    };
    for (const [id, shown] of Object.entries(isShown)) byId(id).hidden = !shown;
    this.tell("");
  },
};

function frameElement({ src, missing, doubt }) {
  if (missing) return element("p", { className: "muted" }, missing);
  const onclick = () => {
    byId("enlarged").firstChild.src = src;
    byId("enlarged").showModal();
  };
  const frame = element("button", { type: "button", onclick }, element("img", { src, alt: "A frame of this scene. Enlarge it." }));
  return doubt ? element("div", {}, element("p", { className: "warning doubt" }, doubt), frame) : frame;
}

function fieldElement(name, value, readOnly) {
  const title = Array.isArray(value) ? `Key${name === "key" ? "" : ` for ${name}`}, one name on each line` : "Description";
  const field = element("textarea", { name, readOnly, rows: 3, defaultValue: [value].flat().join("\n").replace(/\r\n?/g, "\n") });
  return element("label", {}, title, field, element("span", { className: "warning" }));
}

byId("sheet").onsubmit = (event) => {
  event.preventDefault();
  act(() => sheets.save());
};
byId("sheet").oninput = () => sheets.tell(sheets.isDirty() ? "Not saved" : "", "warning");
byId("revert").onclick = () => act(() => {
  byId("sheet").reset();
  return sheets.go(sheets.index());
});
byId("sheet-list").onchange = (event) => act(() => sheets.go(event.target.selectedIndex));
byId("enlarged").onclick = () => byId("enlarged").close();
addEventListener("beforeunload", (event) => sheets.isDirty() && event.preventDefault());
