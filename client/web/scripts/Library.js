// Builds what package.json exports.

import { build } from "esbuild";
import { rmSync } from "node:fs";

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, format: "esm", target: "es2022", external: ["flatbuffers", "ws"], outdir: "dist" };

rmSync("dist", { recursive: true, force: true });
await build({ ...common, platform: "browser", entryPoints: { browser: "src/Index.ts" } });
await build({
  ...common,
  platform: "node",
  entryPoints: { node: "src/Index.ts", "troupe-types": "src/Types/Main.ts" },
});
