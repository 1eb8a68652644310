// What the views share: requests, the notice and the keyboard. All text enters the page as text nodes.

function byId(id) {
  return document.getElementById(id);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

async function ask(path, body = {}) {
  let response;
  try {
    response = await fetch(path + location.search, { method: "POST", body: JSON.stringify(body) });
  } catch {
    throw new Error("wearbench has stopped, so this was not stored. Start the review again.");
  }
  const answer = await response.json().catch(() => ({ error: "wearbench refused this. Use the address that it printed." }));
  if (!response.ok) throw Object.assign(new Error(answer.error), answer);
  return answer;
}

let view = verdicts;
let isBusy = false;

// A press is dropped while another is being stored. Queued, it would label a reply that nobody has read.
async function act(action) {
  if (isBusy) return;
  document.body.ariaBusy = isBusy = true;
  byId("notice").textContent = "";
  try {
    await action();
  } catch (error) {
    byId("notice").textContent = error.message;
  } finally {
    document.body.ariaBusy = isBusy = false;
  }
}

async function open(wanted) {
  view = wanted;
  for (const [id, one] of Object.entries({ steps, verdicts, sheets })) {
    byId(id).hidden = one !== view;
    byId(`to-${id}`).ariaPressed = one === view;
  }
  await view.load();
}

byId("notice").onclick = () => byId("notice").replaceChildren();
byId("to-steps").onclick = () => act(() => open(steps));
byId("to-verdicts").onclick = () => act(() => open(verdicts));
byId("to-sheets").onclick = () => act(() => open(sheets));
for (const button of document.querySelectorAll(".back, .forward")) {
  button.onclick = () => act(() => view.move(button.className === "back" ? -1 : 1));
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && view === sheets) return act(() => sheets.save());
  if (byId("erasing").open && event.key.toLowerCase() === "y") return byId("erase").click();
  if (byId("erasing").open || byId("typing").open || byId("marking").open || !byId("over").hidden) return;
  if (event.target.matches("textarea, select")) return event.key === "Escape" && event.target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || byId("enlarged").open) return;
  const key = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? event.key.toLowerCase();
  const shared = {
    arrowleft: () => view.move(-1),
    arrowright: () => view.move(1),
    l: steps.names.length ? () => open(steps) : undefined,
    v: () => open(verdicts),
    d: () => open(sheets),
  };
  const action = shared[event.key.toLowerCase()] ?? (!event.repeat && view.actionFor(key));
  if (action) {
    event.preventDefault();
    act(action);
  }
});

act(async () => {
  await steps.list();
  byId("to-steps").hidden = byId("finish").hidden = !steps.names.length;
  byId("to-sheets").hidden = steps.names.length > 0 && !(await ask("/sheets")).length;
  if (steps.wanting.size) return open(steps);
  await open(verdicts);
  if (!verdicts.cases.length) await open(steps.names.length ? steps : sheets);
});
