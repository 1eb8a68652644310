// Draws the cards that the server sends. Text only ever goes in as text.

const EXCHANGES_SHOWN = 8;
const STAGES = {
  waiting: "Waiting for media",
  choosing: "Getting ready",
  guided: "Recording",
  open: "Recording an open conversation",
  over: "Finished",
};

const find = (selector, within = document) => within.querySelector(selector);
const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const socketUrl = (path) => `${location.origin.replace("http", "ws")}${path}${location.search}`;
const milliseconds = (value) => `${Math.round(value).toLocaleString("en")} ms`;

let socket;
let isSharing = false;
const send = (command, fields) => socket.send(JSON.stringify({ command, ...fields }));

/** The element for an exchange or a take, made from its template if it is new. Newest go on top. */
function numbered(kind, number) {
  const existing = find(`#${kind}-${number}`);
  if (existing) return existing;
  const element = find(`template#${kind}`).content.firstElementChild.cloneNode(true);
  element.id = `${kind}-${number}`;
  find(`#${kind}s`).prepend(element);
  return element;
}

function notice({ text, is_warning }) {
  Object.assign(find("#notice"), { textContent: text, className: is_warning ? "warning" : "muted" });
}

function waterfall(spans) {
  const total = Object.values(spans).reduce((sum, span) => sum + span);
  let start = 0;
  const rows = Object.entries(spans).flatMap(([stage, span]) => {
    const bar = make("i", { className: stage });
    Object.assign(bar.style, { left: `${(100 * start) / total}%`, width: `${(100 * span) / total}%` });
    start += span;
    return [stage.replace("_", " "), make("span", { className: "track" }, bar), milliseconds(span)];
  });
  return [...rows, "pause", "", milliseconds(total)].map((cell) => (cell instanceof Node ? cell : make("span", {}, cell)));
}

const draw = {
  notice,

  stage({ stage, sends_media }) {
    document.body.dataset.stage = stage;
    find("#stage").textContent = STAGES[stage];
    find("#share").hidden = !sends_media || isSharing || stage === "choosing" || stage === "over";
  },

  needs({ places, props }) {
    for (const [kind, counts] of Object.entries({ places, props })) {
      const boxes = Object.entries(counts).map(([name, count]) =>
        make("label", {}, make("input", { type: "checkbox", checked: true, value: name }), ` ${name} (${count})`),
      );
      find(`#${kind}`).replaceChildren(find(`#${kind} legend`), ...boxes);
      find(`#${kind}`).hidden = !boxes.length;
    }
    const form = find("#needs");
    const lacking = () => [...form.querySelectorAll("input:not(:checked)")].map((box) => box.value);
    let pending;
    form.onchange = () => {
      clearTimeout(pending); // A quick run of ticks is one command.
      pending = setTimeout(() => send("tick", { lacking: lacking() }), 200);
    };
    form.onchange();
    form.onsubmit = (event) => {
      event.preventDefault();
      send("start", { lacking: lacking() });
    };
  },

  power({ text, chosen, offered }) {
    find("#power").textContent = text;
    find("#start").textContent = `Start, with ${chosen} of ${offered} scenarios`;
  },

  preview({ image, rotation }) {
    Object.assign(find("#preview"), { src: image, hidden: false }).style.rotate = `${rotation}deg`;
    find("#no-picture").hidden = true;
  },

  meter({ levels, speaking }) {
    const bars = levels.map((dbfs) => {
      const bar = make("i");
      bar.style.height = `${Math.max(2, 100 + (dbfs * 100) / 80)}%`;
      return bar;
    });
    find("#levels").replaceChildren(...bars);
    find("#listening").textContent = speaking ? "Speaking: wait for quiet" : "Listening";
  },

  cue(card) {
    for (const part of ["title", "where", "do", "say"]) find(`#cue-${part}`).textContent = card[part];
    find("#cue-left").textContent = `${card.left} to go`;
  },

  heard({ text, rejected, off_script }) {
    const remark = off_script ? " That was not the line. Say it again, or press Next." : "";
    find("#heard").textContent = rejected ? `Ignored, as ${rejected}.` : `“${text}”${remark}`;
    find("#heard").className = off_script ? "warning" : rejected ? "muted" : "";
  },

  asked({ number, text, frames }) {
    const exchange = numbered("exchange", number);
    find(".asked", exchange).textContent = text;
    if (frames.length) Object.assign(find("img", exchange), { src: frames[0], hidden: false });
    find(`#exchange-${number - EXCHANGES_SHOWN}`)?.remove();
  },

  reply({ number, text }) {
    find(".reply", numbered("exchange", number)).textContent = text.trim();
  },

  verdict({ number, title, outcome, verdict, spans }) {
    const exchange = numbered("exchange", number);
    find(".title", exchange).textContent = title;
    if (spans) find(".waterfall", exchange).replaceChildren(...waterfall(spans));
    if (!verdict) return;
    Object.assign(find(".chip", exchange), { textContent: outcome, className: `chip ${outcome}` });
    find(".reason", exchange).textContent = `judged ${verdict.label}: ${verdict.reason}`;
  },

  take({ number, id, warnings, frames }) {
    // Earlier takes fold away, unless one is being corrected.
    document.querySelectorAll(".take:not(:focus-within)").forEach((earlier) => (earlier.open = false));
    const take = numbered("take", number);
    take.frames = frames;
    find("b", take).textContent = `Take ${number}: ${id}`;
    find(".warnings", take).replaceChildren(...warnings.map((text) => make("li", { className: "warning" }, text)));
  },

  script({ number, scenes, key }) {
    const take = numbered("take", number);
    const described = scenes.map(({ cue, name, scene }) => {
      const images = take.frames[cue].map((src) => make("img", { src, alt: `The frame of ${name}` }));
      return make("label", {}, ...images, name, make("textarea", { name: cue, value: scene, rows: 4 }));
    });
    const keyed = Object.entries(key).map(([label, words]) =>
      make("label", {}, `Key for ${label}`, make("input", { name: label, value: words.join(", ") })),
    );
    find(".scenes", take).replaceChildren(...described);
    find(".key", take).replaceChildren(...keyed);

    const form = find("form", take);
    const values = (selector, read) =>
      Object.fromEntries([...form.querySelectorAll(selector)].map((field) => [field.name, read(field)]));
    const words = ({ name, value }) =>
      value === key[name].join(", ") ? key[name] : value.split(",").filter((word) => word.trim());
    find("button", form).textContent = "Confirm";
    form.oninput = () => (find("button", form).textContent = "Save the correction");
    form.onsubmit = (event) => {
      event.preventDefault();
      document.activeElement.blur();
      send("review", { take: number, scenes: values("textarea", (field) => field.value), key: values("input", words) });
    };
  },

  reviewed({ number, text }) {
    Object.assign(find(".state", numbered("take", number)), { textContent: text, className: "chip state pass" });
  },
};

function connect() {
  socket = new WebSocket(socketUrl("/cards"));
  socket.onmessage = ({ data }) => JSON.parse(data).forEach((card) => draw[card.kind](card));
  socket.onclose = () => {
    if (document.body.dataset.stage === "over") return;
    notice({ text: "wearbench is not answering. See its terminal.", is_warning: true });
    setTimeout(connect, 2000);
  };
}

find("#share").onclick = async () => {
  const ended = (text) => {
    isSharing = false;
    if (document.body.dataset.stage === "over") return;
    find("#share").hidden = false;
    if (text) notice({ text, is_warning: true });
  };
  isSharing = find("#share").hidden = true;
  try {
    await sendMedia(socketUrl("/media"), ended);
  } catch (error) {
    ended(`The camera or microphone could not be opened (${error.message}). Allow them, on a localhost address.`);
  }
};

find("#stop").onclick = () => send("stop");
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = () => send("press", { key: button.dataset.key });
}
addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea") || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const label = [...document.querySelectorAll("kbd")].find((kbd) => kbd.textContent === event.key.toUpperCase());
  if (label?.checkVisibility()) label.parentElement.click();
});

connect();
