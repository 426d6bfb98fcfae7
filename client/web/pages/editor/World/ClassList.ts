import type { GameClass } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { iconButton } from "../Ui/Buttons.js";
import { colourOf, swatch } from "../Ui/Colours.js";
import { el, searchBox } from "../Ui/Dom.js";
import { hasWords } from "../Ui/Text.js";
import { openBlueprintDialog } from "./BlueprintDialog.js";

/** The tree of classes. Choosing one shows its defaults. */
export function classList(editor: Editor): HTMLElement {
  const list = el("div", { className: "list", role: "listbox", ariaLabel: "Classes" });
  const search = searchBox("Search classes", build);

  /** A class is listed if it matches, or leads to one that does. */
  function rowsOf({ name, tooltip, blueprint }: GameClass, depth: number): HTMLElement[] {
    const below = editor.classes.value.childrenOf(name).flatMap((child) => rowsOf(child, depth + 1));
    if (below.length === 0 && !hasWords(name, search.value.trim())) return [];
    const onclick = () => editor.select({ kind: "class", key: name });
    const row = el("button", { className: "item", role: "option", value: name, tip: tooltip, onclick });
    row.append(swatch(colourOf(name)), el("span", "name", name));
    if (blueprint) row.append(el("span", "note", "Blueprint"));
    row.style.setProperty("--depth", String(depth));
    return [row, ...below];
  }

  function build(): void {
    list.replaceChildren(...editor.classes.value.roots.flatMap((root) => rowsOf(root, 0)));
    markSelection();
  }

  function markSelection(): void {
    const subject = editor.selection.value;
    for (const row of list.querySelectorAll("button")) {
      row.ariaSelected = String(subject?.kind === "class" && subject.key === row.value);
    }
  }

  editor.classes.watch(build);
  editor.selection.watch(markSelection);
  const create = iconButton("plus", "New Blueprint", () => openBlueprintDialog(editor));
  return el("section", "panel", el("div", "filters", search, create), list);
}
