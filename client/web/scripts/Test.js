// Runs the given test files, or all of test/ and e2e/. Debian's Node reads no TypeScript, so each is bundled first.
// Tests run in the package's folder, and find the programs in $TROUPE_BIN.

import { build } from "esbuild";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { relative, resolve } from "node:path";

const named = process.argv.slice(2).map((file) => relative(".", file));
const all = () =>
  ["test", "e2e"].flatMap((folder) =>
    readdirSync(folder).flatMap((file) => (file.endsWith(".test.ts") ? [`${folder}/${file}`] : [])),
  );
const files = named.length > 0 ? named : all();

await build({
  entryPoints: files,
  bundle: true,
  platform: "node",
  format: "esm",
  external: ["esbuild", "flatbuffers", "playwright-core", "typescript", "ws"],
  sourcemap: true,
  outbase: ".",
  outdir: "build",
});

const bundles = files.map((file) => `build/${file.replace(/\.ts$/, ".js")}`);
const flags = ["--enable-source-maps", "--test", "--test-reporter=spec"];
const { status } = spawnSync(process.execPath, [...flags, ...bundles], {
  stdio: "inherit",
  env: { ...process.env, TROUPE_BIN: resolve(process.env.TROUPE_BIN ?? "../../build/release/bin") },
});
process.exit(status ?? 1);
