// The scoring link: one table's score, and its keys.

import { board } from "./board.js";
import { follow } from "./live.js";
import { $, button, el, fill, fitAll, recall, remember } from "./page.js";
import { forgetOtherLinks, isOtherLinks, stayAwake, whenLayoutChanges } from "./page.js";
import { inGroups, key, openSheet } from "./sheet.js";
import { SLOW, addTap, note, sendTaps, waitingTaps } from "./taps.js";

const DOUBLE_TAP = 1000;

let state = recall("state"); // so that a reload in a cut still has its keys
let chosen = recall("table"); // its key and title
let own; // the key of the table where the link was asked for
let shown = {};
let keys = [];
let tappedSinceState = false;
let last = { at: -Infinity };

function draw() {
  if (!state) return;
  if (!chosen) choose(firstChoice());
  const table = state.tables.find(({ key }) => key === chosen.key);
  if (table && table.title && table.title !== chosen.title) choose(table);
  const tabs = table && state.tables.length === 1 ? [] : state.tables;
  const prompt = table ? promptFor(table) : { text: "Pick a table above.", choices: [] };
  keys = prompt.choices;
  const looks = keys.map((choice) => ({ ...choice, does: null, opens: null }));
  const drawn = [
    update("#tabs", [chosen.key, tabs.map((t) => [t.key, t.title])], () => tabs.map(tab)),
    update("#tables", table || null, (before) => [table ? board(table, before) : closed()]),
    update("#keypad", [prompt.text, looks], () => keypad(prompt)),
  ];
  if (drawn.includes(true)) fitAll();
}

// A key that still reads the same stays in place, since a thumb may be on it.
function update(selector, view, children) {
  const before = shown[selector];
  if (JSON.stringify(view) === JSON.stringify(before)) return false;
  shown = { ...shown, [selector]: view };
  fill($(selector), ...children(before));
  return true;
}

function firstChoice() {
  const inUse = state.tables.filter((table) => table.teams || table.next);
  const tables = inUse.length ? inUse : state.tables;
  return tables.find((table) => table.key === own) || tables[0];
}

function choose({ key, title }) {
  chosen = { key, title };
  remember("table", chosen);
}

function tab(table) {
  const pick = () => {
    choose(table);
    draw();
  };
  const element = button("small", pick, table.title || "Table 1");
  element.setAttribute("aria-pressed", table.key === chosen.key);
  return element;
}

function closed() {
  return el("div", "open", el("strong", "", `${chosen.title || "Your table"} has closed`));
}

// While taps wait, the bot's last word on who is up is out of date.
function promptFor(table) {
  const { now, ahead } = state.keypads[table.key];
  const held = (tap) => tap.table === table.key && Date.now() - tap.made >= SLOW;
  const unheard = tappedSinceState && document.body.classList.contains("offline");
  return ahead && (unheard || waitingTaps().some(held)) ? ahead : now;
}

function keypad({ text, choices }) {
  const ofKind = (kind) => choices.filter((choice) => choice.prominence === kind);
  const row = (name, group) => group.length && el("div", name, ...group.map(keyFor));
  const main = inGroups(ofKind("main"));
  const byTeam = main.length > 1 && main.every((g) => g.every(({ tone }) => tone === g[0].tone));
  return [
    text && el("p", "told", text),
    el("div", byTeam ? "main columns" : "main", ...main.map((group) => row("", group))),
    row("beside", ofKind("side")),
    row("foot", ofKind("foot")),
  ];
}

function keyFor(choice) {
  const at = keys.indexOf(choice);
  return key(choice, (event) => tapped(keys[at], event));
}

function tapped(choice, event) {
  if (navigator.vibrate) navigator.vibrate(15);
  if (isBounce(choice, event)) return note("Two taps that quick count as one.");
  const table = chosen.key;
  const add = ({ label, does, text }) => {
    tappedSinceState = true;
    addTap({ label, does, text, table });
  };
  if (!choice.opens) return add(choice);
  last = { at: -Infinity }; // a sheet has its own guard
  openSheet(choice.opens, (next) => add({ ...next, label: `${choice.label}: ${next.label}` }));
}

// Decided here, as the tap is made: the same key again, or one that has just taken its place.
function isBounce({ label }, { timeStamp: at, clientX: x, clientY: y, currentTarget }) {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  const sameSpot = last.x > left && last.x < right && last.y > top && last.y < bottom;
  const bounce = at - last.at < DOUBLE_TAP && (label === last.label || sameSpot);
  if (!bounce) last = { label, at, x, y };
  return bounce;
}

// Browsers allow this only over HTTPS, or on the machine itself.
async function keepForReloads() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const files = new Set([location.pathname, ...loaded.filter((name) => /\.\w+$/.test(name))]);
  await serviceWorker.register("offline.js");
  await (await caches.open(location.pathname)).addAll([...files]);
  for (const name of await caches.keys()) if (isOtherLinks(name)) caches.delete(name);
}

forgetOtherLinks("state"); // each night has a new link
whenLayoutChanges(fitAll);
addEventListener("load", () => keepForReloads().catch(() => {}));
stayAwake();
$("#page").hidden = !state;
follow({
  hello: ({ table }) => (own = table),
  state(latest) {
    state = latest;
    tappedSinceState = false;
    draw();
    remember("state", state);
  },
  ended() {
    remember("state", null);
    const unsent = waitingTaps().map((tap) => tap.label);
    if (unsent.length) $("#status").append(` These taps weren’t sent: ${unsent.join(", ")}.`);
  },
});
sendTaps({ changed: draw });
