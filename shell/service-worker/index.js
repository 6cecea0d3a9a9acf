// Keeps whole releases for use without a network. See docs/hosting.md.
//
// This script is the same for every release. release.json names the host's release and gives each file's hash, and a page
// names its own release in every address, so an open tab is never given another's file.

/** @typedef {{id: string, files: Record<string, string>}} Release */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = worker.registration.scope;
/** Caches belong to the whole host, where there may be other copies. */
const PREFIX = `sigma-zero ${FOLDER} `;
/** This cache holds the list of the release that a new visit gets. */
const CURRENT = "current";
const LIST = "release.json";
/** How long a visit waits for a newer release, in milliseconds. */
const PATIENCE = 1500;

/** @type {(name: string) => boolean} */
const isData = (name) => name.startsWith("digits/");
/** All that the three scenes need, which is 2 of the 10 MB. */
const FOR_SCENES = /\.json$|validation|outputs|train-0[01]000/;

/** A file is stored under its hash, so that a release can take it over from the last. @type {(release: Release, name: string) => string} */
const keyOf = (release, name) => `${name}?sha256=${release.files[name]}`;

/** @type {Map<string, Promise<any>>} */
const underWay = new Map();
/** Joins work of the same name that has already begun. @type {<T>(name: string, work: () => Promise<T>) => Promise<T>} */
function once(name, work) {
  const promise = underWay.get(name) ?? work().finally(() => underWay.delete(name));
  underWay.set(name, promise);
  return promise;
}

/** @type {(id: string) => Promise<Release | undefined>} */
const stored = (id) => caches.match(LIST, { cacheName: PREFIX + id }).then((list) => list?.json(), () => undefined);

/** @type {() => Promise<Release>} */
const published = () => once(LIST, async () => (await fetch(LIST, { cache: "no-store" })).json());

/** @type {(release: Release, name: string) => Promise<Response>} */
async function download(release, name) {
  const integrity = `sha256-${release.files[name]}`;
  const get = (/** @type {RequestCache} */ cache) => fetch(`${name}?release=${release.id}`, { cache, integrity });
  // The browser's own cache has the first screen, but may have kept a wrong file from a half updated host.
  const response = await get("default").catch(() => get("reload"));
  // A new response forgets any redirect, which a navigation would refuse.
  return new Response(await response.blob(), { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

/** Nothing is stored until every file has its hash, and the list goes last. @type {(release: Release) => Promise<void>} */
async function install(release) {
  /** @type {[string, Response][]} */
  const entries = [];
  // One at a time, to leave a poor connection to the page.
  for (const name of Object.keys(release.files)) {
    const file = (await caches.match(keyOf(release, name))) ?? (isData(name) ? undefined : await download(release, name));
    if (file) entries.push([keyOf(release, name), file]);
  }
  const cache = await caches.open(PREFIX + release.id);
  try {
    for (const [key, file] of entries) await cache.put(key, file);
    await cache.put(LIST, new Response(JSON.stringify(release)));
  } catch (fault) {
    await caches.delete(PREFIX + release.id);
    throw fault;
  }
}

/** Makes the host's release the current one. If that fails, the last whole release stays. */
const update = () =>
  once("update", async () => {
    const release = await published();
    if (!(await stored(release.id))) await install(release);
    await (await caches.open(PREFIX + CURRENT)).put(LIST, new Response(JSON.stringify(release)));
  }).catch(() => undefined);

/** @type {(release: Release, name: string) => Promise<Response>} */
async function fileOf(release, name) {
  const key = keyOf(release, name);
  const fetchAndKeep = async () => {
    const file = await download(release, name);
    // Storage may be full.
    await (await caches.open(PREFIX + release.id)).put(key, file.clone()).catch(() => undefined);
    return file;
  };
  return (await caches.match(key, { cacheName: PREFIX + release.id })) ?? (await once(key, fetchAndKeep)).clone();
}

/** @type {(event: FetchEvent) => Promise<Response>} */
async function visit(event) {
  const updating = update();
  event.waitUntil(updating);
  await Promise.race([updating, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  const release = await stored(CURRENT);
  return (release && (await caches.match(keyOf(release, "index.html")))) ?? fetch(event.request);
}

/** @type {(request: Request, name: string, id: string) => Promise<Response>} */
async function serve(request, name, id) {
  const release = await stored(id);
  if (release) return Object.hasOwn(release.files, name) ? fileOf(release, name) : fetch(request);
  const hasMovedOn = id !== CURRENT && (await published().catch(() => ({ id }))).id !== id;
  return hasMovedOn ? new Response("This release is gone. Reload the page.", { status: 410 }) : fetch(request);
}

/** Only a tab that is alone can tell that older releases are out of use. @type {(inUse: string) => Promise<void>} */
async function prune(inUse) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const current = await stored(CURRENT);
  if (!current || underWay.has("update") || tabs.filter((tab) => tab.url.startsWith(FOLDER)).length > 1) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && ![CURRENT, current.id, inUse].includes(name.slice(PREFIX.length))) await caches.delete(name);
  }
}

/** Answers shell.keepOffline. @type {(wish: {release: string, wanted: string}) => Promise<"none" | "site" | "scenes" | "all">} */
async function keep({ release: inUse, wanted }) {
  await update();
  await prune(inUse);
  const release = await stored((await stored(CURRENT))?.id ?? inUse);
  if (!release) return "none";
  const missing = [];
  for (const name of Object.keys(release.files).filter(isData)) {
    if (wanted === "all" || (wanted === "scenes" && FOR_SCENES.test(name))) await fileOf(release, name).catch(() => undefined);
    if (!(await caches.match(keyOf(release, name)))) missing.push(name);
  }
  return missing.some((name) => FOR_SCENES.test(name)) ? "site" : missing.length > 0 ? "scenes" : "all";
}

worker.addEventListener("install", () => void worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  event.waitUntil(keep(event.data).catch(() => "none").then((saved) => event.source?.postMessage(saved)));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || !url.href.startsWith(FOLDER)) return;
  const [name, id] = [(url.origin + url.pathname).slice(FOLDER.length), url.searchParams.get("release")];
  // Any other folder is somebody else's.
  if (request.mode === "navigate") {
    if (name === "" || name === "index.html") event.respondWith(visit(event));
  } else if (isData(name) || (id && !name.includes("/"))) {
    event.respondWith(serve(request, name, id ?? CURRENT));
  }
});
