// A guest's own corner: who they are, their place in the queue, and their rules questions.

import { $, button, el, fill, namesOf, recall, remember } from "./page.js";
import { key, openSheet } from "./sheet.js";
import { addTap, note, post, sendTaps } from "./taps.js";

// `players` is one person, or the pair who joined on this phone. `added` says that it queued them.
let you = recall("party") || { players: [] };
let state, namesShown;

export function setUpGuest() {
  onSubmit($("#join"), (text) => addTap({ label: `Join as ${text}`, does: "queue-in:", text }));
  $("#join-again").onclick = () => forYou("I got next", "queue-in");
  $("#leave").onclick = () => forYou("Leave queue", "queue-out");
  $("#add-partner").onclick = () => {
    const form = { label: "Their name", example: "Big Dave", limit: 70 };
    openSheet({ text: "Add a partner", form }, ({ text }) => forYou("Add partner", "queue-in", text));
  };
  $("#not-you").onclick = () => become({ players: [] });
  onSubmit($("#ask"), (question) => askRule({ question }));
  sendTaps({ answered });
}

export function showGuest(latest) {
  state = latest;
  const known = you.players.length > 0;
  const places = you.players.map(({ id }) => state.people.find((p) => p.id === id) || {});
  const now = places.find((p) => p.called) || places.find((p) => p.place) || {};
  announce(now.called && now.place);
  $("#stranger").hidden = known;
  $("#known").hidden = !known;
  if (!known) return showNames();
  const guests = you.players.every((player) => player.guest);
  $("#your-name").textContent = namesOf(you.players);
  $("#your-place").textContent = now.place || "You’re not in the queue.";
  $("#your-season").textContent = you.players.map(seasonOf).filter(Boolean).join("\n");
  $("#join-again").hidden = Boolean(now.place) || !guests;
  $("#leave").hidden = !(now.waiting && you.added);
  $("#add-partner").hidden = !(now.waiting && you.added && you.players.length === 1);
  $("#in-discord").hidden = guests || Boolean(now.place && !now.waiting);
}

// The bot takes an id only for someone whom the page shows. Anyone else goes by name.
function forYou(label, action, partner) {
  const isShown = ({ id }) => [...state.people, ...state.season].some((row) => row.id === id);
  const ids = you.players.filter(isShown).map((player) => player.id);
  const names = you.players.filter((player) => !isShown(player)).map((player) => player.name);
  const text = [...names, partner].filter(Boolean).join(", ") || undefined;
  addTap({ label, does: `${action}:${ids.join()}`, text });
}

// `added` holds each place in the queue that was taken from this phone.
function answered(tap, { added }) {
  const isYou = (player) => you.players.some(({ id }) => id === player.id);
  const players = added.find((team) => team.some(isYou)) || (tap.text && added.pop());
  if (players) become({ players, added: true });
}

function onSubmit(form, handle) {
  form.onsubmit = (event) => {
    event.preventDefault();
    form.typed.blur();
    handle(form.typed.value.trim());
  };
}

function become(party) {
  you = party;
  remember("party", you);
  $("#join").reset();
  if (state) showGuest(state);
}

// A guest who is free joins at once. Anyone else may only want to hear when they are up.
function pick({ id, name, guest, place }) {
  become({ players: [{ id, name, guest }] });
  if (guest && !place) forYou("I got next", "queue-in");
}

function showNames() {
  const people = [...state.people].sort((a, b) => b.guest - a.guest || a.name.localeCompare(b.name));
  if (JSON.stringify(people) === namesShown) return; // a thumb may be on one
  namesShown = JSON.stringify(people);
  const buttons = people.map((person) => button("small", () => pick(person), person.name));
  fill($("#names"), people.length && el("p", "", "Or pick yourself:"), ...buttons);
}

function seasonOf({ id, name }) {
  const { rank, wins, losses } = state.season.find((row) => row.id === id) || {};
  if (wins === undefined) return null;
  const whose = you.players.length > 1 ? `${name}, this season` : "This season";
  return `${whose}: ${wins}–${losses}, ${rank ? `ranked ${rank}` : "not ranked yet"}`;
}

// The banner and the title are the call. Not every phone can vibrate.
function announce(text) {
  const banner = $("#your-turn");
  if (text && banner.hidden && navigator.vibrate) navigator.vibrate([300, 120, 300]);
  banner.hidden = !text;
  banner.textContent = text || "";
  document.title = text || "Beer Die";
}

async function askRule(question) {
  const ruling = (await post("ask", question)) || { refusal: "No answer came. Ask again." };
  if (ruling.refusal) return note(ruling.refusal);
  const choices = ruling.choices.map((choice) => key(choice, () => askRule(choice.asks)));
  fill($("#ruling"), ...ruling.lines.map(([kind, text]) => el("p", kind, text)), ...choices);
  $("#ruling").scrollIntoView({ block: "nearest", behavior: "smooth" });
}
