import type { ActorSummary, GameClass } from "../Api/Types.js";
import { colourOf, swatch } from "./Colours.js";
import { openDialog } from "./Dialog.js";
import { el, searchBox } from "./Dom.js";
import { hasWords, messageOf } from "./Text.js";

/** The most choices that are listed. A narrower search finds the others. */
export const MAX_CHOICES = 100;

export interface Choice {
  value: string;
  label: string;
  note?: string;
  className?: string;
}

export interface Picker {
  title: string;
  verb?: string;
  extras?: Node[];
  find: (search: string) => Choice[] | Promise<Choice[]>;
  accept: (choice: Choice) => unknown;
}

export function actorChoice(actor: ActorSummary): Choice {
  return { value: actor.id, label: actor.name, note: actor.class, className: actor.class };
}

export function classChoice({ name, tooltip }: GameClass): Choice {
  return { value: name, label: name, note: tooltip, className: name };
}

export function matching(choices: Choice[], search: string): Choice[] {
  return choices.filter(({ label }) => hasWords(label, search));
}

/** A dialog to choose one of many things by typing a part of its name. */
export function openPicker({ title, verb = "Choose", extras = [], find, accept }: Picker): void {
  const list = el("div", { className: "choices", role: "listbox", ariaLabel: "Choices" });
  const search = searchBox("Search", () => {
    searching = searching.then(update);
  });
  let choices: Choice[] = [];
  let chosen = 0;
  let listed: string | undefined;

  function choose(index: number): void {
    chosen = Math.max(0, Math.min(index, choices.length - 1));
    for (const [each, row] of [...list.children].entries()) row.ariaSelected = String(each === chosen);
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  function row({ label, note, className }: Choice, index: number): HTMLElement {
    return el(
      "div",
      { className: "item", role: "option", onclick: () => choose(index), ondblclick: () => form.requestSubmit() },
      swatch(className ? colourOf(className) : "var(--line)"),
      el("span", "name", label),
      el("span", "note", note ?? ""),
    );
  }

  async function update(): Promise<void> {
    const text = search.value.trim();
    if (text === listed) return;
    try {
      const found = await find(text);
      choices = found.slice(0, MAX_CHOICES);
      listed = text;
      list.dataset.end = found.length > MAX_CHOICES ? "Search to find others." : found.length ? "" : "Nothing matches.";
    } catch (error) {
      choices = [];
      listed = undefined;
      list.dataset.end = messageOf(error);
    }
    list.replaceChildren(...choices.map(row));
    choose(0);
  }

  async function run(): Promise<unknown> {
    await searching;
    const choice = choices[chosen];
    if (!choice) throw new Error("Nothing is chosen.");
    return accept(choice);
  }

  search.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
  };
  const form = openDialog(title, [search, list, ...extras], [{ label: verb, run }]);
  let searching = update();
}
