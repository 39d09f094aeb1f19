// The running tournament. A TV shows one page at a time, and a phone all of them.

import { el } from "./page.js";

const SHORT_TEAM = 20; // letters

export function eventPage(event, page) {
  const heading = el(
    "div",
    "event-heading",
    el("strong", "", event.name),
    el("span", "", page.title),
    event.champion ? el("em", "shrinks", `Champions: ${event.champion}`) : el("small", "", event.progress),
  );
  return el("div", "event-page", heading, page.pools ? pools(page) : tree(page));
}

function named({ name, players }) {
  return el("span", "shrinks", name, players && el("small", "", players));
}

function pools(page) {
  const row = (team, place) => {
    const tieBreak = team.ahead_on && el("small", "", `ahead on ${team.ahead_on}`);
    return el("li", "", el("b", "", place), named(team), tieBreak, el("em", "", team.record));
  };
  const pool = ({ title, first, rows }) => {
    const list = el("ol", "", ...rows.map((team, at) => row(team, first + at)));
    return el("div", "", title && el("h3", "", title), list);
  };
  return el("div", "pools", ...page.pools.map(pool));
}

function tree({ rounds, matches }) {
  const numbered = new Map(matches.map((match) => [match.number, match]));
  const lines = matches.map((match) => match.from.map((n) => line(numbered.get(n), match)));
  const grid = el("div", "matches", ...[].concat(...lines), ...matches.map(box));
  const titles = el("div", "rounds", ...rounds.map((round) => el("h3", "", round)));
  const rows = Math.max(...matches.map((match) => match.row)) + 1;
  const whole = placed(el("div", "", titles, grid), { rounds: rounds.length, rows });
  const teams = [].concat(...matches.map((match) => match.teams));
  const wide = teams.some(({ name, players }) => (players || name).length > SHORT_TEAM);
  const tall = teams.some((team) => team.players);
  return el("div", `tree ${wide ? "wide" : ""} ${tall ? "tall" : ""}`, whole);
}

function box({ number, teams, column, row, on }) {
  const decided = teams.some((team) => team.won);
  const side = (team) => {
    const look = team.won ? "won" : decided || !team.known ? "faded" : "";
    return el("div", look, named(team), team.score && el("em", "", team.score));
  };
  const sides = el("div", "", ...teams.map(side));
  return placed(el("div", `match ${on ? "on" : ""}`, el("b", "", number), sides), { column, row });
}

function line(from, to) {
  const shape = from.row < to.row ? "down" : from.row > to.row ? "up" : "level";
  return placed(el("i", `line ${shape}`), {
    column: from.column,
    across: to.column - from.column,
    row: Math.min(from.row, to.row),
    drop: Math.abs(from.row - to.row),
  });
}

function placed(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, value);
  return element;
}
