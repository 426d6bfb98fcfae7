// The library alone in a browser, on a page whose timers and frames never come, as in a tab that has long been hidden.

import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";
import type * as Library from "troupe-client";
import { openPage } from "./Browser.js";
import { PATIENCE_MS, startServer } from "./Programs.js";

declare const Troupe: typeof Library;

test("a page without timers joins, calls, and keeps getting updates", { timeout: 2 * PATIENCE_MS }, async (context) => {
  const server = await startServer(context, ["--set", "HealthComponent.Max=1000000"]);
  const { page } = await openPage(context, server.playUrl);
  const { outputFiles } = buildSync({
    entryPoints: ["src/Index.ts"],
    bundle: true,
    globalName: "Troupe",
    write: false,
  });
  await page.evaluate(`(() => {
    const setInterval = () => 0, setTimeout = setInterval, requestAnimationFrame = setInterval;
    ${outputFiles[0]?.text ?? ""}
    globalThis.Troupe = Troupe;
  })()`);

  const stats = await page.evaluate(async () => {
    const client = new Troupe.Client({ url: `ws://${location.host}/ws` });
    const pawn = await client.until(() => client.pawn);
    for (let turn = 1; turn <= 20; turn++) {
      pawn.components.get("Movement")?.call("ServerSetInput", { Facing: { Yaw: turn }, Direction: { X: 0.01 } });
      await client.until(() => pawn.rotation.Yaw === turn);
    }
    await client.until(() => client.stats.mirrorChecks > 0);
    client.leave();
    return client.stats;
  });
  assert.deepEqual([stats.mirrorMismatches, stats.reconnections], [0, 0]);
  assert.ok(stats.updates >= 20);
});
