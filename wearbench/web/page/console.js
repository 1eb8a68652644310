// The state of the session, from the list of props to the score, and the connection that brings it.

const RECONNECT_MS = 1000;
// The server speaks ten times a second, so one that is quiet for this long is frozen or out of reach.
const SERVER_QUIET_MS = 3000;
const SERVER_GONE_MS = 10_000;
const SOURCE_QUIET_S = 1.5;
const CAMERA_QUIET_S = 3;
const CAPTURE_BEHIND_S = 3;
const JUST_OPENED_MS = 8000;

const session = { id: null, stage: null, failure: "", sends_media: false, meter: null, heardAt: performance.now() };
const isLost = () =>
  session.stage !== "over" && (socket.readyState > WebSocket.OPEN || performance.now() - session.heardAt > SERVER_QUIET_MS);
const isLive = () => ["guided", "open"].includes(session.stage);
const isSourceQuiet = () => session.meter?.quiet_s > SOURCE_QUIET_S;
const wantsMedia = () => session.sends_media && (isLive() || session.stage === "waiting");

const sender = new Sender(socketUrl("/media"), showStage);

/** The state's name, its tone, and what it means for the wearer. */
function describeStage() {
  const { stage, meter, failure } = session;
  if (isLost()) return ["Not connected", "bad", "wearbench is not answering. See its terminal. What it recorded is kept."];
  if (isLive() && isSourceQuiet()) {
    const quiet = `Nothing has come from the source for ${Math.round(meter.quiet_s)} s.`;
    return ["No signal", "bad", `${quiet} The session ends if it stays away.`];
  }
  if (isLive()) return ["Recording", "live", ""];
  if (stage === "finishing") return ["Finishing", "unsure", "The recording has stopped and is kept. Some answers are still to come."];
  if (stage === "over") return failure ? ["Stopped", "bad", failure] : ["Finished", "good", ""];
  if (stage === "checking") return ["Not recording", "", "There is nothing left to record. Check the takes below, then finish."];
  if (stage === "waiting") return ["Waiting for media", "unsure", ""];
  return [stage ? "Getting ready" : "Connecting", "", ""];
}

function describeListening() {
  const { speaking, behind_s } = session.meter ?? {};
  if (isSourceQuiet()) return "Not listening";
  if (behind_s > CAPTURE_BEHIND_S) return `${Math.round(behind_s)} s behind`;
  return speaking ? "Wait for quiet" : "Listening";
}

/** A new tab stands in for a closed one that this browser had lent its devices from, with no click. */
function takeOverFromClosedTab() {
  const isLeftToUs = performance.now() < JUST_OPENED_MS && localStorage.getItem("lent to") === session.id;
  if (isLeftToUs && wantsMedia() && isSourceQuiet() && !sender.hasBegun) sender.start();
}

function showStage() {
  const [name, tone, why] = describeStage();
  const stage = isLost() ? "lost" : session.stage;
  Object.assign(document.body.dataset, { stage, tone });
  findAll("[data-in]").forEach((part) => (part.hidden = !part.dataset.in.split(" ").includes(stage)));
  write(find("#stage"), name);
  write(find("#why"), why);
  write(find("#sharing"), wantsMedia() && !isLost() ? sender.problem : "");
  const isAnotherSending = isLive() && !isSourceQuiet();
  find("#share").hidden = !wantsMedia() || isLost() || !sender.needsClick;
  find("#share").className = isAnotherSending ? "" : "primary";
  write(find("#listening"), describeListening());
  find("#listening").className = session.meter?.behind_s > CAPTURE_BEHIND_S ? "warning" : "";
  if (isLost() || stage === "over") cutOffAnswers();
  else showWaits();
}

draw.setup = ({ id, sends_media, address, qr, advice }) => {
  if (session.id && session.id !== id) return location.reload(); // Another session has taken this address.
  Object.assign(session, { id, sends_media });
  find("#address img").src = qr;
  write(find("#address code"), address);
  write(find("#address .warning"), advice);
};

draw.stage = ({ stage, failure }) => {
  const isNew = stage !== session.stage;
  Object.assign(session, { stage, failure });
  if (wantsMedia()) sender.resume();
  else if (stage !== "choosing") sender.stop();
  if (stage === "over") closeForms();
  if (isNew) scrollTo(0, 0);
};

draw.notice = ({ text, is_warning }) => {
  Object.assign(find("#notice"), { textContent: text, className: is_warning ? "warning" : "muted" });
};

draw.needs = ({ places, props, unticked: lackedBefore }) => {
  const form = find("#needs");
  const lacking = () => findAll("input:not(:checked)", form).map((box) => box.value);
  const unticked = JSON.parse(sessionStorage.getItem(`lacking ${session.id}`)) ?? lackedBefore;
  for (const [kind, counts] of Object.entries({ places, props })) {
    const box = (name) => make("input", { type: "checkbox", checked: !unticked.includes(name), value: name });
    const labels = Object.entries(counts).map(([name, count]) => make("label", {}, box(name), count > 1 ? ` ${name} (${count})` : ` ${name}`));
    find(`#${kind}`).replaceChildren(find(`#${kind} legend`), ...labels);
    find(`#${kind}`).hidden = !labels.length;
  }
  let pending;
  form.onchange = () => {
    sessionStorage.setItem(`lacking ${session.id}`, JSON.stringify(lacking()));
    clearTimeout(pending); // A quick run of ticks is one command.
    pending = setTimeout(() => send("tick", { lacking: lacking() }), 200);
  };
  form.onchange();
  form.onsubmit = (event) => {
    event.preventDefault();
    send("start", { lacking: lacking() });
  };
};

draw.power = ({ text, chosen, offered, unit }) => {
  write(find("#power"), text);
  write(find("#start"), `Start, with ${chosen} of ${counted(offered, unit)}`);
  find("#start").disabled = !chosen;
};

draw.preview = ({ image, rotation }) => {
  Object.assign(find("#preview"), { src: image, hidden: false }).style.rotate = `${rotation}deg`;
};

draw.meter = (meter) => {
  session.meter = meter;
  takeOverFromClosedTab();
  const bars = meter.levels.map((dbfs) => {
    const bar = make("i");
    bar.style.width = `${isSourceQuiet() ? 0 : Math.max(1, 100 + (dbfs * 100) / 80)}%`;
    return bar;
  });
  find("#levels").replaceChildren(...bars);
  const age = meter.picture_age_s;
  write(find("#no-picture"), age === null ? "No picture" : age > CAMERA_QUIET_S ? `${Math.round(age)} s old` : "");
};

draw.result = ({ score, findings, commands }) => {
  write(find("#score"), score);
  find("#findings").replaceChildren(...findings.map((text) => make("p", {}, text)));
  const step = ([purpose, lines]) => [make("h2", {}, purpose), make("pre", {}, lines.join("\n"))];
  find("#commands").replaceChildren(...commands.flatMap(step));
};

function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  const triedAt = performance.now();
  socket = Object.assign(new WebSocket(socketUrl("/cards")), { triedAt, onclose: giveUpSaving });
  socket.onmessage = ({ data }) => {
    session.heardAt = performance.now();
    if (session.wasLost) send("redraw"); // The page has marked what was under way as cut off.
    session.wasLost = false;
    JSON.parse(data).forEach((card) => draw[card.kind](card));
    showStage();
  };
}

function watchConnection() {
  if (session.stage === "over") return;
  const isSilent = performance.now() - Math.max(session.heardAt, socket.triedAt) > SERVER_GONE_MS;
  if (isLost()) Object.assign(session, { wasLost: true, heardAt: Math.min(session.heardAt, performance.now() - SERVER_QUIET_MS) });
  showStage();
  if (socket.readyState <= WebSocket.OPEN && !isSilent) return;
  giveUpSaving();
  connect();
}

find("#share").onclick = () => {
  localStorage.setItem("lent to", session.id);
  sender.start();
};
find("#phone").onclick = () => find("#address").showModal();
find("#abandon").onclick = () => send("abandon");

find("#stop").onclick = () => {
  const titles = unsavedTakes().map((take) => find("b", take).textContent);
  if (!titles.length) return send("stop");
  write(find("#unsaved p"), `These corrections are not saved: ${titles.join("; ")}.`);
  find("#unsaved").showModal();
};

find("#unsaved").onsubmit = async ({ submitter: { value } }) => {
  if (value === "back") return;
  for (const take of value === "save" ? unsavedTakes() : []) if (!(await save(take))) return;
  send("stop");
};

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, textarea, .take form") || find("dialog[open]")) return;
  const label = findAll("kbd").find((kbd) => kbd.textContent === event.key.toUpperCase());
  if (label && !label.closest("[hidden]")) label.parentElement.click();
});

connect();
showStage();
setInterval(watchConnection, RECONNECT_MS);
