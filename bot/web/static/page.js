// What every page needs: building elements, fitting text, remembering, and keeping the screen on.

const SHRINK_BY = 0.92;
const MOST_SHRINKS = 26;

export const $ = (selector) => document.querySelector(selector);

// The only way that text reaches the page, so that a name is never read as markup.
export function el(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...children.filter(Boolean));
}

export function button(className, onclick, ...children) {
  return Object.assign(el("button", className, ...children), { onclick });
}

export const namesOf = (players) => players.map((player) => player.name).join(" & ");

// One line that `fitAll` scales down from the stylesheet's size until it fits its box.
export const fitted = (className, ...children) =>
  el("div", `fit ${className}`, el("div", "", ...children));

// Names are made smaller, and never cut or broken, so that two long ones stay distinct.
export function fitAll() {
  const boxes = [...document.querySelectorAll(".fit")];
  for (const box of boxes) box.firstChild.style.fontSize = "";
  const scales = boxes.map(({ clientWidth, clientHeight, firstChild: text }) =>
    Math.min(1, clientHeight / text.offsetHeight, (clientWidth - 4) / text.scrollWidth),
  );
  boxes.forEach((box, at) => (box.firstChild.style.fontSize = `${scales[at]}em`));

  let tight = [...document.querySelectorAll(".shrinks")];
  for (const box of tight) box.style.fontSize = "";
  for (let step = 0; step < MOST_SHRINKS && tight.length; step++) {
    tight = tight.filter(overflows);
    const sizes = tight.map((box) => parseFloat(getComputedStyle(box).fontSize));
    tight.forEach((box, at) => (box.style.fontSize = `${sizes[at] * SHRINK_BY}px`));
  }
}

function overflows(box) {
  return box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1;
}

// Kept for this link, and shared by its tabs. With storage switched off, it lasts until a reload.
const unstored = new Map();

export function remember(name, value) {
  try {
    localStorage.setItem(location.pathname + name, JSON.stringify(value));
    unstored.delete(name);
  } catch (_) {
    unstored.set(name, JSON.stringify(value));
  }
}

export function recall(name) {
  try {
    return JSON.parse(unstored.get(name) || localStorage.getItem(location.pathname + name));
  } catch (_) {
    return null;
  }
}

// Behind a proxy, other sites may share this one's origin, and with it the browser's storage.
export const isOtherLinks = (key, name = "") =>
  new RegExp(`/[a-z2-9]{22}/${name}$`).test(key) && key !== location.pathname + name;

export function forgetOtherLinks(name) {
  try {
    const old = Object.keys(localStorage).filter((key) => isOtherLinks(key, name));
    for (const key of old) localStorage.removeItem(key);
  } catch (_) {
    // Nothing was stored.
  }
}

// Browsers allow this only over HTTPS, or on the machine itself.
export function stayAwake() {
  const { wakeLock } = navigator;
  const ask = () => wakeLock && !document.hidden && wakeLock.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask, { once: true });
  ask();
}

export function whenLayoutChanges(redraw) {
  addEventListener("resize", redraw);
  if (document.fonts.addEventListener) document.fonts.addEventListener("loadingdone", redraw);
  document.fonts.ready.then(redraw);
}
