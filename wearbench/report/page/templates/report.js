// Search, filters and enlarged frames. The address holds the state, as in #outcome=fail&q=kettle, so any view is a link.
// All markup comes from the templates, where it was escaped. Text from the address is only ever set as text.
"use strict";

const MAX_OPEN_ON_A_CARD = 3;

const byId = (id) => document.getElementById(id);
const form = byId("filters");
const list = byId("cards");
const dialog = byId("enlarged");
const { facets, cards, selections } = JSON.parse(byId("search-index").textContent);
const { unit } = byId("scenarios").dataset;
const cardsAtOnce = list.children.length;
const files = new Map([...document.querySelectorAll("[data-file]")].map((holder) => [holder.dataset.file, holder]));
// Beside the facets, an address can hold words, a card, the pairs behind a gap, and the trials to open.
const OWN_NAMES = ["q", "scenario", "those_that", "open"];
const knownNames = new Set([...OWN_NAMES, ...facets.map(([name]) => name)]);

// A browser keeps a decoder open for each sound whose length it shows, so only those that come into view get one.
const players = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) target.preload = "metadata";
});

let state = new URLSearchParams();
let found = [];

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const nameOf = (facet) => (facet === "scenario" ? unit : facet.replace(/^tag\./, "").replace("_", " "));
const folded = (text) => text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”„]/g, '"').replace(/\s+/g, " ");

// Each word must be found somewhere, and words in quotes must be found together.
function termsOf(query) {
  const parts = folded(query).matchAll(/"([^"]*)"?|(?<!\S)'(.+?)'(?!\S)|([^\s"]+)/g);
  return [...parts].map(([, double, single, word]) => (double ?? single ?? word).trim()).filter(Boolean);
}

function search() {
  const terms = termsOf(state.get("q") ?? "");
  const wanted = [...state].filter(([name]) => !OWN_NAMES.includes(name));
  const selection = state.has("those_that") && new Set(new Map(Object.entries(selections)).get(state.get("those_that")));
  const asked = state.get("open")?.split("-").map(Number) ?? [];
  const numbers = wanted.map(([name, value]) => facets.findIndex((one) => one[0] === name && one[1] === value));
  const isFiltered = terms.length > 0 || wanted.length > 0;
  return cards.flatMap((card, place) => {
    if (state.has("scenario") && card.id !== state.get("scenario")) return [];
    const lacking = terms.filter((term) => !card.words.includes(term));
    const matches = card.trials
      .filter((trial) => !selection || selection.has(trial.number))
      .filter((trial) => numbers.every((number) => trial.facets.includes(number)))
      .filter((trial) => lacking.every((term) => trial.words.includes(term)))
      .map((trial) => trial.number);
    const lead = card.lead.filter((number) => matches.includes(number));
    const named = selection ? matches : matches.filter((number) => asked.includes(number));
    const usual = isFiltered && lead.length < card.lead.length ? [...new Set([...lead, ...matches])] : lead;
    const first = named.length ? named : usual;
    return matches.length ? [{ place, matches, open: first.slice(0, MAX_OPEN_ON_A_CARD) }] : [];
  });
}

function build(id) {
  const template = document.createElement("template");
  template.innerHTML = byId(id).textContent;
  const built = document.adoptNode(template.content.firstElementChild);
  for (const element of built.querySelectorAll("[data-file]")) {
    const holder = files.get(element.dataset.file);
    element.src = holder.getAttribute("src") ?? holder.textContent;
    if (element.tagName === "AUDIO") players.observe(element);
  }
  return built;
}

function setOpen(article, number, isOpen) {
  const trials = article.querySelector(".trials");
  article.querySelector(`.toggles [value="${number}"]`)?.setAttribute("aria-pressed", isOpen);
  if (isOpen) {
    const next = [...trials.children].find((trial) => Number(trial.dataset.trial) > number);
    trials.insertBefore(build(`trial-${number}`), next ?? null);
  } else {
    trials.querySelector(`[data-trial="${number}"]`).remove();
  }
}

function inWords([name, value]) {
  if (name === "q") return `“${termsOf(value).join("”, “")}”`;
  return name === "those_that" ? `those that ${value}` : `${nameOf(name)}: ${value}`;
}

function showMore() {
  const added = found.slice(list.children.length, list.children.length + cardsAtOnce).map(({ place, matches, open }) => {
    const article = build(`card-${place}`);
    for (const number of open) setOpen(article, number, true);
    for (const toggle of article.querySelectorAll(".toggles button")) {
      toggle.classList.toggle("unmatched", !matches.includes(Number(toggle.value)));
    }
    return article;
  });
  list.append(...added);
  const trials = found.reduce((sum, one) => sum + one.matches.length, 0);
  const chosen = [...state].filter(([name]) => name !== "open").map(inWords);
  const isCut = list.children.length < found.length;
  byId("found").textContent =
    `${counted(trials, "trial")} in ${counted(found.length, unit)}` +
    (chosen.length ? `, for ${chosen.join("; ")}.` : ".") +
    (isCut ? ` The first ${counted(list.children.length, unit)} are shown.` : "");
  byId("more").hidden = !isCut;
  return added;
}

function show() {
  found = search();
  list.replaceChildren();
  players.disconnect();
  showMore();
  byId("clear").hidden = !state.toString();
}

function setState(entries) {
  state = new URLSearchParams(entries.filter(([name, value]) => value && knownNames.has(name)));
  for (const field of form.elements) field.value = state.get(field.name) ?? "";
  show();
}

// An address with no "=" names a section, and leaves the filters alone.
function followAddress() {
  if (!location.hash.includes("=") && location.hash) return;
  setState([...new URLSearchParams(location.hash.slice(1))]);
  if (location.hash) {
    const heading = document.querySelector("#scenarios h2");
    heading.focus({ preventScroll: true });
    (state.has("scenario") || state.has("those_that") ? byId("found").parentElement : heading).scrollIntoView();
  }
}

function keepInAddress() {
  history.replaceState(null, "", `#${state.toString() || "scenarios"}`);
}

form.addEventListener("input", () => {
  setState([...new FormData(form), ["those_that", state.get("those_that")]]);
  keepInAddress();
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  setState([]);
  keepInAddress();
  form.elements.q.focus();
});
byId("more").addEventListener("click", () => showMore()[0].querySelector("a").focus());
dialog.addEventListener("click", () => dialog.close());
addEventListener("hashchange", followAddress);

document.addEventListener("click", ({ target }) => {
  const toggle = target.closest(".toggles button");
  const frame = target.closest(".frame")?.querySelector("img");
  if (toggle) setOpen(toggle.closest("article"), Number(toggle.value), toggle.getAttribute("aria-pressed") !== "true");
  if (target.matches("button.remark")) {
    target.closest(".timeline").querySelector(".pressed").textContent = `${target.closest(".lane").ariaLabel}: ${target.title}`;
  }
  if (frame) {
    Object.assign(dialog.querySelector("img"), { src: frame.src, alt: frame.alt });
    dialog.showModal();
  }
  if (location.hash && target.closest("a")?.hash === location.hash) followAddress();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, select")) {
    event.preventDefault();
    form.elements.q.focus();
  }
});

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details.prints")) details.open = true;
});

// A timeline that is far wider than the screen gets an overview, which shows the part in view and moves it.
for (const timeline of document.querySelectorAll(".timeline")) {
  const [overview, scroller, track] = [".overview", ".scrolls", ".track"].map((part) => timeline.querySelector(part));
  const inView = () => scroller.clientWidth - track.offsetLeft;
  const follow = () => {
    const percent = (pixels) => `${(100 * pixels) / track.offsetWidth}%`;
    overview.hidden = track.offsetWidth < 1.2 * inView();
    Object.assign(overview.querySelector("b").style, { left: percent(scroller.scrollLeft), width: percent(inView()) });
  };
  const move = ({ buttons, clientX }) => {
    const { left, width } = overview.getBoundingClientRect();
    if (buttons) scroller.scrollLeft = ((clientX - left) / width) * track.offsetWidth - inView() / 2;
  };
  new ResizeObserver(follow).observe(scroller);
  scroller.addEventListener("scroll", follow);
  overview.addEventListener("pointerdown", move);
  overview.addEventListener("pointermove", move);
}

for (const card of cards) {
  for (const one of [card, ...card.trials]) one.words = folded(one.words);
}
form.hidden = false;
setState([]);
if (location.hash) followAddress();
