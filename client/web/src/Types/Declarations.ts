// Writes a manifest as TypeScript. Its names come from a server, so none gets into the text unquoted or unchecked.

import type { Class, Manifest, Member, Type } from "../Protocol/Manifest.js";
import { isKeyedMap, isText } from "../Protocol/Values.js";
import { Direction, Kind, Role } from "../Protocol/Wire.js";

const HEADER = `// Written by troupe-types from a server's manifest. Use it as \`new Client<Game>(…)\`.
/* eslint-disable */

/** An RPC's argument, in which the members of structs may be left out. */
export type Input<T> = T extends readonly (infer Element)[]
  ? readonly Input<Element>[]
  : T extends object
    ? { readonly [Member in keyof T]?: Input<T[Member]> }
    : T extends bigint
      ? bigint | number
      : T;
`;

/** Every reserved word of TypeScript begins in lower case. */
function isIdentifier(name: string): boolean {
  return /^[A-Z]\w*$/.test(name);
}

function quote(name: string): string {
  return JSON.stringify(name).replace(/[\u2028\u2029]/g, " ");
}

function entry(name: string, type: string, isOptional = false): string {
  return `readonly ${/^[A-Za-z_]\w*$/.test(name) ? name : quote(name)}${isOptional ? "?" : ""}: ${type};`;
}

function block(lines: readonly string[]): string {
  return lines.length === 0 ? "{}" : `{\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;
}

class Writer {
  /** What each name stands for. */
  readonly #declared = new Map<string, string>();
  readonly #written = new Map<Type, string>();

  write({ classes }: Manifest): string {
    const withRole = (role: Role) =>
      block(classes.flatMap((type) => (type.role === role ? [entry(type.name, this.#declareClass(type))] : [])));
    const calls = classes
      .flatMap(({ rpcs }) => rpcs.filter(({ direction }) => direction !== Direction.Server))
      .map(({ name, parameters }) =>
        block([entry("name", quote(name)), entry("arguments", this.#struct(parameters.members))]),
      );
    const game = block([
      entry("actors", withRole(Role.Actor)),
      entry("components", withRole(Role.Component)),
      entry("call", [...new Set(calls)].join(" | ") || "never"),
    ]);
    const declarations = [...this.#declared, ["Game", game] as const].map(
      ([name, body]) => `export type ${name} = ${body};\n`,
    );
    return [HEADER, ...declarations].join("\n");
  }

  /** Types that differ only in their steps share a name. Others that have the same name get a number. */
  #declare(wanted: string, body: string): string {
    const stem = isIdentifier(wanted) ? wanted : `T${wanted.replace(/\W/g, "_")}`;
    let name = stem;
    for (let count = 2; ["Game", "Input"].includes(name) || (this.#declared.get(name) ?? body) !== body; count++) {
      name = `${stem}_${count}`;
    }
    this.#declared.set(name, body);
    return name;
  }

  #declareClass({ name, listed, rpcs }: Class): string {
    const calls = rpcs
      .filter(({ direction }) => direction === Direction.Server)
      .map((rpc) => entry(rpc.name, this.#tuple(rpc.parameters.members)));
    return this.#declare(name, block([entry("properties", this.#struct(listed)), entry("calls", block(calls))]));
  }

  #struct(members: readonly Member[]): string {
    return block(members.map(({ name, type, isConditional }) => entry(name, this.#type(type), isConditional)));
  }

  #tuple(members: readonly Member[]): string {
    const parameters = members.map(({ name, type }, index) => {
      const isPlain =
        !type.element && type.kind !== Kind.Struct && type.kind !== Kind.Int64 && type.kind !== Kind.UInt64;
      const label = isIdentifier(name) || /^b[A-Z]\w*$/.test(name) ? name : `argument${index + 1}`;
      return `${label}: ${isPlain ? this.#type(type) : `Input<${this.#type(type)}>`}`;
    });
    return `[${parameters.join(", ")}]`;
  }

  #type(type: Type): string {
    const text = this.#written.get(type) ?? this.#spell(type);
    this.#written.set(type, text);
    return text;
  }

  #spell(type: Type): string {
    const value = type.element?.members[1];
    if (value && isKeyedMap(type)) return `{ readonly [key: string]: ${this.#type(value.type)} }`;
    if (type.element) {
      const element = this.#type(type.element);
      return `readonly ${/^\w+$/.test(element) ? element : `(${element})`}[]`;
    }
    switch (type.kind) {
      case Kind.Bool:
        return "boolean";
      case Kind.String:
      case Kind.Name:
        return "string";
      case Kind.Class:
        return "string | null";
      case Kind.Object_:
        return type.isComponent ? "{ readonly actor: string; readonly component: string } | null" : "string | null";
      case Kind.Struct:
        return isText(type) ? "string" : this.#declare(type.name || "Pair", this.#struct(type.members));
      default: {
        const number = type.kind === Kind.Int64 || type.kind === Kind.UInt64 ? "bigint" : "number";
        const names = [...type.enumerators.keys()].map(quote);
        return names.length > 0 ? this.#declare(type.name, [...names, number].join(" | ")) : number;
      }
    }
  }
}

export function writeDeclarations(manifest: Manifest): string {
  return new Writer().write(manifest);
}
