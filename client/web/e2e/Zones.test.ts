import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import type { ActorPage } from "../pages/editor/Api/Types.js";
import { openPage } from "./Browser.js";
import { eventually } from "./editorRig.js";
import { makeFolder, Output, type Server, startServer } from "./Programs.js";

async function namesOn(server: Server): Promise<string[]> {
  const { players } = await server.admin<{ players: { name: string; connected: boolean }[] }>("api/players");
  return players.filter(({ connected }) => connected).map(({ name }) => name);
}

test("a browser follows its player through a portal, and finds it there after a reload", async (context) => {
  const nats = spawn("nats-server", ["--jetstream", "--store_dir", makeFolder(), "--addr", "127.0.0.1", "--port", "-1"]);
  context.after(() => nats.kill("SIGKILL"));
  const cluster = `nats://${await new Output(nats.stderr, () => "NATS").match(/client connections on (\S+)/)}`;
  const start = (zone: string) =>
    startServer(context, ["--cluster", cluster, "--zone", zone, "--set", "HealthComponent.Max=1000000"]);
  const [yard, marsh] = [await start("Yard"), await start("Marsh")];

  const { page, errors } = await openPage(context, yard.playUrl);
  await page.getByRole("textbox").first().fill("Zoë");
  await page.keyboard.press("Enter");
  await eventually(() => namesOn(yard), ["Zoë"]);
  const find = async (className: string) =>
    (await yard.admin<ActorPage>(`api/actors?class=${className}`)).actors[0] ?? assert.fail(className);
  const [portal, pawn] = [await find("APortal"), await find("AGladiator")];
  await fetch(`${yard.adminUrl}api/actors/${pawn.id}`, {
    method: "PATCH",
    headers: { Authorization: `Bearer ${yard.token}` },
    body: JSON.stringify({ location: [portal.x, portal.y, 0] }),
  });

  await eventually(() => namesOn(marsh), ["Zoë"]);
  await page.getByText("Marsh").first().waitFor();
  assert.deepEqual(await namesOn(yard), []);

  await page.reload();
  await page.getByText("Marsh").first().waitFor();
  assert.deepEqual([await namesOn(yard), await namesOn(marsh), errors], [[], ["Zoë"], []]);
});
