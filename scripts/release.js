// Turns Trunk's output into a release: minified, named by its content, and also packed as one HTML file and as a zip.
// usage: node scripts/release.js [FOLDER]

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { zipSync } from "fflate";
import { manual } from "./manual.js";
import { ROOT } from "./site.js";

export const SINGLE_FILE = "sigma-zero.html";
export const ZIP = "sigma-zero.zip";
const [LIST, SERVICE_WORKER] = ["release.json", "service-worker.js"];
/** The oldest browsers that have all that the page uses. */
const BROWSERS = ["chrome111", "firefox121", "safari17.2"];
const STAMP = /(<meta name="release" content=")[^"]*/;

/** @typedef {Map<string, Buffer>} Files */

/** @type {(text: string, loader: "js" | "css") => string} */
const minified = (text, loader) => transformSync(text, { loader, minify: true, target: BROWSERS, charset: "utf8" }).code.trim();

/** @type {(path: string) => string} */
const script = (path) => minified(readFileSync(join(ROOT, path), "utf8"), "js");

/** @type {(bytes: Buffer | string) => Buffer} */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();

/** Replaces what must be there. @type {(page: string, pattern: RegExp, change: (...found: string[]) => string) => string} */
function replaced(page, pattern, change) {
  if (page.search(pattern) < 0) throw new Error(`index.html has nothing like ${pattern}`);
  return page.replace(pattern, change);
}

/** @type {(folder: string) => Files} */
function read(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => statSync(join(folder, path)).isFile());
  const names = paths.map((path) => path.replaceAll(sep, "/")).filter((name) => ![SINGLE_FILE, ZIP, LIST, SERVICE_WORKER].includes(name) && !name.startsWith("manual/"));
  return new Map(names.sort().map((name) => [name, readFileSync(join(folder, name))]));
}

/** @param {Files} files */
function minify(files) {
  for (const [name, bytes] of files) {
    if (name.endsWith(".js")) files.set(name, Buffer.from(minified(String(bytes), "js")));
  }
  const icon = readFileSync(join(ROOT, "assets/icon.svg"), "base64");
  let page = replaced(String(files.get("index.html")), /<link rel="icon"[^>]*>/, () => `<link rel="icon" href="data:image/svg+xml;base64,${icon}">`);
  page = replaced(page, /<(script|style)([^>]*)>(.*?)<\/\1>/gs, (_, tag, attributes, text) => {
    return `<${tag}${attributes}>${minified(text, tag === "style" ? "css" : "js")}</${tag}>`;
  });
  files.set("index.html", Buffer.from(page.replace(/>\n\s+/g, ">\n")));
}

/** Names the release by all its files, and lists their hashes for the service worker. @param {Files} files */
function seal(files) {
  const hashes = () => Object.fromEntries([...files].map(([name, bytes]) => [name, sha256(bytes).toString("base64")]));
  const stamp = (/** @type {string} */ id) => {
    files.set("index.html", Buffer.from(replaced(String(files.get("index.html")), STAMP, (_, start) => start + id)));
  };
  stamp("");
  const id = sha256(JSON.stringify(hashes())).toString("hex", 0, 8);
  stamp(id);
  files.set(LIST, Buffer.from(JSON.stringify({ id, files: hashes() })));
  files.set(SERVICE_WORKER, Buffer.from(script("shell/service-worker/index.js")));
}

/** @param {Files} files */
function singleFile(files) {
  const modules = [...files].filter(([name]) => /\.(js|wasm)$|^capacity-/.test(name) && name !== SERVICE_WORKER);
  const packed = modules.map(([name, bytes]) => `<script type="text/plain" data-file="${name}">${gzipSync(bytes, { level: 9 }).toString("base64")}</script>\n`);
  const start = /<script[^>]*>shell\.start\(/;
  return replaced(String(files.get("index.html")), start, (call) => `${packed.join("")}<script>${script("shell/single-file.js")}</script>\n${call}`);
}

/** @param {string} folder */
export function release(folder) {
  const files = read(folder);
  minify(files);
  seal(files);
  files.set(SINGLE_FILE, Buffer.from(singleFile(files)));
  // After the seal, so that it is not fetched for use offline.
  for (const [name, bytes] of manual()) files.set(name, bytes);
  mkdirSync(join(folder, "manual"), { recursive: true });
  // A fixed date gives the same zip for the same release.
  const zip = zipSync({ "sigma-zero": Object.fromEntries(files) }, { mtime: new Date(2000, 0, 1) });
  for (const [name, bytes] of [...files, /** @type {const} */ ([ZIP, zip])]) writeFileSync(join(folder, name), bytes);
}

if (process.argv[1] === import.meta.filename) release(process.argv[2] ?? join(ROOT, "dist"));
