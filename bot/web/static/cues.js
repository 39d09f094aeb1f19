// Speaking, and making a moment of a sink or a win.

import { SIDES } from "./board.js";
import { $, el, fill, fitAll, fitted } from "./page.js";

const SHOWN_FOR = { sink: 2800, win: 6000 };
const CONFETTI = 36;

let known = null; // the last state's cues; what was there when the page opened is old news
let soundOn = false;
let showing = Promise.resolve();

export function setUpSound(button) {
  button.hidden = !window.speechSynthesis;
  button.onclick = () => {
    soundOn = !soundOn;
    button.textContent = soundOn ? "Sound on" : "Sound off";
    button.setAttribute("aria-pressed", soundOn);
    speechSynthesis.cancel();
    say("Sound on."); // a browser speaks later only if it first spoke on a tap
  };
}

// So is whatever happened while the page was out of sight.
document.addEventListener("visibilitychange", () => (known = null));

export function play(cues) {
  const fresh = known ? cues.filter((cue) => !known.has(cue.key)) : [];
  known = new Set(cues.map((cue) => cue.key));
  if (soundOn && fresh.length && speechSynthesis.pending) speechSynthesis.cancel(); // it's behind
  for (const cue of fresh) {
    say(cue.say);
    if (cue.moment && !document.hidden) showing = showing.then(() => show(cue.moment));
  }
}

function say(text) {
  if (!soundOn) return;
  const speech = new SpeechSynthesisUtterance(text);
  speech.lang = "en";
  // Other voices send the words to the browser's maker.
  const local = speechSynthesis.getVoices().filter((v) => v.localService && /^en/.test(v.lang));
  if (local.length) speech.voice = local.find((voice) => voice.default) || local[0];
  speechSynthesis.speak(speech);
}

async function show({ kind, title, text, side, where }) {
  const stage = $("#moment");
  stage.className = `${kind} ${SIDES[side]}`;
  stage.style.setProperty("--for", `${SHOWN_FOR[kind]}ms`);
  fill(
    stage,
    kind === "sink" ? splash() : confetti(),
    fitted("title", title),
    fitted("text", text),
    where && el("p", "where", where),
  );
  stage.hidden = false;
  fitAll();
  await new Promise((resolve) => setTimeout(resolve, SHOWN_FOR[kind]));
  stage.hidden = true;
}

function splash() {
  return el("div", "splash", ...["ring", "ring late", "die", "cup"].map((part) => el("i", part)));
}

function confetti() {
  const dice = Array.from({ length: CONFETTI }, () => {
    const piece = el("i", "");
    for (const name of ["--across", "--when", "--size"]) {
      piece.style.setProperty(name, Math.random());
    }
    return piece;
  });
  return el("div", "confetti", ...dice);
}
