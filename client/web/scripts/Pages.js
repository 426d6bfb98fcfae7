// Builds pages/NAME into server/Pages/built/NAME, which the server embeds. With --check it only compares the two.

import { build } from "esbuild";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

const BUILT = "../../server/Pages/built";
const CREDIT =
  "/*! Includes FlatBuffers, copyright Google Inc., under https://www.apache.org/licenses/LICENSE-2.0 */\n";

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    lineLimit: 500,
    target: "es2022",
    metafile: true,
    write: false,
  });
  const hasFlatBuffers = Object.keys(metafile.inputs).some((input) => input.includes("node_modules/flatbuffers/"));
  return (hasFlatBuffers ? CREDIT : "") + outputFiles.map((file) => file.text).join("");
}

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const pages = readdirSync("pages").filter((name) => existsSync(`pages/${name}/index.html`));

for (const name of positionals.length > 0 ? positionals : pages) {
  if (!pages.includes(name)) {
    console.error(`there is no page "${name}": the pages are ${pages.join(" and ")}`);
    process.exit(2);
  }
  const files = {
    "index.html": readFileSync(`pages/${name}/index.html`, "utf8"),
    "page.js": await bundle(`pages/${name}/Main.ts`),
    "page.css": await bundle(`pages/${name}/page.css`),
  };
  for (const [file, text] of Object.entries(files)) {
    const path = `${BUILT}/${name}/${file}`;
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    if (values.check) {
      console.error(`server/Pages/built/${name}/${file} does not match its source: run ./dev pages, and commit it`);
      process.exitCode = 1;
    } else {
      mkdirSync(`${BUILT}/${name}`, { recursive: true });
      writeFileSync(path, text);
    }
  }
}
