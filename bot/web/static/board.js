// One table's scoreboard, the same on every page.

import { el, fitted, namesOf } from "./page.js";

export const SIDES = ["blue", "red"];

// `before` is how the table last looked, so that a new score can jump.
export function board(table, before) {
  const teams = table.teams || (table.next || []).map((team) => ({ ...team, note: "You’re up" }));
  const rules = (table.rules || "").split(" · ").slice(table.title ? -1 : 0); // to make room
  const heading = [
    table.title && el("h2", "", table.title),
    table.thread && el("span", "thread", table.thread),
    el("span", "rules", table.phase === "paused" ? "Paused" : rules.join(" · ")),
  ];
  const earlier = (before && before.key === table.key && before.teams) || [];
  const sides = teams.map((team, at) => side(team, at, table, earlier[at]));
  return el(
    "article",
    `table ${table.phase} ${table.final ? "final" : ""}`,
    el("div", "heading", ...heading),
    sides.length ? el("div", "sides", ...sides) : open(),
    footing(table),
  );
}

function side(team, at, table, before) {
  const names = team.players.map((player) =>
    fitted(`name ${player.id === table.up ? "up" : ""}`, player.name),
  );
  const jumps = before && before.score !== team.score ? "jumps" : "";
  return el(
    "div",
    `side ${SIDES[at]} ${team.won ? "won" : ""} ${team.score ? "" : "unscored"}`,
    team.note && el("span", "flag", team.note),
    el(
      "div",
      "tally",
      team.score && fitted(`score ${jumps}`, team.score),
      el("div", "names", team.name && fitted("team", team.name), ...names),
    ),
  );
}

function open() {
  const die = Object.assign(el("img", ""), { src: "die.svg", alt: "" });
  return el(
    "div",
    "open",
    die,
    el("strong", "", "The table is open"),
    el("b", "", "Who’s got next?"),
  );
}

function footing({ teams, next, last }) {
  const line = (label, text, points) =>
    el(
      "div",
      `footing ${label.toLowerCase()}`,
      el("b", "", label),
      el("span", "shrinks", text, points && el("em", "", points)),
    );
  const named = ({ name, players }) => (name ? `${name} (${namesOf(players)})` : namesOf(players));
  if (teams && next) return line("Next", next.map(named).join(" v "));
  if (last) return line("Last", last.text, last.points);
  return teams ? el("div", "footing") : null;
}
