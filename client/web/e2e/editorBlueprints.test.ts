import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EditorRig, eventually, startWorkshop } from "./editorRig.js";
import { makeFolder } from "./Programs.js";

test("a Blueprint is created, edited, and followed as its file changes, also through a reload", async (t) => {
  const folder = makeFolder();
  const file = join(folder, "FireTurret.lua");
  const rig = await EditorRig.open(t, await startWorkshop(t, ["--blueprints", folder]));

  await rig.page.getByRole("tab", { name: "Classes" }).click();
  await rig.page.getByRole("option", { name: "ATurret", exact: true }).click();
  await rig.click("New Blueprint");
  await rig.dialog.getByLabel("Name of its file").fill("Fire Turret");
  await rig.click("Create", rig.dialog);
  await rig.dialog.getByRole("alert").getByText("is no name").waitFor();
  await rig.dialog.getByLabel("Name of its file").fill("FireTurret");
  await rig.click("Create", rig.dialog);
  await rig.details.getByText("is written to FireTurret.lua").waitFor();

  await rig.type("Total Damage", "300");
  await eventually(() => Promise.resolve(readFileSync(file, "utf8").includes("TotalDamage = 300")), true);
  assert.match(readFileSync(file, "utf8"), /Blueprint\("ATurret"\)/);

  appendFileSync(file, 'Property("Heat", "int32", { "EditAnywhere", Default = 7 })\n');
  await rig.shows("Heat", "7");

  await rig.server.admin("api/reload", {});
  await rig.server.program.log.match(/(took over)/);
  appendFileSync(file, "Defaults { Heat = 8 }\n");
  await rig.shows("Heat", "8");
  await rig.shows("Total Damage", "300");
  rig.assertNoErrors(/422|503|ERR_/);
});
