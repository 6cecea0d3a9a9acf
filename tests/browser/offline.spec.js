// The page without a network: from the service worker, through an update, and from the single file.

import { appendFileSync, cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { SINGLE_FILE, ZIP, release } from "../../scripts/release.js";
import { serveSite } from "../../scripts/site.js";
import { test as base, expect } from "./fixtures.js";
import { LabPage } from "./lab-page.js";
import { VIEWS, openView } from "./views.js";

/** A host of the test's own, whose files can change and which can go away. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "sigma-zero-"));
    cpSync("dist", folder, { recursive: true });
    const site = await serveSite(folder);
    await use({ ...site, folder });
    site.close();
    rmSync(folder, { recursive: true });
  },
});

const saved = (page, what = /site|scenes|all/) => expect(page.locator("#offline")).toHaveAttribute("data-saved", what);
const releaseOf = (page) => page.locator('meta[name="release"]').getAttribute("content");
const listIn = (folder) => JSON.parse(readFileSync(join(folder, "release.json"), "utf8"));
const keptReleases = async (page) => (await page.evaluate(() => caches.keys())).map((name) => name.split(" ").at(-1)).filter((id) => id !== "current");

async function open(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  await expect(new LabPage(page).headline).toContainText(/✓ (verified|proven) in this box/);
  return page;
}

/** Makes a release whose whole program says so. */
function publishAnother(folder) {
  appendFileSync(join(folder, "whole.js"), "\nglobalThis.isNewer = true;");
  release(folder);
  return listIn(folder).id;
}

test("after one visit every view works with the host gone, and Digits once it has been opened", async ({ context, host }) => {
  const first = await open(context, host.url);
  await saved(first, "site");
  const kept = () => first.evaluate(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map((request) => request.url).join(" ");
  });
  expect(await kept()).toContain("whole_bg.wasm");
  expect(await kept()).toContain("files_worker_bg.wasm");
  expect(await kept()).not.toMatch(/sigma-zero\.(html|zip)|digits\//);
  await openView(first, "Digits");
  await saved(first, "scenes");
  expect(await kept()).not.toMatch(/test\.bin|train-05000/);
  await first.close();

  host.close();
  const page = await open(context, host.url);
  await new LabPage(page).trainPast(420);
  for (const view of VIEWS) await openView(page, view);
  await openView(page, "Lab");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("all the digit data is saved on request", async ({ context, host }) => {
  const page = await open(context, host.url);
  await page.getByLabel("Menu", { exact: true }).click();
  await page.getByRole("button", { name: "Save all the digit data" }).click();
  await saved(page, "all");
  host.close();
  await openView(page, "Digits");
  await page.getByText("About this network").click();
  await page.getByRole("button", { name: "Run the test set" }).click();
  await expect(page.locator(".tested")).toContainText("10,000 of them");
});

test("saving the digit data without a network says that it failed", async ({ context, host }) => {
  const page = await open(context, host.url);
  await saved(page);
  host.close();
  await page.getByLabel("Menu", { exact: true }).click();
  await page.getByRole("button", { name: "Save all the digit data" }).click();
  await expect(page.locator("#offline")).toContainText("could not all be saved");
});

test("an open tab keeps its release, and the next visit gets the new one", async ({ context, host }) => {
  const old = await open(context, host.url);
  await saved(old);
  const [first, second] = [await releaseOf(old), publishAnother(host.folder)];
  expect(second).not.toBe(first);

  const fresh = await open(context, host.url);
  await saved(fresh);
  // A visit waits only briefly for an update, which a slow machine may miss.
  await fresh.reload();
  expect(await releaseOf(fresh)).toBe(second);
  await saved(fresh);
  for (const [page, isNewer] of [[old, undefined], [fresh, true]]) {
    await openView(page, "Shattering");
    expect(await page.evaluate(() => globalThis.isNewer)).toBe(isNewer);
  }

  await old.close();
  await fresh.reload();
  await saved(fresh);
  expect(await keptReleases(fresh)).toEqual([second]);
});

test("a half updated host changes nothing until it is whole", async ({ context, host }) => {
  const page = await open(context, host.url);
  await saved(page);
  const [first, script] = [await releaseOf(page), join(host.folder, "whole.js")];
  const oldScript = readFileSync(script);
  const second = publishAnother(host.folder);
  const newScript = readFileSync(script);

  writeFileSync(script, oldScript);
  await page.reload();
  await saved(page);
  expect([await releaseOf(page), await keptReleases(page)]).toEqual([first, [first]]);

  writeFileSync(script, newScript);
  await page.reload();
  await saved(page);
  await page.reload();
  expect(await releaseOf(page)).toBe(second);
});

test("two copies on one host keep apart, even if one is inside the other", async ({ context, host }) => {
  const inner = join(host.folder, "next");
  cpSync("dist", inner, { recursive: true });
  const copies = [[host.url, listIn(host.folder).id], [`${host.url}next/`, publishAnother(inner)]];
  for (const isOnline of [true, false]) {
    if (!isOnline) host.close();
    for (const [address, id] of copies) {
      const page = await open(context, address);
      await saved(page);
      expect(await releaseOf(page)).toBe(id);
      await page.close();
    }
  }
});

test("with storage full, the page works from the network and says that it is not saved", async ({ context, page, host }) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize: 500_000 });
  await page.goto(host.url);
  await saved(page, "none");
  await page.reload();
  await openView(page, "Shattering");
  expect(await keptReleases(page)).toEqual([]);
});

test("with storage blocked, the page works and says that it is not saved", async ({ visit }) => {
  const block = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  };
  const page = await visit("", { prepare: (page) => page.addInitScript(block) });
  await saved(page, "none");
  await page.getByLabel("Menu", { exact: true }).click();
  await page.getByLabel("Dark").check();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("the single file runs alone in a folder, and asks for nothing", async ({ context }, info) => {
  cpSync(join("dist", SINGLE_FILE), info.outputPath("lecture.html"));
  const address = pathToFileURL(info.outputPath("lecture.html")).href;
  const faults = [];
  context.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url() === address || faults.push(request.url()));
  context.on("console", (message) => faults.push(message.text()));
  const page = await open(context, address);
  await new LabPage(page).trainPast(420);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Close", exact: true }).click();
  for (const view of VIEWS.filter((view) => view !== "Digits")) await openView(page, view);
  await page.getByRole("link", { name: "Digits", exact: true }).click();
  await expect(page.getByText("Digits needs the full site")).toBeVisible();
  expect(faults).toEqual([]);
});

test("the zip holds the whole site", () => {
  const zipped = unzipSync(readFileSync(join("dist", ZIP)));
  const files = readdirSync("dist", { recursive: true }).filter((name) => name.includes(".") && name !== ZIP);
  expect(files).toContain("index.html");
  for (const name of files) expect(readFileSync(join("dist", name)).equals(zipped[`sigma-zero/${name}`]), name).toBe(true);
});
