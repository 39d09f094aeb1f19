// The watching link: a scoreboard on a TV, and a guest's page on a phone.

import { board } from "./board.js";
import { eventPage } from "./bracket.js";
import { play, setUpSound } from "./cues.js";
import { setUpGuest, showGuest } from "./guest.js";
import { follow } from "./live.js";
import { $, el, fill, fitAll, namesOf, stayAwake, whenLayoutChanges } from "./page.js";

const wide = matchMedia("(min-width: 900px) and (min-height: 500px) and (orientation: landscape)");
const onTv = () => (location.hash ? location.hash === "#tv" : wide.matches);

const TURN_PAGE_AFTER = 10000;

let state = null;
let pagesTurned = 0;
let eventShown;

function draw(latest = state) {
  const before = state;
  state = latest;
  document.documentElement.className = onTv() ? "tv" : "phone";
  if (!state) return;
  $("#layout").textContent = onTv() ? "Guest view" : "TV view";
  $("#channel").textContent = state.channel ? `#${state.channel}` : "";
  const was = (table) => before && before.tables.find((old) => old.key === table.key);
  const tables = onTv() ? inTurn(state.tables, state.event ? 4 : 6) : state.tables;
  fill($("#tables"), ...tables.map((table) => board(table, was(table))));
  arrange(tables.length, Boolean(state.event));
  const event = state.event || { next: [] };
  const matches = event.next.map((match) => el("li", "", el("span", "shrinks", match)));
  const teams = state.queue.map(waiting);
  // A league's matches are due all week, and mustn't push tonight's queue off a TV.
  const next = event.league ? [...teams, ...matches] : [...matches, ...teams];
  list($("#queue"), next, "Nobody yet");
  list($("#tonight"), state.tonight.map(standing), "No games yet");
  list($("#season"), state.season.map(ranking), "No games yet");
  // A TV has room for one of the two, so they take turns.
  const filled = ["tonight", "season"].filter((name) => state[name].length);
  const showing = filled.length ? (onTv() ? inTurn(filled, 1) : filled) : ["tonight"];
  for (const name of ["tonight", "season"]) $(`#${name}`).hidden = !showing.includes(name);
  drawEvent();
  showGuest(state);
  fitAll();
  if (onTv()) document.querySelectorAll("aside ol").forEach(trim);
}

function drawEvent() {
  const event = state.event;
  $("#event").hidden = !event;
  if (!event) return;
  const pages = onTv() ? inTurn(event.pages, 1) : event.pages;
  const shown = JSON.stringify({ ...event, pages });
  if (shown === eventShown) return; // a guest may have scrolled it
  eventShown = shown;
  fill($("#event"), ...pages.map((page) => eventPage(event, page)));
}

// When there are more than a TV has room for, they take turns, in groups of nearly equal size.
function inTurn(items, room) {
  const turns = Math.ceil(items.length / room);
  const size = Math.ceil(items.length / turns);
  return items.slice((pagesTurned % turns) * size).slice(0, size);
}

function arrange(count, besideBracket) {
  const rows = besideBracket || count < 3 ? 1 : 2;
  const columns = Math.ceil(count / rows);
  $("#tables").className = count === 1 ? "one" : count === 2 ? "several two" : "several";
  $("#tables").style.setProperty("--columns", columns);
  $("#page").classList.toggle("with-event", besideBracket);
}

function waiting({ players, alone }, at) {
  const short = alone && el("small", "", "needs a partner");
  return el("li", "", el("b", "", at + 1), el("span", "shrinks", namesOf(players)), short);
}

function standing(row, _, [best]) {
  const leads = row.wins === best.wins && row.losses === best.losses;
  return el("li", leads ? "leads" : "", ...record(row));
}

function ranking(row) {
  return el("li", "", el("b", "rank", row.rank || "–"), ...record(row));
}

function record({ name, wins, losses }) {
  return [el("span", "shrinks", name), el("em", "", `${wins}–${losses}`)];
}

function list(section, items, ifEmpty) {
  fill(section.querySelector("ol"), ...(items.length ? items : [el("li", "faint", ifEmpty)]));
}

// Nobody scrolls a TV, so what doesn't fit is counted instead.
function trim(items) {
  const more = el("li", "faint");
  for (let hidden = 1; items.scrollHeight > items.clientHeight + 1; hidden++) {
    more.remove();
    if (items.children.length < 2) return;
    items.lastChild.remove();
    more.textContent = `and ${hidden} more`;
    items.append(more);
  }
}

// A TV's browser knows these only by their older names.
function toggleFullScreen() {
  const page = document.documentElement;
  // eslint-disable-next-line compat/compat
  const isOn = document.webkitFullscreenElement || document.fullscreenElement;
  if (isOn) (document.webkitExitFullscreen || document.exitFullscreen).call(document);
  else (page.webkitRequestFullscreen || page.requestFullscreen).call(page);
}

$("#layout").onclick = () => (location.hash = onTv() ? "phone" : "tv");
$("#full-screen").onclick = toggleFullScreen;
addEventListener("hashchange", () => draw());
whenLayoutChanges(() => draw());
setInterval(() => {
  pagesTurned++;
  if (onTv()) draw();
}, TURN_PAGE_AFTER);
setUpSound($("#sound"));
setUpGuest();
stayAwake();
draw();
follow({
  state(latest) {
    draw(latest);
    play(latest.cues);
  },
});
