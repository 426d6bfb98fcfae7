import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EditorRig, eventually, startWorkshop } from "./editorRig.js";
import { makeFolder, startServer, startWatcher } from "./Programs.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("an actor is spawned, dragged on the map and destroyed, and its name stays text", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const { page } = editor;
  await editor.click("Spawn");
  await editor.dialog.getByLabel("Name").fill(MARKUP);
  await editor.dialog.getByLabel("X", { exact: true }).fill("-300");
  await editor.dialog.getByLabel("Y", { exact: true }).fill("200");
  await editor.pick("AHeavyTurret");
  await editor.details.getByRole("heading", { name: MARKUP }).waitFor();
  await editor.outliner.getByText(MARKUP).waitFor();
  assert.deepEqual((await editor.actor(MARKUP)).location, { X: -300, Y: 200, Z: 0 });

  await editor.click("Show on the map (F)");
  const map = page.getByRole("img", { name: "Map" });
  await editor.select("Clock");
  await eventually(async () => {
    await map.click();
    return editor.outliner.getByRole("option", { selected: true }).allTextContents();
  }, [`${MARKUP}AHeavyTurret`]);

  const box = await map.boundingBox();
  assert.ok(box);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2 + 100, box.y + box.height / 2, { steps: 3 });
  await page.mouse.up();
  await eventually(async () => Number(await editor.field("Location Y").inputValue()) > 250, true);
  assert.ok(Math.abs((await editor.actor(MARKUP)).location.X + 300) < 10);

  await editor.click("Destroy");
  await editor.dialog.getByText(MARKUP).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await editor.click("Destroy", editor.dialog);
  await editor.outliner.getByText(MARKUP).waitFor({ state: "detached" });
  await assert.rejects(editor.actor(MARKUP), /404/);
  editor.assertNoErrors(/404/);
});

test("the game is paused, stepped and resumed", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  await editor.select("Clock");
  await editor.click("Pause");
  await editor.page.getByText("Paused", { exact: true }).waitFor();
  const ticks = Number((await editor.actor("Clock")).properties.find(({ name }) => name === "Ticks")?.value);
  await editor.click("Step");
  await editor.shows("Ticks", String(ticks + 1));
  await editor.page.getByRole("button", { name: "Step" }).click({ modifiers: ["Shift"] });
  await editor.shows("Ticks", String(ticks + 11));
  await editor.click("Resume");
  await eventually(async () => Number(await editor.field("Ticks").inputValue()) > ticks + 11, true);
  editor.assertNoErrors();
});

test("the level is saved with its edits, to a download and on the server", async (t) => {
  const levels = makeFolder();
  const editor = await EditorRig.open(t, await startWorkshop(t, ["--levels", levels]));
  await editor.select("Turret");
  await editor.type("Total Damage", "321");

  await editor.click("Save level");
  const [download] = await Promise.all([editor.page.waitForEvent("download"), editor.click("Download")]);
  const toml = readFileSync(await download.path(), "utf8");
  assert.equal(download.suggestedFilename(), "Bench.toml");
  assert.match(toml, /TotalDamage = 321/);

  const saveOnServer = async () => {
    await editor.dialog.waitFor({ state: "detached" });
    await editor.click("Save level");
    await editor.dialog.getByLabel("Name", { exact: true }).fill("Copy");
    await editor.click("Save on server");
  };
  await saveOnServer();
  await editor.page.getByText(/Saved 4 actors to .*Copy\.toml/).waitFor();
  assert.equal(readFileSync(join(levels, "Copy.toml"), "utf8"), toml);
  await saveOnServer();
  await editor.dialog.getByRole("alert").getByText("exists").waitFor();
  await editor.dialog.getByLabel("Replace").check();
  await editor.click("Save on server");
  await editor.dialog.waitFor({ state: "detached" });
  editor.assertNoErrors(/409/);
});

test("the network page shows ticks and bandwidth, and explains relevancy", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const { page } = editor;
  startWatcher(t, editor.server, ["--name", MARKUP]);
  const row = (table: string, text: string) =>
    page.getByRole("table", { name: table }).getByRole("row").filter({ hasText: text });
  const flowing = /^[1-9][\d.]* k?B\/s$/;

  await page.getByRole("tab", { name: "Network" }).click();
  await row("Phases", "whole tick")
    .getByText(/^[1-9][\d.]* [µm]s$/)
    .first()
    .waitFor();
  const rows = [
    row("Bandwidth by class", "ATurret"),
    row("Bandwidth by property", "TotalDamage"),
    row("Bandwidth by connection", MARKUP),
  ];
  let damage = 0;
  await eventually(async () => {
    await editor.editElsewhere("Turret", { TotalDamage: ++damage });
    return Promise.all(rows.map((each) => each.getByText(flowing).first().isVisible()));
  }, [true, true, true]);

  const relevancy = page.getByRole("region", { name: "Relevancy" });
  await editor.click("Actor");
  await editor.pick("Turret");
  await relevancy.getByText("Relevant", { exact: true }).waitFor();
  await page.getByRole("tab", { name: "World" }).click();
  await editor.type("Location X", "90000");
  await editor.click("Explain its relevancy");
  await relevancy.getByText("Not relevant").waitFor();
  await relevancy.getByText("beyond its cull distance").waitFor();
  assert.equal(await page.locator("img").count(), 0);
  editor.assertNoErrors();
});

test("of 100,000 actors the page holds only those in view, and reaches the last", async (t) => {
  const server = await startServer(t, ["--game", "crowd", "--set", "CrowdMode.Props=100000"]);
  const editor = await EditorRig.open(t, server);
  const { page, outliner } = editor;
  await page.getByText(/100,001 actors here, 100,000 as density/).waitFor();

  const { actors } = await server.admin<{ actors: { id: string; name: string }[] }>("api/actors?offset=100000");
  const [last] = actors;
  assert.ok(last);
  await page.getByText("100,001 actors", { exact: true }).waitFor();
  await outliner.evaluate((list) => (list.scrollTop = list.scrollHeight));
  await editor.select(last.name);
  assert.ok((await outliner.getByRole("option").count()) < 40);

  await page.getByRole("searchbox", { name: "Search actors" }).fill(last.id);
  await page.getByText("1 matching actor").waitFor();
  await page.getByText("1 actor here").waitFor();
  editor.assertNoErrors();
});
