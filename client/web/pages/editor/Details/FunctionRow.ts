import type { CallResult, GameFunction, Members, Value, ValueType } from "../Api/Types.js";
import { button } from "../Ui/Buttons.js";
import { el } from "../Ui/Dom.js";
import { displayName } from "../Ui/Text.js";
import { Draft } from "../Widgets/Draft.js";
import { Feedback } from "../Widgets/Feedback.js";
import { makeRow } from "../Widgets/Row.js";
import { differs } from "../Widgets/Values.js";
import type { Scope } from "../Widgets/Widget.js";

/** A function with a row for each argument. After a call it shows the result, and the arguments that were changed. */
export function functionRow(
  about: GameFunction,
  scope: Scope,
  call: (values: Members) => Promise<CallResult>,
): HTMLElement {
  const title = displayName(about);
  const feedback = new Feedback();
  const results = el("div", "rows");
  const outcome = el("span", "summary");
  let calls = 0;

  const slotOf = (label: string, name: string, type: ValueType, editable: boolean) => ({
    name,
    type,
    editable,
    label,
    path: `${title} ${label}`,
    depth: 1,
    scope,
  });
  const parameters = about.parameters.map(({ name, type }) => ({
    name,
    type,
    draft: new Draft(slotOf(displayName({ name }), name, type, true), makeRow),
  }));

  function showResult(label: string, type: ValueType, value: Value): void {
    const row = makeRow({ ...slotOf(label, "", type, false), commit: () => Promise.resolve() });
    row.show(value);
    results.append(row.element);
  }

  async function run(): Promise<void> {
    const sent = Object.fromEntries(parameters.map(({ name, draft }) => [name, draft.read()]));
    const answer = await call(sent);
    outcome.textContent = ++calls === 1 ? "called" : `called ${calls} times`;
    results.replaceChildren();
    if (about.result) showResult("Result", about.result, answer.result);
    for (const { name, type } of parameters) {
      const after = answer.arguments[name] ?? null;
      if (differs(after, sent[name])) showResult(`${displayName({ name })} after`, type, after);
    }
  }

  const signature = about.parameters.map(({ name, type }) => `${type.name} ${name}`).join(", ");
  const label = el("div", { className: "label", tip: about.tooltip }, el("span", {}, title));
  label.dataset.note = `${about.result?.name ?? "void"} ${about.name}(${signature})`;
  const trigger = button("Call", () => feedback.attempt(run), "play");
  trigger.ariaLabel = `Call ${title}`;

  const line = el("div", "line", label, el("div", "value", trigger, outcome));
  return el("div", "row function", line, ...parameters.map(({ draft }) => draft.element), feedback.element, results);
}
