import type { Level } from "../Api/Types.js";
import type { Editor } from "../Editor.js";
import { labelled, openDialog } from "../Ui/Dialog.js";
import { el } from "../Ui/Dom.js";
import { countOf } from "../Ui/Text.js";
import { announce } from "../Ui/Toasts.js";

const MAX_WARNINGS = 200;
const DOWNLOAD_KEPT_MS = 60_000;

function report({ actors, warnings }: Level, file: string): void {
  const summary = `Saved ${countOf(actors, "actor")} to ${file}`;
  if (warnings.length === 0) {
    announce(summary);
    return;
  }
  const lines = warnings.slice(0, MAX_WARNINGS);
  if (warnings.length > lines.length) lines.push(`and ${warnings.length - lines.length} more`);
  const body = [el("p", {}, `${summary}.`), el("ul", "warnings", ...lines.map((line) => el("li", {}, line)))];
  openDialog(`Saved with ${countOf(warnings.length, "warning")}`, body, []);
}

export function openSaveDialog(editor: Editor): void {
  const name = el("input", { value: editor.status.value?.level ?? "Level", required: true, spellcheck: false });
  const spawned = el("input", { type: "checkbox" });
  const overwrite = el("input", { type: "checkbox" });

  async function download(): Promise<void> {
    const level = await editor.change(() => editor.api.level(spawned.checked));
    const href = URL.createObjectURL(new Blob([level.toml], { type: "application/toml" }));
    const file = `${name.value}.toml`;
    el("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
    report(level, file);
  }

  async function write(): Promise<void> {
    const level = await editor.change(() => editor.api.writeLevel(name.value, spawned.checked, overwrite.checked));
    report(level, level.file);
  }

  const body = [
    el("p", "hint", "Writes the placed actors as TOML: to this computer, or into the server's --levels folder."),
    labelled("Name", name),
    labelled("Include actors that game code spawned", spawned),
    labelled("Replace the server's file of that name", overwrite),
  ];
  openDialog("Save level", body, [
    { label: "Download", run: download },
    { label: "Save on server", run: write },
  ]);
}
