// The editor on the workshop game of tests/Editor/Workshop, and what its tests do with it.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "playwright-core";
import type { ActorDetails, ActorPage, Members, Value } from "../pages/editor/Api/Types.js";
import { openPage } from "./Browser.js";
import { PATIENCE_MS, type Server, startServer } from "./Programs.js";

/** Asks until the answer is the expected one. If it never is, the failure shows the last. */
export async function eventually<T>(ask: () => Promise<T>, expected: T): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  let answer = await ask();
  while (!isDeepStrictEqual(answer, expected) && performance.now() < deadline) {
    await setTimeout(25);
    answer = await ask();
  }
  assert.deepEqual(answer, expected);
}

export function startWorkshop(test: TestContext, flags: string[] = []): Promise<Server> {
  return startServer(test, flags, "workshop-server");
}

export class EditorRig {
  private constructor(
    readonly server: Server,
    readonly page: Page,
    private readonly errors: readonly string[],
  ) {}

  static async open(test: TestContext, server: Server, fragment = `#token=${server.token}`): Promise<EditorRig> {
    const viewport = { width: 1200, height: 800 };
    const { page, errors } = await openPage(test, `${server.adminUrl}editor/${fragment}`, { viewport });
    return new EditorRig(server, page, errors);
  }

  get details(): Locator {
    return this.page.getByRole("complementary", { name: "Details" });
  }

  get outliner(): Locator {
    return this.page.getByRole("listbox", { name: "Actors" });
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  field(label: string): Locator {
    return this.details.getByLabel(label, { exact: true });
  }

  /** The reason for a refusal, in the same row as the field. */
  refusalOf(label: string): Locator {
    return this.field(label).locator("xpath=ancestor::*[contains(@class, 'row')][1]").getByRole("alert");
  }

  click(name: string, within: Locator | Page = this.page): Promise<void> {
    return within.getByRole("button", { name, exact: true }).click();
  }

  async select(name: string): Promise<void> {
    await this.outliner.getByText(name, { exact: true }).click();
    await this.details.getByRole("heading", { name, exact: true }).waitFor();
  }

  async type(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  shows(label: string, text: string): Promise<void> {
    return eventually(() => this.field(label).inputValue(), text);
  }

  /** In the dialog that is open. */
  async pick(name: string): Promise<void> {
    await this.dialog.getByRole("searchbox").fill(name);
    await this.dialog.getByRole("option").getByText(name, { exact: true }).dblclick();
    await this.dialog.waitFor({ state: "detached" });
  }

  /** Asks the server, and not the page. */
  async actor(name: string): Promise<ActorDetails> {
    const { actors } = await this.server.admin<ActorPage>("api/actors");
    return this.server.admin(`api/actors/${actors.find((actor) => actor.name === name)?.id ?? "missing"}`);
  }

  /** As another user would, behind the page's back. */
  async editElsewhere(actor: string, properties: Members): Promise<void> {
    const response = await fetch(`${this.server.adminUrl}api/actors/${(await this.actor(actor)).id}`, {
      method: "PATCH",
      headers: { Authorization: `Bearer ${this.server.token}` },
      body: JSON.stringify({ properties }),
    });
    assert.ok(response.ok, await response.text());
  }

  holds(actor: string, property: string, expected: Value): Promise<void> {
    const ask = async () => (await this.actor(actor)).properties.find(({ name }) => name === property)?.value;
    return eventually(ask, expected);
  }

  /** The browser logs each request that fails, so a test names the failures that it has caused. */
  assertNoErrors(caused?: RegExp): void {
    const isCaused = (error: string) => error.startsWith("Failed to load resource") && caused?.test(error);
    const unexpected = this.errors.filter((error) => !isCaused(error));
    assert.deepEqual(unexpected, []);
  }
}
