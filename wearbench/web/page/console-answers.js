// The model's answers, with their verdicts and latency.

const LONG_WAIT_S = 5;

const milliseconds = (value) => `${Math.round(value).toLocaleString("en")} ms`;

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

function showState(chip, state) {
  if (chip.dataset.state !== state) chip.since = performance.now();
  chip.dataset.state = state;
  write(chip, state === "answering" ? "Answering…" : state);
}

let latest;

/** Copies the answer that changed last to the first screen. */
function showAsLatest(exchange) {
  const { state } = find(".chip", exchange).dataset;
  if (!state || (state === "replaced" && exchange !== latest)) return;
  latest = exchange;
  showState(find("#latest .chip"), state);
  write(find("#latest .asked"), find(".asked", exchange).textContent);
  write(find("#latest .reply"), find(".reply", exchange).textContent || find(".reason", exchange).textContent);
}

function showWaits() {
  for (const chip of findAll(".chip[data-state=answering]")) {
    const seconds = Math.round((performance.now() - chip.since) / 1000);
    chip.dataset.waited = seconds < LONG_WAIT_S ? "" : ` ${seconds} s`;
  }
}

/** Nothing is being answered by a session that has ended or is gone. */
function cutOffAnswers() {
  findAll(".chip[data-state=answering]").forEach((chip) => showState(chip, "not answered"));
}

draw.exchange = ({ number, title, asked, picture, reply, state, reason, remark, spans }) => {
  const exchange = numbered("exchange", number);
  for (const [part, text] of Object.entries({ title, asked, reply: reply.trim(), reason, remark })) {
    write(find(`.${part}`, exchange), text);
  }
  const image = find("img", exchange);
  if (picture && image.picture !== picture) Object.assign(image, { src: pictureUrl(picture), picture, hidden: false });
  showState(find(".chip", exchange), state);
  find(".waterfall", exchange).replaceChildren(...(spans ? waterfall(spans) : []));
  showAsLatest(exchange);
};

draw.tally = ({ text }) => write(find("#tally"), text);
