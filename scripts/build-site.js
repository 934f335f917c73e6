/**
 * `node scripts/build-site.js MODULES SITE` bundles the page and the WebAssembly in MODULES into the folder SITE.
 *
 * The files of a version have their hashes in their names, so no cache can mix two versions.
 */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const WEB = fileURLToPath(new URL("../web/", import.meta.url));
const [MODULES, SITE] = process.argv.slice(2).map((path) => resolve(path));

/** What the home page asks for. */
const FIRST_QUESTIONS = ["/session", "/settings", "/games", "/own-games"];
/** The site has its own of these modules. */
const REPLACED = ["transport.js", "later.js"];
const LATE_STYLES = /await loadStyles\(new URL\("(.+?)", import\.meta\.url\)\);/g;
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'";

/** @type {Record<string, string>} each file's hash, as `fetch` takes it */
const files = {};

/**
 * Adds a file to the site, and gives its name there.
 * @param {string} path
 * @param {string | Uint8Array} [contents]
 */
function publish(path, contents = readFileSync(path)) {
  const hash = createHash("sha256").update(contents).digest();
  const name = `${parse(path).name}-${hash.toString("hex", 0, 5)}${parse(path).ext}`;
  writeFileSync(join(SITE, name), contents);
  files[name] = `sha256-${hash.toString("base64")}`;
  return name;
}

/**
 * The texts that esbuild makes, by extension.
 * @param {import("esbuild").BuildOptions} options
 * @param {Record<string, unknown>} constants
 * @returns {Promise<Record<string, string>>}
 */
async function bundle(options, constants) {
  const { outputFiles } = await build({
    bundle: true,
    minify: true,
    target: ["safari16.4", "chrome111", "firefox121"],
    outdir: SITE,
    write: false,
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    ...options,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [parse(path).ext.slice(1), text]));
}

/** @param {"table" | "solver"} name */
async function publishWorker(name) {
  // A host that saw ".xz" might name it as an encoding, which browsers lack.
  const MODULE = publish(`${name}.bin`, readFileSync(join(MODULES, `${name}_bg.wasm.xz`)));
  const alias = { [`patience:${name}`]: join(MODULES, `${name}.js`) };
  const { js } = await bundle({ entryPoints: [join(WEB, `site/workers/${name}.js`)], alias }, { MODULE });
  return publish(`${name}.js`, js);
}

/** Has the engine itself answer, from an empty database. */
async function publishFirstAnswers() {
  const { initSync, Engine } = await import(pathToFileURL(join(MODULES, "table.js")).href);
  initSync({ module: readFileSync(join(MODULES, "table_bg.wasm")) });
  const engine = new Engine("");
  engine.openEmpty();
  const answers = FIRST_QUESTIONS.map((question) => {
    const { status, body } = engine.ask("GET", question, new Uint8Array(), false);
    if (status !== 200) throw new Error(`${question} gave ${Buffer.from(body)}`);
    return [question, publish(`${question.match(/[\w-]+/)}.json`, body)];
  });
  return Object.fromEntries(answers);
}

/** @type {import("esbuild").Plugin} */
const asSite = {
  name: "site",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\.js$/ }, ({ path, resolveDir }) => {
      const isReplaced = REPLACED.some((name) => resolve(resolveDir, path) === join(WEB, name));
      return isReplaced ? { path: join(WEB, "site", basename(path)) } : null;
    });
    onLoad({ filter: /\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(LATE_STYLES, 'import "./$1";'),
    }));
    onResolve({ filter: /\.svg$/ }, ({ path, resolveDir }) => ({
      path: publish(join(path.startsWith("/") ? WEB : resolveDir, path)),
      external: true,
    }));
  },
};

/**
 * The server's index, with its styles and modules as one file each.
 * @param {unknown} BUILT
 */
async function publishPage(BUILT) {
  const index = readFileSync(join(WEB, "index.html"), "utf8");
  const sheets = [...index.matchAll(/rel="stylesheet" href="\/?(.+?)"/g)].map(([, path]) => `import "./${path}";`);
  const stdin = { contents: `${sheets.join("")} export * from "./site/main.js";`, resolveDir: WEB };
  const { js, css } = await bundle({ stdin, format: "esm", plugins: [asSite] }, { BUILT });

  const icons = readdirSync(join(WEB, "site")).filter((name) => name.endsWith(".png"));
  const published = Object.fromEntries(icons.map((name) => [name, publish(join(WEB, "site", name))]));
  const manifest = JSON.parse(readFileSync(join(WEB, "site/manifest.json"), "utf8"));
  for (const icon of manifest.icons) icon.src = published[icon.src];
  // A browser knows an installed site by its manifest's address, and the page names its own icon.
  keepName("manifest.json", JSON.stringify(manifest));
  keepName("favicon.svg", readFileSync(join(WEB, "favicon.svg")));

  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<link rel="icon" href="favicon.svg">',
    `<link rel="apple-touch-icon" href="${published["icon-192.png"]}">`,
    '<link rel="manifest" href="manifest.json">',
    `<link rel="stylesheet" href="${publish("page.css", css)}">`,
    `<script type="module" src="${publish("page.js", js)}"></script>`,
  ];
  return index.replace(/^ *<(link|script|\/?template|!--).*\n/gm, "").replace("</head>", `  ${head.join("\n    ")}\n  </head>`);
}

/**
 * Adds a file that any version may use.
 * @param {string} name
 * @param {string | Uint8Array} contents
 */
function keepName(name, contents) {
  writeFileSync(join(SITE, name), contents);
  files[name] = "";
}

rmSync(SITE, { recursive: true, force: true });
mkdirSync(SITE, { recursive: true });
writeFileSync(join(MODULES, "package.json"), '{"type": "module"}');
const index = await publishPage({
  tableWorker: await publishWorker("table"),
  solverWorker: await publishWorker("solver"),
  firstAnswers: await publishFirstAnswers(),
});
const version = createHash("sha256").update(JSON.stringify([index, files])).digest("hex");
const service = await bundle({ entryPoints: [join(WEB, "site/workers/service.js")] }, { RELEASE: { version, index, files } });
writeFileSync(join(SITE, "index.html"), index);
writeFileSync(join(SITE, "service-worker.js"), service.js);
