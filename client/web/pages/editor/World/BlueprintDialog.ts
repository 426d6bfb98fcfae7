import type { Editor } from "../Editor.js";
import { labelled } from "../Ui/Dialog.js";
import { el } from "../Ui/Dom.js";
import { classChoice, matching, openPicker } from "../Ui/Picker.js";

export function openBlueprintDialog(editor: Editor): void {
  const name = el("input", { placeholder: "such as FireTurret", required: true, spellcheck: false });
  const selected = editor.selection.value?.key;
  const parents = editor.classes.value.all
    .filter((each) => each.blueprintable)
    .toSorted((a, b) => Number(b.name === selected) - Number(a.name === selected));

  openPicker({
    title: "Derive a Blueprint",
    verb: "Create",
    extras: [labelled("Name of its file", name)],
    find: (search) => matching(parents.map(classChoice), search),
    accept: async ({ value }) => {
      const created = await editor.change(() => editor.api.createBlueprint(name.value, value));
      editor.select({ kind: "class", key: created.class });
    },
  });
}
