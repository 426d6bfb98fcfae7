import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { Connection } from "../src/Connection.js";
import { systemHost } from "../src/SystemHost.js";
import { writeDeclarations } from "../src/Types/Declarations.js";
import { openPage, type Tab } from "./Browser.js";
import { makeFolder, PATIENCE_MS, Program, type Server, startBots, startServer, startWatcher } from "./Programs.js";

const HTML = `<img src=x onerror=alert(1)><b>"Ada" &amp;</b>`;
const VIEWPORT = { width: 1000, height: 600 };

const set = (...defaults: string[]) => defaults.flatMap((each) => ["--set", each]);
/** No monster gives chase, and no round ends. */
const CALM = set("Monster.LeashDistance=0", "Spider.LeashDistance=0", "ArenaMode.RoundSeconds=3600");

/** A line of `troupe-client --watch`. */
interface Sighting {
  readonly event: string;
  readonly id?: string;
  readonly class?: string;
  readonly location?: { readonly X: number; readonly Y: number };
  readonly properties?: Readonly<Record<string, unknown>>;
  readonly components?: { readonly Health?: { readonly properties: { readonly Current?: number } } };
}

function see(watcher: Program, what: string, matches: (sighting: Sighting) => boolean, from = 0): Promise<Sighting> {
  const pick = (line: string) => [JSON.parse(line) as Sighting].find(matches);
  return watcher.stdout.find(what, pick, from);
}

/** The spawn of the first gladiator, or of the first after `known`. */
function seePawn(watcher: Program, known?: Sighting): Promise<Sighting> {
  return see(watcher, "a pawn", (it) => it.event === "spawn" && it.class === "AGladiator" && it.id !== known?.id);
}

async function knock(t: TestContext, server: Server, name: string): Promise<Tab> {
  const tab = await openPage(t, server.playUrl, { viewport: VIEWPORT });
  await tab.page.getByLabel("Your name").fill(name);
  await tab.page.getByRole("button", { name: "Play" }).click();
  return tab;
}

/** Resolves once the player has its pawn. */
const seeHealth = (page: Page) => page.locator(".health").getByText(/^\d+ \/ \d+/).waitFor();
const listPlayers = async (server: Server) =>
  (await server.admin<{ players: { id: string; name: string }[] }>("api/players")).players;

test("a browser joins Arena beside UDP bots, and a native client sees it move", async (t) => {
  // Nobody dies or builds, so only the keys can move the pawn, and nothing new gets in its way.
  const server = await startServer(t, [...CALM, ...set("HealthComponent.Max=1000000", "ActionComponent.Recipes=()")]);
  const watcher = startWatcher(t, server, ["--name", "Watcher"]);
  const watcherPawn = await seePawn(watcher);
  const { page, errors } = await knock(t, server, HTML);
  const { id, location: start } = await seePawn(watcher, watcherPawn);
  await see(watcher, "the name", ({ properties }) => properties?.PlayerNamePrivate === HTML);
  assert.ok(start);
  startBots(t, server, 4);

  const scores = page.getByRole("table", { name: "Scoreboard" });
  await scores.getByText("6 players").waitFor();
  await scores.getByRole("cell", { name: "Bot3" }).waitFor();
  assert.equal(await scores.locator(".own td").nth(1).textContent(), HTML);
  assert.equal(await page.locator("img").count(), 0);
  await page.getByText(/^\d+ ms$/).waitFor();

  await page.keyboard.down("w");
  const north = await see(watcher, "a walk", (each) => each.id === id && (each.location?.X ?? 0) > start.X + 200);
  assert.equal(north.location?.Y, start.Y);
  const sinceWalk = watcher.stdout.lines.length;
  await page.keyboard.up("w");
  await see(watcher, "a stop", (each) => each.id === id && each.properties?.ActorState === "Idle", sinceWalk);

  await page.keyboard.down("a");
  await see(watcher, "a turn", (each) => each.id === id && (each.location?.Y ?? Infinity) < start.Y - 200);
  assert.deepEqual(errors, []);
});

test("a shot goes where the mouse points, and the game's text stays text", async (t) => {
  const server = await startServer(t, [...CALM, ...set("Bullet.Damage=1000")]);
  const watcher = startWatcher(t, server, ["--name", HTML]);
  const victim = await seePawn(watcher);
  const { page, errors } = await knock(t, server, "Hunter");
  const hunter = await seePawn(watcher, victim);
  assert.ok(victim.location && hunter.location);
  await seeHealth(page);

  // A notice fades, so it is caught as it comes.
  const notices = await page.getByRole("log").evaluateHandle((log) => {
    const texts: (string | null)[] = [];
    const onChange = (changes: MutationRecord[]) =>
      texts.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
    new MutationObserver(onChange).observe(log, { childList: true });
    return texts;
  });
  const [right, up] = [victim.location.Y - hunter.location.Y, victim.location.X - hunter.location.X];
  await page.mouse.move(VIEWPORT.width / 2 + right / 5, VIEWPORT.height / 2 - up / 5);
  await page.mouse.down();

  await see(watcher, "a death", (each) => each.id === victim.id && each.components?.Health?.properties.Current === 0);
  await page.mouse.up();
  await page.waitForFunction((texts) => texts.length > 0, notices);
  assert.equal((await notices.jsonValue())[0], `You defeated ${HTML}`);
  assert.deepEqual(errors, []);
});

test("the page goes on through a reload and a travel, and tells of a kick and a lost server", async (t) => {
  const server = await startServer(t, CALM);
  const { page, errors } = await knock(t, server, "Ada");
  await seeHealth(page);
  const [player] = await listPlayers(server);
  assert.ok(player);

  await page.reload();
  await seeHealth(page);
  assert.deepEqual((await listPlayers(server)).map(({ id }) => id), [player.id]);

  await server.admin("api/travel", { level: "Marsh" });
  await page.getByText("Round 2 · Marsh").waitFor();
  await page.locator("#curtain").waitFor({ state: "hidden" });

  await server.admin(`api/players/${player.id}/kick`, { reason: HTML });
  await page.getByRole("heading", { name: "You were kicked" }).waitFor();
  assert.equal(await page.getByRole("alert").locator("p").textContent(), HTML);

  await page.getByRole("button", { name: "Play" }).click();
  await seeHealth(page);
  assert.deepEqual(errors, []);
  await server.program.stop("SIGKILL");
  await page.getByRole("heading", { name: "Reconnecting" }).waitFor();
});

test("the page asks for a ticket if the server does", async (t) => {
  const keys = generateKeyPairSync("ec", { namedCurve: "prime256v1" });
  const [privateKey, publicKey] = [join(makeFolder(), "private.pem"), join(makeFolder(), "public.pem")];
  writeFileSync(privateKey, keys.privateKey.export({ type: "pkcs8", format: "pem" }));
  writeFileSync(publicKey, keys.publicKey.export({ type: "spki", format: "pem" }));
  const ticket = await new Program(t, "troupe-ticket", ["--key", privateKey, "--name", "Grace"]).stdout.match(/(.+)/);
  const server = await startServer(t, ["--auth-public-key", publicKey]);

  const { page, errors } = await knock(t, server, "Ada");
  await page.getByRole("alert").getByText("the server asks for a ticket").waitFor();
  await page.getByLabel("Ticket").fill(ticket);
  await page.keyboard.press("Enter");
  await page.getByRole("cell", { name: "Grace" }).waitFor();

  await server.program.stop();
  await page.getByRole("heading", { name: "The server has closed" }).waitFor();
  assert.deepEqual(errors, []);
});

test("any other game is drawn as a map, with its classes and an actor's properties", async (t) => {
  const server = await startServer(t, ["--game", "crowd", ...set("CrowdMode.Population=4", "CrowdPawn.Speed=0")]);
  const { page, errors } = await knock(t, server, HTML);
  await page.getByRole("list", { name: "Classes" }).getByText("ACrowdPawn").waitFor();

  // The camera glides to the pawn, whose marker is then the only colour at the centre.
  const isMarkerAtCenter = (wanted: boolean) => {
    const canvas = document.querySelector("canvas");
    const pixel = canvas?.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
    return pixel?.slice(0, 3).some((channel) => channel > 200) === wanted;
  };
  await page.waitForFunction(isMarkerAtCenter, true);
  await page.mouse.click(VIEWPORT.width / 2, VIEWPORT.height / 2);
  const name = page.getByRole("complementary", { name: "Actor" }).locator("div", { hasText: "PlayerName" });
  assert.equal(await name.locator("dd").textContent(), `"${HTML}"`);

  await page.mouse.down();
  await page.mouse.move(VIEWPORT.width / 2 - 100, VIEWPORT.height / 2);
  await page.mouse.up();
  await page.waitForFunction(isMarkerAtCenter, false);
  await page.getByRole("button", { name: "Fit" }).click();
  await page.waitForFunction(isMarkerAtCenter, true);
  await page.getByLabel("Show ACrowdPawn").uncheck();
  await page.waitForFunction(isMarkerAtCenter, false);
  assert.deepEqual(errors, []);
});

test("the page's types are those of Arena", async (t) => {
  const server = await startServer(t);
  const url = `${server.playUrl.replace("http", "ws")}ws`;
  const connection = new Connection({ url, timeoutSeconds: PATIENCE_MS / 1000 }, systemHost);
  const { manifest } = await connection.until(() => connection.world.welcome);
  connection.leave();
  const remedy = "run troupe-types again, as docs/arena.md says";
  assert.equal(readFileSync("pages/play/arena/Game.ts", "utf8"), writeDeclarations(manifest), remedy);
});
