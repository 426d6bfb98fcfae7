import type { Value } from "../Api/Types.js";
import { iconButton } from "../Ui/Buttons.js";
import { el, setOptions, setText } from "../Ui/Dom.js";
import { LiveInput } from "./LiveInput.js";
import { asMembers, asText, clamp, formatFloat } from "./Values.js";
import type { Host, Slot, Widget } from "./Widget.js";

/** An integer that a double cannot hold goes as text. */
function parseNumber(typed: string, isInteger: boolean): Value {
  const text = typed.trim();
  const number = text === "" ? NaN : Number(text);
  if (isInteger && /^-?\d+$/.test(text) && !Number.isSafeInteger(number)) return text;
  if (isInteger ? Number.isSafeInteger(number) : Number.isFinite(number)) return number;
  if (!isInteger && /^-?Infinity$/.test(text)) return text;
  throw new Error(`"${text}" is not a ${isInteger ? "whole " : ""}number`);
}

export function numberWidget(slot: Slot, { feedback }: Host): Widget {
  const isInteger = slot.type.kind === "integer";
  const input = el("input", { className: "number", ariaLabel: slot.path, readOnly: !slot.editable });
  const live = new LiveInput(input, feedback, (text) => {
    const value = parseNumber(text, isInteger);
    return slot.commit(() => value);
  });

  input.addEventListener("keydown", (event) => {
    if (!slot.editable || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    const next = Number(input.value) + (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1);
    if (Math.abs(next) <= Number.MAX_SAFE_INTEGER) live.enter(formatFloat(clamp(next, slot)));
  });

  const slider = sliderFor(slot, (text) => live.enter(text));
  return {
    element: el("div", "value", input, ...(slider ? [slider] : [])),
    show(value) {
      const text = isInteger ? asText(value) : formatFloat(value);
      live.show(text);
      input.dataset.tip = text === asText(value) ? "" : asText(value);
      if (slider && !slider.matches(":active")) slider.value = text;
    },
  };
}

function sliderFor(
  { min, max, editable, type, path }: Slot,
  enter: (text: string) => void,
): HTMLInputElement | undefined {
  if (min === undefined || max === undefined || !editable) return undefined;
  const step = type.kind === "integer" ? 1 : (max - min) / 100;
  const range = { min: String(min), max: String(max), step: String(step) };
  const slider = el("input", { type: "range", ariaLabel: `${path} slider`, tabIndex: -1, ...range });
  slider.onchange = () => enter(String(clamp(slider.valueAsNumber, { min, max })));
  return slider;
}

export function textWidget(slot: Slot, { feedback }: Host): Widget {
  const input = el("textarea", { rows: 1, ariaLabel: slot.path, readOnly: !slot.editable });
  let translatable = asMembers(null);
  const live = new LiveInput(input, feedback, (text) =>
    slot.commit(() => ("Source" in translatable ? { ...translatable, Source: text } : text)),
  );
  return {
    element: el("div", "value", input),
    show(value) {
      translatable = asMembers(value);
      live.show(asText(translatable.Source ?? value));
    },
  };
}

/** For a control that commits as soon as it is changed: it keeps the user's choice until the server has answered. */
function choiceWidget(
  slot: Slot,
  host: Host,
  control: HTMLElement,
  read: () => Value,
  write: (value: Value) => void,
): Widget {
  let latest: Value = null;
  let pending = 0;
  control.onchange = async () => {
    const value = read();
    pending++;
    await host.feedback.attempt(() => slot.commit(() => value));
    if (--pending === 0) write(latest);
  };
  return {
    element: el("div", "value", control),
    show(value) {
      if (pending === 0 && value !== latest) write(value);
      latest = value;
    },
  };
}

export function boolWidget(slot: Slot, host: Host): Widget {
  const box = el("input", { type: "checkbox", ariaLabel: slot.path, disabled: !slot.editable });
  const write = (value: Value) => (box.checked = value === true);
  return choiceWidget(slot, host, box, () => box.checked, write);
}

export function enumWidget(slot: Slot, host: Host, names: string[]): Widget {
  const select = el("select", { ariaLabel: slot.path, disabled: !slot.editable });
  function write(value: Value): void {
    const options = [...new Set([...names, asText(value)])].map((name): [string, string] => [name, name]);
    setOptions(select, options);
    select.value = asText(value);
  }
  return choiceWidget(slot, host, select, () => select.value, write);
}

export function referenceWidget(slot: Slot, { feedback }: Host, kind: "class" | "object", base: string): Widget {
  const { scope } = slot;
  let current = "None";
  const onclick = () => scope.pick(kind, base, (value) => void feedback.attempt(() => slot.commit(() => value)));
  const chooser = el("button", { className: "chooser", ariaLabel: slot.path, disabled: !slot.editable, onclick });
  const go = iconButton("go", `Go to ${slot.path}`, () => scope.open(kind, current));
  return {
    element: el("div", "value", chooser, go),
    show(value) {
      current = asText(value);
      setText(chooser, scope.nameOf(current));
      go.hidden = /^(None$|World\.|Transient\.)/.test(current);
    },
  };
}
