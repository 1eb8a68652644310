// The cue card and its keys.

const DOUBLE_CLICK_MS = 500;
const [SMALLEST_FIT, LARGEST_FIT] = [0.4, 1.25];

let cueShown;

/** Makes the card's type as large as lets it all show. */
function fitCue() {
  const cue = find("#cue");
  for (let fit = LARGEST_FIT; fit >= SMALLEST_FIT; fit -= 0.05) {
    cue.style.setProperty("--fit", fit);
    if (cue.scrollHeight <= cue.clientHeight) return;
  }
}

draw.cue = (card) => {
  cueShown = card.serial;
  for (const part of ["title", "where", "left", "remark", "do", "correction", "say"]) write(find(`#cue-${part}`), card[part]);
  find("#cue-say").dataset.lead = card.lead;
  find("#cue-picture").hidden = !card.picture;
  if (card.picture) find("#cue-picture img").src = pictureUrl(card.picture);
  write(find("#retake-what"), card.retake || "Retake");
  write(find("#skip-what"), card.skip || "Skip");
  find("[data-key=retake]").disabled = !card.retake;
  find("[data-key=skip]").disabled = find("[data-key=next]").disabled = !card.skip;
  fitCue();
};

draw.heard = ({ text, rejected, off_script }) => {
  const remark = off_script ? "That was not the line: " : "";
  write(find("#heard"), rejected ? `Ignored, as ${rejected}.` : `${remark}“${text}”`);
  find("#heard").className = off_script ? "warning" : rejected ? "muted" : "";
};

// A key names the cue that was showing, so that it can never act on the one after.
for (const button of findAll("[data-key]")) {
  button.onclick = (event) => {
    const isPointer = event.detail > 0;
    if (isPointer && button.hasAttribute("aria-disabled")) return;
    send("press", { key: button.dataset.key, cue: cueShown });
    if (!isPointer) return;
    for (const key of findAll("[data-key]")) {
      key.setAttribute("aria-disabled", "true");
      setTimeout(() => key.removeAttribute("aria-disabled"), DOUBLE_CLICK_MS);
    }
  };
}

find("#cue-picture").onclick = () => find("#cue").classList.toggle("enlarged");
new ResizeObserver(fitCue).observe(find("#cue"));
