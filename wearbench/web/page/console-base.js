// What the console's scripts share. Text only ever goes into the page as text.

const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
/** Sets a text only if it is new, since a screen reader would say it again. */
const write = (element, text) => element.textContent !== text && (element.textContent = text);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const socketUrl = (path) => `${location.origin.replace("http", "ws")}${path}${location.search}`;
const pictureUrl = (number) => `/pictures/${number}${location.search}`;

/** How to draw each kind of card that the server sends. */
const draw = {};

let socket;
/** Sends a command, and returns whether it could. */
function send(command, fields) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify({ command, ...fields }));
  return true;
}

/** The element for an exchange or a take, made from its template if it is new. Newest go on top. */
function numbered(kind, number) {
  const existing = find(`#${kind}-${number}`);
  if (existing) return existing;
  const element = find(`template#${kind}`).content.firstElementChild.cloneNode(true);
  Object.assign(element, { id: `${kind}-${number}`, number });
  const list = find(`#${kind}s`);
  list.insertBefore(element, [...list.children].find((other) => other.number < number) ?? null);
  return element;
}
