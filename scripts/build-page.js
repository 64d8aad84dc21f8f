/**
 * Builds client/ into the folder that the server sends. With `--check` it only says whether that
 * folder is stale, and with `--watch` it builds again after each edit.
 */

import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { bundle as bundleStyles } from "lightningcss";
import { rolldown } from "rolldown";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLIENT = join(ROOT, "client");
const BUILT = join(ROOT, "server/yourturn/web/built");

const OLDEST_BROWSERS = { chrome: 108, firefox: 121, safari: 16 };
/** Scripts that are asked for by their address: by a browser, or by a game package's board. */
const ENTRY = /^(main|device\/retry|kit\/.+|games\/[^/]+\/index)\.js$/;
/** Built apart, since it is a classic script and cannot import what it shares with the page. */
const WORKER = "service-worker.js";
/** With its imports, all that a room's link needs but for the game. They become one script. */
const SHELL = "screens/routes.js";
/** The small parts that boards share. Apart, they would cost a card game another round trip. */
const PIECES = /^kit\/(air|card|choose|felt|hand|places|plates|seats)\.js$/;
const SOURCE_ONLY = /\.(jsx?|ts|md)$/;

const README = `# Generated files

\`npm run build\` writes this folder from \`client/\`. Edit nothing here. It is committed so that
installing the server needs no Node.js. \`LICENSES.txt\` covers the libraries that it holds.
`;

/** @typedef {Map<string, string | Uint8Array>} Files by their path in the built folder */
/** @import { OutputChunk } from "rolldown" */

/** @param {string} file */
const inClient = (file) => relative(CLIENT, file).replaceAll("\\", "/");
/** @param {string} path */
const withoutSuffix = (path) => path.replace(/\.jsx?$/, "");

/** @param {string} folder */
function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !/(^|\/)\.|~$/.test(path) && fs.statSync(join(folder, path)).isFile())
    .sort();
}

/** @param {string[]} entries */
async function buildScripts(entries) {
  const bundle = await rolldown({
    cwd: CLIENT,
    input: Object.fromEntries(entries.map((path) => [withoutSuffix(path), `./${path}`])),
    tsconfig: join(ROOT, "tsconfig.json"),
    preserveEntrySignatures: "allow-extension",
    transform: {
      target: Object.entries(OLDEST_BROWSERS).map((browser) => browser.join("")),
    },
    onLog(level, log, print) {
      const isFault = /UNRESOLVED|MISSING|UNDEFINED/.test(log.code ?? "");
      if (log.code !== "INEFFECTIVE_DYNAMIC_IMPORT") print(isFault ? "error" : level, log);
    },
  });
  const { output } = await bundle.generate({
    minify: true,
    comments: false,
    // Shared chunks lie one folder deep, where kit/assets.js and kit/renderer.js expect to be.
    chunkFileNames: ({ facadeModuleId }) =>
      facadeModuleId ? `${withoutSuffix(inClient(facadeModuleId))}.js` : "shared/[name].js",
    codeSplitting: {
      groups: [
        { name: "shell", test: (id) => inClient(id) === SHELL, priority: 2 },
        { name: "pieces", test: (id) => PIECES.test(inClient(id)), priority: 1 },
        { name: "dice", test: (id) => inClient(id).startsWith("kit/dice/") },
      ],
    },
  });
  await bundle.close();
  return output.filter((file) => file.type === "chunk");
}

/** @param {string} path */
function buildStyle(path) {
  const versions = Object.entries(OLDEST_BROWSERS).map(([name, major]) => [name, major << 16]);
  const targets = Object.fromEntries(versions);
  return bundleStyles({ filename: join(CLIENT, path), minify: true, targets }).code;
}

/**
 * What each script will ask for, so that the HTML can have it all fetched at once: its imports,
 * and what they pass to `loadStyle` and `loadTexts` as a plain string.
 * @param {OutputChunk[]} chunks
 */
function preloadsOf(chunks) {
  const byName = new Map(chunks.map((chunk) => [chunk.fileName, chunk]));
  const needs = chunks.map(({ fileName }) => {
    const scripts = new Set([fileName]);
    for (const name of scripts)
      for (const next of byName.get(name)?.imports ?? []) scripts.add(next);
    const code = [...scripts]
      .flatMap((name) => Object.values(byName.get(name)?.modules ?? {}))
      .map((module) => module.code)
      .join("\n");
    /** @param {string} loader */
    const passedTo = (loader) => {
      const calls = code.matchAll(new RegExp(`\\b${loader}\\("([^"]+)"\\)`, "g"));
      return [...new Set([...calls].map(([, path]) => path))];
    };
    const styles = passedTo("loadStyle");
    return [fileName, { scripts: [...scripts], styles, texts: passedTo("loadTexts") }];
  });
  return `${JSON.stringify(Object.fromEntries(needs.sort()), null, 1)}\n`;
}

/** @param {OutputChunk[]} chunks */
function licencesOf(chunks) {
  const modules = chunks.flatMap(({ moduleIds }) => moduleIds.map(inClient));
  const names = modules.flatMap(
    (path) => path.match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const licences = [...new Set(names)].sort().map((name) => {
    const folder = join(ROOT, "node_modules", name);
    const { version } = JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
    return `${name} ${version}\n\n${fs.readFileSync(join(folder, "LICENSE"), "utf8")}`;
  });
  return licences.join("\n\n");
}

/** @returns {Promise<Files>} */
async function build() {
  const sources = filesIn(CLIENT);
  const entries = sources.filter((path) => ENTRY.test(path));
  const chunks = [...(await buildScripts(entries)), ...(await buildScripts([WORKER]))];
  /** @type {Files} */
  const files = new Map(chunks.map(({ fileName, code }) => [fileName, code]));
  for (const path of sources.filter((path) => !SOURCE_ONLY.test(path))) {
    files.set(path, path.endsWith(".css") ? buildStyle(path) : fs.readFileSync(join(CLIENT, path)));
  }
  files.set("preloads.json", preloadsOf(chunks));
  files.set("LICENSES.txt", licencesOf(chunks));
  return files.set("README.md", README);
}

/**
 * The paths in the built folder that are missing, different or left over.
 * @param {Files} files
 */
function staleAmong(files) {
  const present = new Set(fs.existsSync(BUILT) ? filesIn(BUILT) : []);
  return [...new Set([...files.keys(), ...present])].filter((path) => {
    const wanted = files.get(path);
    if (wanted === undefined || !present.has(path)) return true;
    return !fs.readFileSync(join(BUILT, path)).equals(Buffer.from(wanted));
  });
}

async function write() {
  const files = await build();
  const stale = staleAmong(files);
  for (const path of stale) {
    const [file, content] = [join(BUILT, path), files.get(path)];
    fs.mkdirSync(dirname(file), { recursive: true });
    if (content === undefined) fs.rmSync(file);
    else fs.writeFileSync(file, content);
  }
  console.log(`Built the page. Files changed: ${stale.length}`);
}

async function check() {
  const stale = staleAmong(await build());
  if (!stale.length) return;
  console.error(`The built page is stale: run npm run build.\n  ${stale.join("\n  ")}`);
  process.exitCode = 1;
}

function watch() {
  let building = Promise.resolve();
  let queued = false;
  const rebuild = () => {
    if (queued) return;
    queued = true;
    building = building.then(() => {
      queued = false;
      return write().catch((error) => console.error(error.message, error.fileName ?? ""));
    });
  };
  fs.watch(CLIENT, { recursive: true }, rebuild);
  rebuild();
}

const { values } = parseArgs({
  options: { check: { type: "boolean" }, watch: { type: "boolean" } },
});
await (values.check ? check : values.watch ? watch : write)();
