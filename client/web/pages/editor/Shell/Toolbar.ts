import type { Editor } from "../Editor.js";
import { button } from "../Ui/Buttons.js";
import { el, setText } from "../Ui/Dom.js";
import { countOf, formatCount } from "../Ui/Text.js";
import { complain } from "../Ui/Toasts.js";
import { openSaveDialog } from "./SaveDialog.js";

const LONG_STEP_TICKS = 10;

export function toolbar(editor: Editor, pageTabs: HTMLElement, spawn: () => void): HTMLElement {
  const { api } = editor;
  const pause = button("Pause", () => editor.change(() => api.pause(true)).catch(complain), "pause");
  const resume = button("Resume", () => editor.change(() => api.pause(false)).catch(complain), "play");
  const step = button("Step", () => undefined, "step");
  step.onclick = ({ shiftKey }) => editor.change(() => api.step(shiftKey ? LONG_STEP_TICKS : 1)).catch(complain);
  step.dataset.tip = `Runs one tick of the paused game, or ${LONG_STEP_TICKS} with Shift.`;
  pause.className = "transport";
  resume.className = "transport primary";

  editor.status.watch((status) => {
    const isPaused = status?.paused ?? false;
    pause.hidden = isPaused;
    resume.hidden = !isPaused;
    step.disabled = !isPaused;
  });

  const add = button("Spawn", spawn, "plus");
  editor.classes.watch(({ all }) => (add.disabled = all.length === 0));
  const save = button("Save level", () => openSaveDialog(editor), "save");
  return el(
    "header",
    "toolbar",
    el("h1", "brand", "Troupe"),
    pageTabs,
    el("div", "group", pause, resume, step),
    el("div", "group", add, save),
    statusLine(editor),
  );
}

function statusLine(editor: Editor): HTMLElement {
  const [level, players, time, tick] = [el("b"), el("span"), el("span", { tip: "The world's time" }), el("span")];
  const state = el("span", { className: "state", role: "status" });

  function show(): void {
    const status = editor.status.value;
    const name = editor.link.state.value === "away" ? "away" : status?.paused ? "paused" : "running";
    state.dataset.state = name;
    setText(state, { away: "Server away, retrying", paused: "Paused", running: "Running" }[name]);
    if (!status) return;
    setText(level, status.level === null ? status.game : `${status.game} · ${status.level}`);
    setText(players, countOf(status.players, "player"));
    setText(time, `${status.time_seconds.toFixed(status.paused ? 3 : 0)} s`);
    setText(tick, `tick ${formatCount(status.tick)} at ${status.tick_rate} Hz`);
  }

  editor.status.watch(show);
  editor.link.state.watch(show);
  return el("div", "status", level, players, time, tick, state);
}
