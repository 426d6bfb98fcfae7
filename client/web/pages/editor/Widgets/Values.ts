import type { Field, Members, Value, ValueType } from "../Api/Types.js";
import type { Scope } from "./Widget.js";

export function asMembers(value: Value | undefined): Members {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}

export function asList(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: Value | undefined): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

export function clamp(number: number, { min = -Infinity, max = Infinity }: Partial<Field>): number {
  return Math.min(Math.max(number, min), max);
}

/** What a new element or an argument starts as. */
export function zeroOf(field: Partial<Field> & { type: ValueType }, scope: Scope): Value {
  const { type } = field;
  switch (type.kind) {
    case "bool":
      return false;
    case "integer":
    case "float":
      return clamp(0, field);
    case "string":
      return "";
    case "enum":
      return type.values[0] ?? 0;
    case "class":
    case "object":
      return "None";
    case "struct": {
      const members = scope.membersOf(type.name).filter((member) => member.editable);
      return Object.fromEntries(members.map((member) => [member.name, zeroOf(member, scope)]));
    }
    default:
      return [];
  }
}

/** Does to a value that is held here, such as an argument, what the server does with a patch. */
export function applyPatch(type: ValueType, old: Value | undefined, patch: Value, scope: Scope): Value {
  const merge = (fields: { name: string; type: ValueType }[], base: Value | undefined, changes: Value) =>
    Object.fromEntries(
      fields.map((field) => {
        const [before, change] = [asMembers(base)[field.name] ?? zeroOf(field, scope), asMembers(changes)[field.name]];
        return [field.name, change === undefined ? before : applyPatch(field.type, before, change, scope)];
      }),
    );
  const source = (element: Value) => asList(old)[Number(asMembers(element).$from)];

  switch (type.kind) {
    case "struct": {
      const members = scope.membersOf(type.name).filter((member) => member.editable);
      return merge(members, old, patch);
    }
    case "array":
    case "set":
      return asList(patch).map((element) => applyPatch(type.element, source(element), element, scope));
    case "map": {
      const pair = [
        { name: "Key", type: type.key },
        { name: "Value", type: type.value },
      ];
      return asList(patch).map((element) => merge(pair, source(element), element));
    }
    default:
      return patch;
  }
}

/** Whether what came back is not what was sent. A member that could not be sent counts as zero. */
export function differs(received: Value, sent: Value | undefined): boolean {
  if (Array.isArray(received)) {
    const elements = asList(sent);
    return received.length !== elements.length || received.some((each, index) => differs(each, elements[index]));
  }
  if (typeof received === "object" && received !== null) {
    return Object.entries(received).some(([name, each]) => differs(each, asMembers(sent)[name]));
  }
  return sent === undefined ? Boolean(received) : asText(received) !== asText(sent);
}

/** A value on one line, for a row that is folded and for a map's key. */
export function summarise(type: ValueType, value: Value | undefined, scope: Scope): string {
  switch (type.kind) {
    case "float":
      return formatFloat(value ?? 0);
    case "string":
      return asText(asMembers(value).Source ?? value);
    case "object":
      return scope.nameOf(asText(value));
    case "struct":
      return scope
        .membersOf(type.name)
        .map((member) => {
          const text = summarise(member.type, asMembers(value)[member.name], scope);
          return member.type.kind === "struct" ? `(${text})` : text;
        })
        .filter((text) => text !== "")
        .join(", ");
    case "array":
    case "set":
    case "map":
      return `[${asList(value).length}]`;
    default:
      return asText(value);
  }
}

/** Six figures, or as many as reach to the hundredths. */
export function formatFloat(value: Value): string {
  if (typeof value !== "number") return asText(value);
  return String(Number(Math.abs(value) >= 1000 ? value.toFixed(2) : value.toPrecision(6)));
}
