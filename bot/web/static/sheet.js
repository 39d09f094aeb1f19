// Drawing the bot's choices as keys, and its prompts and forms as a sheet over the page.

import { $, button, el, fill, fitAll } from "./page.js";

const BOUNCE = 350; // what appears under a wet thumb ignores it for this long
const SHORT = 2; // letters, in a label like a digit or an initial

let onDecline = null;
let guardTimer;

export function key(choice, onclick) {
  const hint = choice.hint && el("small", "", choice.hint);
  const face = el("span", "shrinks", el("span", "", choice.label), hint);
  return button(`key ${choice.tone}`, onclick, face);
}

// Neighbours that belong together, as the bot has grouped them.
export function inGroups(choices) {
  const groups = [];
  const kind = (choice) => [choice.prominence, choice.group, choice.listed_under].join();
  choices.forEach((choice, at) => {
    if (!at || kind(choice) !== kind(choices[at - 1])) groups.push([]);
    groups[groups.length - 1].push(choice);
  });
  return groups;
}

// `picked` gets the choice that ends it, after any menus, or a form's `does` with its `text`.
export function openSheet(asked, picked, declined = () => {}) {
  const pick = (choice) => {
    if (choice.opens) {
      const below = (next) => picked({ ...next, label: `${choice.label}: ${next.label}` });
      return openSheet(choice.opens, below, declined);
    }
    close();
    picked(choice);
  };
  onDecline = () => {
    close();
    declined();
  };
  const panel = el(
    "div",
    "",
    asked.about && el("p", "", asked.about),
    el("h2", asked.text.length > 70 ? "long" : "", asked.text),
    asked.form ? form(asked.form, pick) : el("div", "choices", ...lists(asked.choices, pick)),
    button("key quiet", onDecline, asked.decline || "Cancel"),
  );
  fill($("#sheet"), panel);
  $("#sheet").hidden = false;
  guard();
  fitAll();
  (panel.querySelector("input") || $("#sheet")).focus();
}

// A long list goes last, so that it pushes nothing out of sight.
function lists(choices, pick) {
  const listed = choices.filter((choice) => choice.listed_under);
  return inGroups([...choices.filter((choice) => !choice.listed_under), ...listed]).map((group) => {
    const [{ listed_under: heading, prominence }] = group;
    const short = group.filter(({ label }) => label.length <= SHORT).length > 4;
    const keys = group.map((choice) => key(choice, () => pick(choice)));
    const look = short ? "short" : heading ? "listed" : `at-${prominence}`;
    return el("div", `group ${look}`, heading && el("h3", "", heading), ...keys);
  });
}

function form({ label, example, limit, does, filled }, pick) {
  const box = el("input", "");
  Object.assign(box, { placeholder: example, maxLength: limit, required: true });
  box.autocomplete = "off";
  box.value = filled || "";
  const whole = el("form", "", el("label", "", label, box), el("button", "go", "OK"));
  whole.onsubmit = (event) => {
    event.preventDefault();
    pick({ label: box.value, does, text: box.value });
  };
  return whole;
}

function close() {
  onDecline = null;
  $("#sheet").hidden = true;
  fill($("#sheet"));
  guard();
}

function guard() {
  clearTimeout(guardTimer);
  $("#guard").hidden = false;
  guardTimer = setTimeout(() => ($("#guard").hidden = true), BOUNCE);
}

addEventListener("keydown", (event) => event.key === "Escape" && onDecline && onDecline());
