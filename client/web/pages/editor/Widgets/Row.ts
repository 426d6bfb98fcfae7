import type { Value } from "../Api/Types.js";
import { icon } from "../Ui/Buttons.js";
import { el } from "../Ui/Dom.js";
import { ContainerWidget } from "./Containers.js";
import { Feedback } from "./Feedback.js";
import { boolWidget, enumWidget, numberWidget, referenceWidget, textWidget } from "./Scalars.js";
import { structWidget } from "./Structs.js";
import type { Host, Slot, View, Widget } from "./Widget.js";

function makeWidget(slot: Slot, host: Host): Widget {
  const { type } = slot;
  switch (type.kind) {
    case "bool":
      return boolWidget(slot, host);
    case "integer":
    case "float":
      return numberWidget(slot, host);
    case "string":
      return textWidget(slot, host);
    case "enum":
      return enumWidget(slot, host, type.values);
    case "class":
    case "object":
      return referenceWidget(slot, host, type.kind, type.class);
    case "struct":
      return structWidget(slot, host);
    case "array":
    case "set":
    case "map":
      return new ContainerWidget(slot, host, type);
  }
}

function describe({ type, name, min, max, editable, replicated, transient }: Slot): string {
  const facts = [
    `${type.name} ${name}`.trim(),
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
    !editable && "read-only",
    replicated && "replicated",
    transient && "transient",
  ];
  return facts.filter(Boolean).join(" · ");
}

/** A label, the widget for the slot's type, the reason for a refused edit, and the rows of the value's parts. */
export function makeRow(slot: Slot, ...tools: HTMLElement[]): View {
  const feedback = new Feedback();
  const widget = makeWidget(slot, { feedback, makeRow, unfold: () => setUnfolded(true) });
  const label = el(widget.unfold ? "button" : "div", { className: "label", tip: slot.tooltip });
  const absent = el("span", { className: "summary", hidden: true }, "Too large to show");
  const line = el("div", "line", label, el("div", "value", widget.element, absent, ...tools));
  const element = el("div", "row", line, feedback.element);
  let parts: View | undefined;
  let latest: Value = null;

  function setUnfolded(isUnfolded: boolean): void {
    label.ariaExpanded = String(isUnfolded);
    if (isUnfolded) parts ??= widget.unfold?.();
    if (!parts) return;
    if (!parts.element.parentNode) element.append(parts.element);
    parts.element.hidden = !isUnfolded;
    parts.show(latest);
  }

  if (widget.unfold) {
    label.append(icon("chevron"));
    label.onclick = () => setUnfolded(label.ariaExpanded !== "true");
    setUnfolded(false);
  }
  label.append(el("span", {}, slot.label));
  label.dataset.note = describe(slot);
  element.style.setProperty("--depth", String(slot.depth));

  return {
    element,
    show(value) {
      latest = value;
      widget.element.hidden = value === null;
      absent.hidden = value !== null || slot.depth > 0;
      if (value !== null) widget.show(value);
      if (label.ariaExpanded === "true") parts?.show(value);
    },
  };
}
