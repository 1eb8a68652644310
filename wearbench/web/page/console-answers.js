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

/** Each button gives its mark, or clears it. It names the reply that it stands beside, and can mark no later one. */
function showMark(marks, offer, mark) {
  marks.hidden &&= !offer; // They then keep their place from one answer to the next.
  for (const button of findAll("button", marks)) {
    const isGiven = button.dataset.mark === mark;
    button.disabled = !offer;
    button.setAttribute("aria-pressed", isGiven);
    button.onclick = ({ detail: clicks }) => clicks < 2 && send("mark", { offer, verdict: isGiven ? null : button.dataset.mark });
  }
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

draw.exchange = ({ number, title, asked, picture, reply, state, reason, remark, spans, offer, mark }) => {
  const exchange = numbered("exchange", number);
  for (const [part, text] of Object.entries({ title, asked, reply: reply.trim(), reason, remark })) {
    write(find(`.${part}`, exchange), text);
  }
  const image = find("img", exchange);
  if (picture && image.picture !== picture) Object.assign(image, { src: pictureUrl(picture), picture, hidden: false });
  showState(find(".chip", exchange), state);
  find(".waterfall", exchange).replaceChildren(...(spans ? waterfall(spans) : []));
  showMark(find(".marks", exchange), offer, mark);
};

draw.latest = ({ asked, reply, state, reason, offer, mark }) => {
  showState(find("#latest-answer .chip"), state);
  write(find("#latest .asked"), asked);
  write(find("#latest .reply"), reply || reason);
  showMark(find("#latest .marks"), offer, mark);
};

draw.verdict = ({ state, title }) => {
  find("#verdict").hidden = !state;
  showState(find("#verdict .chip"), state);
  write(find("#verdict .title"), title);
};

draw.tally = ({ text }) => write(find("#tally"), text);
