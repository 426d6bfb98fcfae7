import type { GameClass } from "./Api/Types.js";

/** The game's classes, in order of name. */
export class ClassTree {
  readonly all: readonly GameClass[];
  private readonly byName: ReadonlyMap<string, GameClass>;

  constructor(classes: GameClass[]) {
    this.all = classes.toSorted((a, b) => a.name.localeCompare(b.name));
    this.byName = new Map(classes.map((each) => [each.name, each]));
  }

  find(name: string): GameClass | undefined {
    return this.byName.get(name);
  }

  isA(name: string, base: string): boolean {
    const parent = this.byName.get(name)?.super;
    return name === base || (!!parent && this.isA(parent, base));
  }

  /** The base and all that derive from it. */
  below(base: string): GameClass[] {
    return this.all.filter(({ name }) => this.isA(name, base));
  }

  childrenOf(parent: string): GameClass[] {
    return this.all.filter((each) => each.super === parent);
  }

  get roots(): GameClass[] {
    return this.all.filter((each) => !this.byName.has(each.super ?? ""));
  }
}
