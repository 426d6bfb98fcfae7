// Uses the package as a game's project does: built, under node_modules, with the compiler's strictest module rules.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { before, test } from "node:test";
import { buildSync } from "esbuild";
import ts from "typescript";
import { makeFolder, startServer } from "../e2e/Programs.js";
import { readManifest } from "../src/Protocol/ManifestReader.js";
import { resolveTuning } from "../src/Settings.js";
import { writeDeclarations } from "../src/Types/Declarations.js";
import { MANIFEST } from "./FakeServer.js";
import { VECTORS } from "./Playback.js";

const project = makeFolder();

function runTypes(...flags: string[]) {
  return spawnSync(process.execPath, ["dist/troupe-types.js", ...flags], { encoding: "utf8" });
}

function compile(name: string, text: string): string[] {
  writeFileSync(`${project}/${name}`, text);
  const options = {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2022.d.ts"],
    types: [],
    skipDefaultLibCheck: true,
  };
  const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([`${project}/${name}`], options));
  return diagnostics.map(({ file, start = 0, messageText }) => {
    const line = file?.text.slice(start).split("\n")[0] ?? "";
    return `${line}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  });
}

before(() => {
  execFileSync("npm", ["run", "--silent", "build"]);
  mkdirSync(`${project}/node_modules`);
  symlinkSync(resolve("."), `${project}/node_modules/troupe-client`);
  writeFileSync(`${project}/package.json`, '{"type": "module"}');
});

test("a game's types let right code compile, and no wrong code", () => {
  assert.equal(runTypes(`${VECTORS}/Session.rec`, "--out", `${project}/Game.ts`).status, 0);
  const errors = compile(
    "Main.ts",
    `import { Client, type Mirror } from "troupe-client";
    import type { EMood, FParcel, Game } from "./Game.js";

    const client = new Client<Game>({ url: "ws://server" });
    const draw = (mirror: Mirror<Game>) => mirror.displayLocation.X;
    for (const cargo of client.all("ACargo")) {
      const { All, List, Map } = cargo.properties;
      const values: [bigint, number, boolean, EMood, string, string | null, readonly number[], string | undefined] =
        [All.Int64, All.Transform.Translation.X, All.bFlag, All.Mood, All.Text, All.Class, List, Map["1"]?.Item];
      draw(cargo);
      cargo.call("ServerLoad", { Int64: 1, Mood: "Grim", Vector: { X: 1 }, Tiles: [{ Key: { X: 1 }, Value: ["Calm"] }] });
      cargo.call("ServerLoad", All);
      // @ts-expect-error: no such property
      cargo.properties.Gold;
      // @ts-expect-error: mirrors are read-only
      List.push(1);
      // @ts-expect-error: no such enumerator
      cargo.call("ServerLoad", { Mood: "Sad" });
      // @ts-expect-error: the server calls that one
      cargo.call("ClientLoad", {}, "Calm", []);
    }
    // @ts-expect-error: no such class
    client.all("ADragon");
    // @ts-expect-error: it may never have been shown
    const secret: string = client.pawn!.as("AConditions")!.properties.OwnerOnly;
    client.pawn?.components.get("Satchel")?.as("USatchel")?.call("ServerShake", 3);
    client.on("call", (mirror, call) => {
      if (call.name === "ClientDeliver") {
        const parcel: FParcel = call.arguments.Delivered;
        mirror.as("ACourier")?.call("ServerSend", parcel, "thanks");
        // @ts-expect-error: that is another call's
        call.arguments.Tale;
      }
    });
    new Client({ url: "ws://server" }).all("AAnything")[0]?.call("ServerAnything", 1, "two");`,
  );
  assert.deepEqual(errors, []);
});

test("a running server gives the types of the manual's example", async (context) => {
  const url = `${(await startServer(context)).playUrl.replace("http", "ws")}ws`;
  const { stdout, stderr } = runTypes(url);
  assert.equal(stderr, "");
  writeFileSync(`${project}/Arena.ts`, stdout);
  const example = /^import type \{ Game[^`]+/m.exec(readFileSync("../../docs/web-client.md", "utf8"))?.[0];
  assert.deepEqual(compile("Manual.ts", `import { Client } from "troupe-client";\n${example ?? "missing"}`), []);
});

test("names that are no identifiers, or that collide, stay names", () => {
  const manifest = readManifest(MANIFEST, resolveTuning({}));
  const names = ["Game", "string", 'A"; process.exit(); //', "A\nB", "Ns::AThing", "FVector", "", "__proto__"];
  manifest.classes.forEach((type, index) => {
    const name = `${names[index] ?? "*/ "}${index < names.length ? "" : index}`;
    for (const named of [type, type.listed.at(-1), type.rpcs[0], type.rpcs[0]?.parameters.members[0]]) {
      Object.assign(named ?? {}, { name });
    }
  });
  const text = writeDeclarations(manifest);
  assert.deepEqual(compile("Odd.ts", text), []);
  assert.ok(ts.createSourceFile("Odd.ts", text, ts.ScriptTarget.ES2022).statements.every(ts.isTypeAliasDeclaration));
});

test("the command says what is wrong", () => {
  const lastWords = (...flags: string[]) => {
    const { status, stderr } = runTypes(...flags);
    return `${status ?? ""} ${stderr.trim().split("\n").at(-1) ?? ""}`;
  };
  assert.equal(lastWords(), "2 troupe-types: exactly one SOURCE is needed");
  assert.equal(lastWords("package.json"), "1 troupe-types: package.json: it is no recording, or is damaged at byte 0");
  assert.match(lastWords("missing.rec"), /^1 troupe-types: missing.rec: ENOENT/);
});

test("Node imports the built package, and a browser's build needs nothing of Node", () => {
  const { outputFiles } = buildSync({
    stdin: { contents: 'export * from "troupe-client"', resolveDir: project },
    bundle: true,
    write: false,
  });
  assert.match(outputFiles[0]?.text ?? "", /new WebSocket\(url\)/);

  const code = 'import * as all from "troupe-client"; console.log(Object.keys(all).join())';
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: project, encoding: "utf8" }),
    "Client\n",
  );
});
