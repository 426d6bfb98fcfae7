import assert from "node:assert/strict";
import { test } from "node:test";
import { EditorRig, eventually, startWorkshop } from "./editorRig.js";
import { startWatcher } from "./Programs.js";

test("an edit derives DamagePerSecond, and reaches a native client", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const watcher = startWatcher(t, editor.server);
  await watcher.stdout.match(/("DamagePerSecond":200)/);
  await editor.select("Turret");
  await editor.shows("Total Damage", "200");
  await editor.shows("Damage Time In Seconds", "1");
  await editor.shows("Damage Per Second", "200");
  assert.equal(await editor.field("Damage Per Second").isEditable(), false);

  await editor.field("Total Damage").fill("300");
  await editor.page.keyboard.press("Tab");
  await editor.page.keyboard.type("2\n");
  await editor.shows("Damage Per Second", "150");
  await watcher.stdout.match(/("DamagePerSecond":150)/);

  await editor.details.getByRole("group", { name: "Damage" }).getByText("Total Damage").hover();
  await editor.page.getByRole("tooltip").getByText("The damage of one burst.").waitFor();
  editor.assertNoErrors();
});

test("a refused edit shows its reason by the field, and changes nothing", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  await editor.select("Turret");
  for (const [label, text, reason, kept] of [
    ["Damage Time In Seconds", "0", "a burst has to take some time", "1"],
    ["Total Damage", "10001", "10000", "200"],
    ["Total Damage", "lots", '"lots" is not a whole number', "200"],
  ] as const) {
    await editor.type(label, text);
    await editor.refusalOf(label).getByText(reason).waitFor();
    assert.equal(await editor.field(label).inputValue(), text);
    await editor.page.keyboard.press("Escape");
    await editor.shows(label, kept);
    assert.equal(await editor.refusalOf(label).count(), 0);
  }
  await editor.holds("Turret", "TotalDamage", 200);
  await editor.holds("Turret", "DamagePerSecond", 200);
  editor.assertNoErrors(/422/);
});

test("fields follow the game, but not over what is being typed", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  await editor.select("Turret");
  await editor.field("Total Damage").fill("77");
  await editor.editElsewhere("Turret", { TotalDamage: 500 });
  await editor.shows("Damage Per Second", "500");
  assert.equal(await editor.field("Total Damage").inputValue(), "77");
  await editor.page.keyboard.press("Escape");
  await editor.shows("Total Damage", "500");
  editor.assertNoErrors();
});

test("each kind of value can be edited", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const holds = editor.holds.bind(editor, "Sampler");
  await editor.select("Sampler");

  await editor.field("Enabled").uncheck();
  await holds("bEnabled", false);
  await editor.field("Season").selectOption("Winter");
  await holds("Season", "Winter");
  await editor.type("Seed", "18446744073709551615");
  await holds("Seed", "18446744073709551615");
  await editor.field("Chance of rain slider").fill("0.5");
  await holds("Chance", 0.5);
  await editor.type("Welcome", "Wipe your feet");
  await holds("Welcome", { Namespace: "Workshop", Key: "Welcome", Source: "Wipe your feet" });
  await editor.type("Offset Y", "-2.5");
  await holds("Offset", { X: 1, Y: -2.5, Z: 3 });
  await editor.click("Prize");
  await editor.type("Prize Count", "7");
  await holds("Prize", { Item: "None", Count: 7, Wear: 0 });
  await editor.type("Level", "100");
  await eventually(() => editor.field("Full").isChecked(), true);

  const { id } = await editor.actor("Sampler");
  for (const [label, choice, value] of [
    ["Target", "Clock", (await editor.actor("Clock")).id],
    ["Turret Class", "AHeavyTurret", "AHeavyTurret"],
  ] as const) {
    await editor.field(label).click();
    await editor.pick(choice);
    await holds(label.replace(" ", ""), value);
  }
  await editor.field("Watched").click();
  await editor.dialog.getByText("Sampler.Gauge").dblclick();
  await holds("Watched", `${id}.Gauge`);
  await editor.click("Go to Target");
  await editor.details.getByRole("heading", { name: "Clock" }).waitFor();
  editor.assertNoErrors();
});

test("containers grow, shrink and keep quick edits of neighbours", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const holds = editor.holds.bind(editor, "Sampler");
  await editor.select("Sampler");

  // The first edit is held back until the second has been typed.
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await editor.page.route("**/api/actors/*", async (route) => {
    if (route.request().method() === "PATCH") await released;
    await route.continue();
  });
  await editor.click("Dials");
  await editor.type("Dials 0", "10");
  await editor.type("Dials 1", "20");
  release();
  await holds("Dials", [10, 20, 3]);
  await editor.page.unrouteAll({ behavior: "wait" });
  assert.equal(await editor.field("Add to Dials").count(), 0);

  await editor.click("Loot");
  await editor.click("Remove Loot 1");
  await editor.click("Add to Loot");
  await holds("Loot", [
    { Item: "Rope", Count: 2, Wear: 0 },
    { Item: "Tea", Count: 9, Wear: 0 },
    { Item: "None", Count: 1, Wear: 0 },
  ]);

  await editor.click("Add to Prices");
  await editor.field("Prices New key").fill("Jam");
  await editor.click("Add");
  await editor.type("Prices Jam", "5");
  await editor.click("Remove Prices Tea");
  await holds("Prices", [{ Key: "Jam", Value: 5 }]);

  await editor.click("Badges");
  await editor.click("Remove Badges 0");
  await holds("Badges", []);
  await editor.click("Add to Badges");
  await editor.field("Badges New element").fill("Gold");
  await editor.click("Add");
  await holds("Badges", ["Gold"]);
  editor.assertNoErrors();
});

test("functions are called with arguments, and give results or reasons", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  await editor.select("Turret");
  await editor.field("Fire Shots").fill("some");
  await editor.click("Call Fire");
  await editor.details.getByText('"some" is not a whole number').waitFor();
  await editor.type("Fire Shots", "3");
  await editor.click("Call Fire");
  await editor.shows("Fire Result", "600");
  await editor.shows("Shots Fired", "3");

  await editor.select("Sampler");
  await editor.click("Found");
  await editor.field("Stash Found Item").fill("Key");
  await editor.click("Call Stash");
  await editor.shows("Stash Out Count after", "4");
  await editor.click("Loot");
  await editor.click("3");
  await editor.shows("Loot 3 Item", "Key");
  await editor.field("Fill Amount").fill("5");
  await editor.click("Call Fill");
  await editor.shows("Level", "55");
  await editor.click("Call Jam");
  await editor.details.getByRole("alert").getByText("Sampler has jammed").waitFor();
  editor.assertNoErrors(/500/);
});

test("a class's defaults show their own properties, and an edit reaches its actors", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const scopes = () => editor.details.getByRole("group", { name: "Scopes" }).locator(".label").allTextContents();
  await editor.select("Sampler");
  await eventually(scopes, ["By Instance", "Last Edited"]);
  await editor.click("ASampler", editor.details);
  await eventually(scopes, ["By Class", "Of Class"]);
  assert.equal(await editor.field("Of Class").isEditable(), false);

  await editor.page.getByRole("tab", { name: "Classes" }).click();
  await editor.page.getByRole("option", { name: "ATurret", exact: true }).click();
  await editor.type("Total Damage", "40");
  await editor.holds("Turret", "DamagePerSecond", 40);
  editor.assertNoErrors();
});
