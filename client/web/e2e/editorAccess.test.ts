import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { EditorRig, eventually, startWorkshop } from "./editorRig.js";

test("without the right token the page shows only its prompt", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t), "#token=wrong");
  const { page } = editor;
  await page.getByText("The server refused that token.").waitFor();
  assert.equal(new URL(page.url()).hash, "");
  assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /Turret|Bench/);

  await page.getByLabel("Admin token").fill(editor.server.token);
  await editor.click("Connect");
  await editor.select("Turret");
  await page.reload();
  await editor.select("Turret");
  editor.assertNoErrors(/401/);
});

test("the page outlasts its server, and says that an actor has gone", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  await editor.select("Turret");
  await editor.server.program.stop("SIGKILL");
  await editor.page.getByText("Server away").waitFor();
  await editor.type("Total Damage", "300");
  await editor.refusalOf("Total Damage").getByText("did not answer").waitFor();

  await startWorkshop(t, ["--admin", new URL(editor.server.adminUrl).host]);
  await editor.page.getByText("Running").waitFor();
  await editor.details.getByText("This actor has gone").waitFor();
  assert.equal(await editor.field("Total Damage").isDisabled(), true);
  await editor.select("Clock");
  editor.assertNoErrors(/net::ERR_|404|503/);
});

// Nothing here may use `route`: Playwright would then answer preflights itself, and allow every origin.
test("a page of another origin can neither read nor change anything", async (t) => {
  const editor = await EditorRig.open(t, await startWorkshop(t));
  const { adminUrl, token } = editor.server;
  await editor.select("Turret");

  const elsewhere = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Elsewhere"));
  await once(elsewhere.listen(0, "127.0.0.1"), "listening");
  t.after(() => elsewhere.close().closeAllConnections());
  const other = await editor.page.context().newPage();
  await other.goto(`http://127.0.0.1:${(elsewhere.address() as AddressInfo).port}/`);

  const countUnauthorized = async () => {
    const metrics = await (await fetch(`${adminUrl}metrics`)).text();
    return Number(/^troupe_admin_unauthorized_total (\d+)/m.exec(metrics)?.[1]);
  };
  const unauthorized = await countUnauthorized();
  const { id } = await editor.actor("Turret");

  const outcomes = await other.evaluate(
    async ({ api, id, token }) => {
      const headers = { Authorization: `Bearer ${token}` };
      const blindPost = { method: "POST", mode: "no-cors", credentials: "include" } as const;
      const requests: [string, RequestInit][] = [
        ["actors", { credentials: "include" }],
        ["actors", { headers }],
        [`actors/${id}`, { method: "PATCH", headers, body: '{"properties": {"TotalDamage": 1}}' }],
        [`actors/${id}`, { method: "DELETE", headers }],
        ["pause", { ...blindPost, body: '{"paused": true}' }],
        [`actors/${id}/call`, { ...blindPost, headers, body: '{"function": "Fire", "arguments": {"Shots": 1}}' }],
      ];
      const answers = await Promise.allSettled(
        requests.map(async ([route, init]) => (await fetch(api + route, init)).text()),
      );
      return answers.map((answer) => (answer.status === "fulfilled" ? answer.value : "blocked"));
    },
    { api: `${adminUrl}api/`, id, token },
  );
  assert.deepEqual(outcomes.slice(0, 4), ["blocked", "blocked", "blocked", "blocked"]);
  assert.ok(outcomes.every((outcome) => outcome === "blocked" || outcome === ""));
  // The requests that need no preflight did arrive, so it is the server that turned them away.
  await eventually(async () => (await countUnauthorized()) >= unauthorized + 3, true);

  const refusal = other.waitForEvent("console", (message) => message.text().includes("frame-ancestors"));
  await other.setContent(`<iframe src="${adminUrl}editor/#token=${token}"></iframe>`);
  await refusal;

  await editor.holds("Turret", "TotalDamage", 200);
  await editor.holds("Turret", "ShotsFired", 0);
  assert.equal((await editor.server.admin<{ paused: boolean }>("api/status")).paused, false);
  editor.assertNoErrors();
});
