import type { Editor } from "../Editor.js";
import { labelled } from "../Ui/Dialog.js";
import { el } from "../Ui/Dom.js";
import { classChoice, matching, openPicker } from "../Ui/Picker.js";
import type { Place } from "./Camera.js";

export function openSpawnDialog(editor: Editor, place: Place): void {
  const coordinate = (value: number) =>
    el("input", { type: "number", step: "any", required: true, value: String(Math.round(value)) });
  const name = el("input", { placeholder: "automatic", spellcheck: false });
  const [x, y, z] = [coordinate(place.x), coordinate(place.y), coordinate(0)];
  const fields = Object.entries({ Name: name, X: x, Y: y, Z: z }).map(([label, input]) => labelled(label, input));

  openPicker({
    title: "Spawn an actor",
    verb: "Spawn",
    extras: [el("div", "placement", ...fields)],
    find: (search) => matching(editor.classes.value.all.filter((each) => each.spawnable).map(classChoice), search),
    accept: async ({ value }) => {
      const location = [x, y, z].map((input) => input.valueAsNumber);
      const actor = { class: value, location, ...(name.value !== "" && { name: name.value }) };
      const { id } = await editor.change(() => editor.api.spawn(actor));
      editor.select({ kind: "actor", key: id });
      editor.page.value = "World";
    },
  });
}
