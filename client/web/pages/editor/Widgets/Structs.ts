import type { Value } from "../Api/Types.js";
import { el, setText } from "../Ui/Dom.js";
import { displayName } from "../Ui/Text.js";
import { numberWidget } from "./Scalars.js";
import { asMembers, summarise } from "./Values.js";
import { type Host, partOf, type Slot, type View, type Widget } from "./Widget.js";

const SHOWN_IN_LINE = new Set(["FVector", "FVector2D", "FRotator", "FIntPoint", "FIntVector"]);

function membersView(slot: Slot, className: string, make: (member: Slot) => View): View {
  const views = slot.scope.membersOf(slot.type.name).map((member) => ({
    name: member.name,
    view: make(partOf(slot, displayName(member), member, (patch) => ({ [member.name]: patch }))),
  }));
  return {
    element: el("div", className, ...views.map(({ view }) => view.element)),
    show(value: Value) {
      for (const { name, view } of views) view.show(asMembers(value)[name] ?? null);
    },
  };
}

export function structWidget(slot: Slot, host: Host): Widget {
  if (SHOWN_IN_LINE.has(slot.type.name)) {
    return membersView(slot, "value vector", (member) => {
      const widget = numberWidget(member, host);
      widget.element.prepend(el("span", { className: "axis", tip: member.label }, member.label.charAt(0)));
      return widget;
    });
  }
  const summary = el("span", "summary");
  return {
    element: el("div", "value", summary),
    show: (value) => setText(summary, summarise(slot.type, value, slot.scope)),
    unfold: () => membersView(slot, "rows", host.makeRow),
  };
}
