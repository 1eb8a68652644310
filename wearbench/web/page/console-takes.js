// The forms for checking takes. A form sends only the fields that were edited, and a redraw never touches those.

const fieldsOf = (take) => findAll("textarea, input", take);
const isEdited = (field) => field.value !== field.saved;
const unsavedTakes = () => findAll(".take").filter((take) => fieldsOf(take).some(isEdited));
const draftName = (take, field) => JSON.stringify([take.subject, field.name]);
/** What ends the wait of each take that has been sent, with why it was refused if it was. */
const awaited = new Map();

function showEdits(take) {
  for (const field of fieldsOf(take)) {
    if (isEdited(field)) sessionStorage.setItem(draftName(take, field), field.value);
    else sessionStorage.removeItem(draftName(take, field));
  }
  const hasEdits = fieldsOf(take).some(isEdited);
  write(find("button", take), hasEdits ? "Save the correction" : "Confirm");
  showState(find(".state", take), hasEdits ? "Not saved" : take.state);

  const unchecked = findAll(".take").filter((one) => one.state === "Not checked");
  const faults = unchecked.flatMap((one) => findAll(".warnings li", one)).length;
  const text = `${unchecked.length} to check${faults ? `, with ${counted(faults, "warning")}` : ""} ↓`;
  Object.assign(find("#unchecked"), { textContent: unchecked.length ? text : "", className: faults ? "warning" : "" });
}

/** The label of a field, with what the recording now holds in it unless it is being edited. */
function labelFor(take, list, tag, name, caption, saved) {
  let field = findAll(tag, list).find((one) => one.name === name);
  if (!field) {
    field = make(tag, { name, saved });
    field.value = sessionStorage.getItem(draftName(take, field)) ?? saved;
    list.append(make("label", {}, make("span", { className: "frames" }), caption, field));
  } else if (!isEdited(field) || field.value === field.sent) {
    if (saved !== field.saved) field.value = saved;
  } else if (saved !== field.saved && !awaited.has(take.number)) {
    write(find(".problem", take), `“${saved}” has been saved here meanwhile. If you save, yours replaces it.`);
  }
  field.saved = saved;
  return field.parentElement;
}

/** Confirms or corrects a take, and resolves to whether the recording now holds that. */
async function save(take) {
  if (awaited.has(take.number)) return false;
  const edited = fieldsOf(take).filter(isEdited);
  const values = (tag) => Object.fromEntries(edited.filter((one) => one.matches(tag)).map((one) => [one.name, one.value]));
  edited.forEach((field) => (field.sent = field.value));
  const problem = await new Promise((resolve) => {
    awaited.set(take.number, resolve);
    if (!send("review", { form: take.number, scenes: values("textarea"), key: values("input") })) giveUpSaving();
  });
  awaited.delete(take.number);
  for (const field of edited) {
    if (!problem && field.value === field.sent) field.value = field.saved; // The server may have tidied it.
    field.sent = null;
  }
  showEdits(take);
  write(find(".problem", take), problem && `Not saved. ${problem}`);
  if (problem) {
    take.open = true;
    find(".problem", take).scrollIntoView({ block: "center" });
  }
  return !problem;
}

function giveUpSaving() {
  awaited.forEach((resolve) => resolve("wearbench is not answering."));
}

/** Leaves the forms to be read and copied from, once nothing more can be saved. */
function closeForms() {
  giveUpSaving();
  for (const take of findAll(".take")) {
    fieldsOf(take).forEach((field) => (field.readOnly = true));
    find("button", take).hidden = true;
    write(find(".problem", take), "The session is over. To correct this, give the same command again.");
  }
  unsavedTakes().forEach((take) => (take.open = true));
}

draw.take = ({ number, subject, offer, title, state, warnings, scenes, key }) => {
  const take = numbered("take", number);
  const isNew = take.offer !== offer;
  Object.assign(take, { subject, state, offer });
  write(find("b", take), title);
  find(".warnings", take).replaceChildren(...warnings.map((text) => make("li", { className: "warning" }, text)));
  for (const { name, caption, scene, pictures } of scenes) {
    const label = labelFor(take, find(".scenes", take), "textarea", name, caption, scene);
    const frame = (picture) => make("img", { src: pictureUrl(picture), alt: "" });
    if (isNew) find(".frames", label).replaceChildren(...pictures.map(frame));
  }
  for (const { name, caption, words } of key) labelFor(take, find(".key", take), "input", name, caption, words);
  take.oninput = () => showEdits(take);
  take.onsubmit = (event) => {
    event.preventDefault();
    // After Enter in a field the focus stays there, since what is typed next would otherwise press the cue's keys.
    if (!fieldsOf(take).includes(document.activeElement)) document.activeElement.blur();
    save(take);
  };
  showEdits(take);
  if (!isNew) return;
  // The newest take opens and the others fold away, unless someone is at work on one.
  const inUse = [...unsavedTakes(), ...findAll(".take:focus-within")];
  findAll(".take").forEach((one) => (one.open = one === take || inUse.includes(one)));
};

draw.saved = ({ form, problem }) => awaited.get(form)?.(problem);
