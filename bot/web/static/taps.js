// The line of taps. Each is stored as it is made, and is sent in its turn until the bot answers.
// Its number never changes, so it counts once however often it arrives.

import { $, button, el, fill, fitAll, recall, remember } from "./page.js";
import { openSheet } from "./sheet.js";

const PAUSE = 1000;
const PATIENCE = 5000;
export const SLOW = 1000; // a tap that has waited this long is being held up
const LATE = 3000;
const OFFERED_FOR = 15000;

let busy = false; // sending the first in line, or asking about it
let noteTimer;
let listeners = {};

// `answered` gets a tap that has counted, and the reply. `changed` hears of the line.
export function sendTaps({ answered = () => {}, changed = () => {} }) {
  listeners = { answered, changed };
  setInterval(sendNext, PAUSE);
  sendNext();
}

export const waitingTaps = () => line().taps;

// A tap has a `label` to show, and what to post: `does`, and maybe `table` or `text`.
export function addTap(tap) {
  editLine((taps, number) => taps.push({ ...tap, number, made: Date.now() }));
  note();
  sendNext();
}

// `offers` are buttons that nobody has to take up, like Undo.
export function note(text = "", offers = []) {
  clearTimeout(noteTimer);
  if (text) noteTimer = setTimeout(note, offers.length ? OFFERED_FOR : 3000 + 50 * text.length);
  fill($("#note"), text && el("span", "shrinks", text), ...offers);
  show();
  if (text) fitAll();
}

// The bot's reply, as JSON. Otherwise `refusal` says why not, or null says to try again.
export async function post(address, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      credentials: "same-origin",
      signal: abort.signal,
      referrerPolicy: "strict-origin", // with none at all, some browsers hide the origin too
    });
    if (response.ok) return await response.json();
    const mayPass = response.status > 500 || [404, 408, 429].includes(response.status);
    return mayPass ? null : { refusal: await response.text() };
  } catch (_) {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function line() {
  const phone = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return recall("taps") || { phone, count: 0, taps: [] };
}

function editLine(edit) {
  const stored = line();
  edit(stored.taps, ++stored.count);
  remember("taps", stored);
}

async function sendNext() {
  show();
  const { phone, taps } = line();
  if (busy || !taps.length) return;
  busy = true;
  const [tap] = taps;
  const reply = await post("tap", { ...tap, phone, age: Math.max(0, Date.now() - tap.made) });
  if (!reply) {
    busy = false;
  } else if (reply.refusal || reply.choices || reply.form) {
    ask(tap, reply);
  } else {
    settle(tap, null);
    const offer = ({ label, does }) => {
      const take = () => addTap({ label, does, table: tap.table });
      return button("small", take, el("span", "shrinks", label));
    };
    note(reply.note, (reply.offers || []).map(offer));
    listeners.answered(tap, reply);
  }
}

// The taps behind it wait, so that the order holds.
function ask(tap, reply) {
  const seconds = Math.round((Date.now() - tap.made) / 1000);
  const late = seconds * 1000 >= LATE || waitingTaps().length > 1;
  const ago = seconds < 120 ? `${seconds} seconds` : `${Math.round(seconds / 60)} minutes`;
  const about = late && `You tapped “${tap.label}” ${ago} ago.`;
  const tryAgain = [{ label: "Try again", tone: "go", again: true }];
  const asked = reply.refusal
    ? { text: reply.refusal, choices: late ? tryAgain : [], decline: late ? "Leave it out" : "OK" }
    : reply;
  const picked = ({ label, does, text, answers, again }) => {
    if (again) return settle(tap, tap);
    if (answers) return settle(tap, { ...tap, answers });
    const { table } = tap;
    settle(tap, { label: `${tap.label}: ${label}`, does, text, table, made: Date.now() });
  };
  openSheet({ ...asked, about }, picked, () => settle(tap, null));
}

// Takes a tap out of the line, or puts another in its place.
function settle(tap, instead) {
  editLine((taps, number) => {
    const at = taps.findIndex((other) => other.number === tap.number);
    if (at >= 0) taps.splice(at, 1, ...(instead ? [{ number, ...instead }] : []));
  });
  busy = false;
  sendNext();
}

function show() {
  const taps = waitingTaps();
  const held = taps.length && Date.now() - taps[0].made >= SLOW;
  const count = held ? `${taps.length} waiting` : "";
  const labels = taps.map((tap) => tap.label);
  const list = $("#waiting");
  list.hidden = !taps.length;
  if (list.textContent !== count + labels.join("")) {
    fill(list, count && el("li", "count", count), ...labels.map((label) => el("li", "", label)));
    list.scrollLeft = list.scrollWidth;
  }
  $("#note").hidden = !$("#note").textContent || taps.length > 0;
  listeners.changed();
}
