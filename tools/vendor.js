// Bundles the studio's libraries, and writes down the version and licence of each package that went in.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const FOLDER = "server/web/studio/vendor";

const { metafile } = await build({
  entryPoints: { libraries: "tools/studio-libraries.js" },
  outdir: FOLDER,
  bundle: true,
  minify: true,
  format: "esm",
  legalComments: "none",
  metafile: true,
  define: { "process.env.NODE_ENV": '"production"' },
});

/** @param {string} folder */
async function notice(folder) {
  const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const file = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
  const text = file ? await readFile(`${folder}/${file}`, "utf8") : "";
  return `== ${name} ${version} (${license})\n\n${text.trim()}\n`;
}

const used = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const folders = new Set(used.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = await Promise.all([...folders].sort().map(notice));
await writeFile(`${FOLDER}/licences.txt`, notices.join("\n"));
