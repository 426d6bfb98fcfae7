// Drives the `chromium` on PATH, or the browser that $TROUPE_CHROMIUM names.

import { execFileSync } from "node:child_process";
import { after, type TestContext } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { PATIENCE_MS } from "./Programs.js";

/** One for all of a file's tests, since starting it takes longer than most of them. */
let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.TROUPE_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
    timeout: PATIENCE_MS,
  });
}

export interface Tab {
  readonly page: Page;
  /** Uncaught exceptions and the console's errors so far, which include failed requests and breaches of the CSP. */
  readonly errors: readonly string[];
}

/** Opens `url` with storage of its own, until the test ends. */
export async function openPage(test: TestContext, url: string, options: BrowserContextOptions = {}): Promise<Tab> {
  const context = await (await (browser ??= launch())).newContext(options);
  test.after(() => context.close());
  context.setDefaultTimeout(PATIENCE_MS);

  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  await page.goto(url);
  return { page, errors };
}
