// The feed from the bot. It says when the connection is lost, and keeps trying.

import { $ } from "./page.js";

const LONGEST_SILENCE = 12000; // the bot sends something every five seconds
const TROUBLE = {
  404: ["This link has ended. Ask someone at the table for the new one.", 20000],
  503: ["Too many pages are open. Waiting for room…", 5000],
  lost: ["Connection lost. Trying again…", 1000],
};

export function follow({ hello = () => {}, state, ended = () => {} }) {
  let source, timer;

  // A browser allows six connections to a host, so a tab that is out of sight gives its own up.
  function connect() {
    stop();
    if (document.hidden) return;
    source = new EventSource("events");
    const on = (name, handle) =>
      source.addEventListener(name, (event) => {
        next(diagnose, LONGEST_SILENCE);
        handle(JSON.parse(event.data));
      });
    on("hello", hello);
    on("ping", () => {});
    on("gone", () => trouble(404));
    on("state", (data) => {
      $("#status").hidden = true;
      $("#page").hidden = false;
      document.body.classList.remove("offline");
      state(data);
    });
    source.onerror = diagnose;
    next(diagnose, LONGEST_SILENCE);
  }

  function stop() {
    clearTimeout(timer);
    if (source) source.close();
  }

  // An EventSource doesn't tell why it failed, so ask.
  async function diagnose() {
    trouble($("#page").hidden ? null : "lost");
    const failed = source;
    const { status } = await fetch("events", { method: "HEAD" }).catch(() => ({}));
    if (source === failed) trouble(TROUBLE[status] ? status : "lost");
  }

  function trouble(kind) {
    const [text, wait] = TROUBLE[kind] || [$("#status").textContent, 1000];
    stop();
    $("#status").textContent = text;
    $("#status").hidden = false;
    document.body.classList.add("offline");
    if (kind === 404) {
      $("#page").hidden = true;
      ended();
    }
    next(connect, wait);
  }

  function next(step, wait) {
    clearTimeout(timer);
    timer = setTimeout(step, wait);
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
