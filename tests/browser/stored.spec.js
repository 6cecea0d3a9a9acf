// What the browser keeps: work that is running, work that is replaced, and work from an earlier release.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, inflateRawSync } from "node:zlib";
import { SINGLE_FILE } from "../../scripts/release.js";
import { drop, example } from "./files-page.js";
import { expect, test } from "./fixtures.js";
import { LabPage, SHORT, readLink, sealed } from "./lab-page.js";
import { openView, recentWork } from "./views.js";

const linkIn = (name) => `#${readFileSync(`tests/links/${name}.txt`, "utf8").trim()}`;
const unpacked = (link) => JSON.parse(inflateRawSync(Buffer.from(link.split(".v1.")[1].slice(0, -1), "base64url").subarray(0, -4)));
const button = (place, name) => place.getByRole("button", { name, exact: true });
const reopen = async (page, title) => (await recentWork(page)).getByRole("button", { name: title }).click();

/** Stores documents as the first release that had them did. The file is a dump of that release's database. */
async function storeAsVersion1(page) {
  await page.evaluate(async (json) => {
    const records = JSON.parse(json, (_, value) => (value?.$bytes === undefined ? value : Uint8Array.from(atob(value.$bytes), (byte) => byte.charCodeAt(0))));
    const opening = indexedDB.open("sigma-zero-documents");
    opening.onupgradeneeded = () => {
      const [summaries, documents] = ["summaries", "documents"].map((name) => opening.result.createObjectStore(name));
      for (const record of records) {
        summaries.put(record.summary, record.summary.id);
        documents.put(record, record.summary.id);
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, String(gunzipSync(readFileSync("tests/workspaces/browser-v1.json.gz"))));
}

/** Another tab, whose Recent work shows what has reached the store. */
async function otherTab(page, address) {
  const other = new LabPage(await page.context().newPage());
  await other.page.goto(address);
  await other.settle();
  return other;
}

test("every kind of document that version 1 stored opens whole", async ({ visit, site }) => {
  const page = await visit("bench/blank.html");
  await storeAsVersion1(page);
  await page.goto(site.url);
  const lab = new LabPage(page);

  await reopen(page, /^ArchI on DataII, seed 155, step 2/);
  await expect(lab.headline).toHaveAttribute("data-step", "2");
  await expect(page.locator(".compare h3").first()).toContainText("Pinned: ArchI on DataII, seed 154, step 103");
  await lab.press("Undo");
  await expect(lab.timeline).toHaveAttribute("aria-valuemax", "103");
  await expect(lab.timeline).toHaveAttribute("aria-valuemin", "0");
  await reopen(page, /^ArchI on pay\.csv, seed 1, step 201/);
  await expect(page.locator(".own-data")).toContainText(/rows? to train on/);
  await reopen(page, /The ring challenge/);
  await expect(page.locator(".verdict .badge")).toHaveText("Not solved at step 1");

  await reopen(page, /^5 lines on/);
  await expect(page.locator(".build .headline")).toContainText("5 lines");
  await button(page.locator(".build"), "Undo").click();
  await expect(page.locator(".build .headline")).toContainText("4 lines");
  await reopen(page, /^Labelled points/);
  await expect(page.locator("#maass")).toBeVisible();
  expect(unpacked(await lab.share()).table).toEqual(unpacked(linkIn("shattering")).table);
  await reopen(page, /^A network trained on/);
  await expect(page.locator(".digits p.headline")).toContainText("rose from 84.2% to 89.2%");
  await reopen(page, /^Results of/);
  await expect(page.getByRole("region", { name: "Your sweep", exact: true }).getByRole("status")).toContainText(/^Finished (\d+) of \1 run/);
  await reopen(page, /^A rule for iris/);
  await expect(page.getByRole("list", { name: "The rule in words" })).toContainText("petal");
});

test("two copies on one host each take over what was stored, and then keep their work apart", async ({ visit, site }) => {
  const page = await visit("bench/blank.html");
  await storeAsVersion1(page);
  await page.context().route(`${site.url}copy/**`, async (route) => route.fulfill({ response: await route.fetch({ url: route.request().url().replace("copy/", "") }) }));
  const first = await otherTab(page, site.url);
  await first.press("XOR", "One step");
  await expect(await recentWork(first.page)).toContainText(/on XOR, seed 154, step 1.*Labelled points/s);

  const second = await otherTab(page, `${site.url}copy/`);
  const list = await recentWork(second.page);
  await expect(list).toContainText("Labelled points");
  await expect(list).not.toContainText("on XOR, seed 154");
  second.page.once("dialog", (question) => question.accept());
  await button(list, "Clear all").click();
  await expect(list).toContainText("Nothing is kept yet");
  for (const { page } of [first, second]) await page.reload();
  await expect(await recentWork(second.page)).toContainText("Nothing is kept yet");
  await expect(await recentWork(first.page)).toContainText(/on XOR, seed 154, step 1.*Labelled points/s);
});

test("a run is stored while it trains, with its timeline and its short link", async ({ lab, site }) => {
  await lab.press("ArchI");
  await lab.button("Play").click();
  const other = await otherTab(lab.page, site.url);
  const storedStep = async () => {
    const list = await recentWork(other.page);
    const step = (await list.textContent()).match(/ArchI on DataII, seed 154, step ([\d,]+)/)?.[1] ?? "0";
    await button(list, "Close").click();
    return Number(step.replace(",", ""));
  };
  await expect.poll(storedStep).toBeGreaterThan(0);
  const early = await storedStep();
  await expect.poll(storedStep).toBeGreaterThan(early);
  await expect(lab.button("Pause")).toBeVisible();
  await lab.page.close();

  await reopen(other.page, /^ArchI on DataII/);
  await expect(other.headline).toContainText("107 parameters");
  expect(await other.step()).toBeGreaterThan(early);
  await expect(other.timeline).toHaveAttribute("aria-valuemin", "0");
  await other.timeline.press("ArrowLeft");
  await other.button("Share").click();
  await expect(other.page.getByRole("dialog").getByRole("button", { name: /^Short/ })).toBeVisible();
});

test("a sweep's finished runs outlast a reload while it runs, a double click on Cancel, and Back to shipped", async ({ visit }) => {
  const page = await visit("#capacity");
  const finding = page.getByRole("region", { name: "The finding", exact: true });
  const count = async (pattern) => Number((await finding.getByRole("status").textContent()).match(pattern)?.[1] ?? 0);
  const runUntil = async (least) => {
    await finding.getByRole("button", { name: /^(Run|Rerun here)$/ }).click();
    await expect.poll(() => count(/(\d+) done/)).toBeGreaterThanOrEqual(least);
  };
  await runUntil(3);
  await page.reload();
  await expect.poll(() => count(/Stopped after (\d+)/)).toBeGreaterThanOrEqual(3);
  const first = await count(/Stopped after (\d+)/);

  await runUntil(1);
  await button(finding, "Cancel").dblclick();
  await expect(finding.getByRole("status")).toContainText("Stopped after");
  await button(finding, "Back to shipped").click();
  await expect(finding.getByRole("status")).toContainText("Shipped");
  const results = (await recentWork(page)).getByRole("button", { name: /^Results of/ });
  await expect(results).toHaveCount(2);
  await results.last().click();
  await expect(finding.getByRole("status")).toContainText(`Stopped after ${first} of`);
});

test("a run that a new one replaces is in Recent work, once, and one that was never trained is not", async ({ lab }) => {
  await lab.press("XOR", "One step", "Ring", "Undo", "Spiral", "Moons");
  const list = await recentWork(lab.page);
  await expect(list.locator(".open span")).toHaveText([/on Moons, .*step 0/, /on XOR, .*step 1/]);
  await list.getByRole("button", { name: /on XOR/ }).click();
  await expect(lab.headline).toHaveAttribute("data-step", "1");

  lab.page.once("dialog", (question) => question.accept());
  await (await recentWork(lab.page)).getByRole("listitem").filter({ hasText: "Moons" }).getByRole("button", { name: "Delete" }).click();
  await expect(list.locator(".open span")).toHaveText([/on XOR/]);
});

test("going back and training on, again and again, lists only the first and the latest run that it put aside", async ({ lab }) => {
  await lab.press("XOR");
  const listedAfter = async (series) => {
    for (const steps of series) {
      await lab.timeline.press("Home");
      await lab.press(...Array(steps).fill("One step"));
    }
    return (await recentWork(lab.page)).locator(".open span");
  };
  await expect(await listedAfter([5, 4, 3, 2, 1])).toHaveCount(3);
  await lab.press("Close", "Descent");
  await expect(await listedAfter([3, 2, 1])).toHaveCount(5);
  await lab.page.getByRole("dialog").getByRole("button", { name: /on XOR/ }).last().click();
  await expect(lab.timeline).toHaveAttribute("aria-valuemax", "5");
});

test("a save writes only the parts that changed, and deleting work leaves none of them", async ({ openLab }) => {
  const countParts = () => {
    const { put } = IDBObjectStore.prototype;
    window.parts = [];
    IDBObjectStore.prototype.put = function (value, key) {
      if (value) window.parts.push(...(key.match(/ (\d)$/)?.slice(1) ?? []));
      window.database = this.transaction.db;
      return put.call(this, value, key);
    };
  };
  const lab = await openLab("", { prepare: (page) => page.addInitScript(countParts) });
  const written = async (...presses) => {
    await lab.press(...presses);
    await button(await recentWork(lab.page), "Close").click();
    return lab.page.evaluate(() => window.parts.splice(0));
  };
  await written("ArchI");
  expect(await written("One step")).toEqual(["0"]);
  expect(await written("Whole plane")).toEqual([]);
  expect(await written("Pin to compare")).toEqual(["2"]);
  await lab.page.reload();
  await expect(lab.headline).toContainText("on the whole plane");
  await written("Undo");
  await expect(lab.headline).toHaveAttribute("data-step", "400");

  lab.page.once("dialog", (question) => question.accept());
  await button(await recentWork(lab.page), "Clear all").click();
  const keys = () => new Promise((done) => (window.database.transaction("documents").objectStore("documents").getAllKeys().onsuccess = ({ target }) => done(target.result)));
  await expect.poll(() => lab.page.evaluate(keys)).toEqual([]);
});

test("a link of over a million characters is not handed out", async ({ openLab }) => {
  const { weights, ...header } = readLink(linkIn("v1-own-table"));
  const { own } = header.painting;
  const [[centre]] = own.train;
  const row = (index) => [centre.map((value, axis) => value * (1 + Math.sin(2 * index + axis) / 9)), index % 2 === 0];
  [own.train, own.test] = [0, 20_000].map((first) => Array.from({ length: 20_000 }, (_, index) => row(first + index)));
  const lab = await openLab(`#${sealed(Buffer.concat([Buffer.from(`${JSON.stringify(header)}\0`), Buffer.from(weights, "hex")]))}`);
  await lab.button("Share").click();
  const dialog = lab.page.getByRole("dialog");
  await expect(dialog).toContainText("Link copied");
  const bare = await lab.page.evaluate(() => navigator.clipboard.readText());
  await dialog.getByLabel("Include the table's rows").check();
  await expect(dialog.getByRole("alert")).toContainText("do not open a link this long");
  await expect(dialog.getByLabel("Link", { exact: true })).toBeHidden();
  await expect(button(dialog, "Save as a file")).toBeDisabled();
  expect(await lab.page.evaluate(() => navigator.clipboard.readText())).toBe(bare);
});

test("a network in Digits stays in Recent work when a scene replaces it", async ({ visit }) => {
  const page = await visit(linkIn("digits"));
  const headline = page.locator(".digits p.headline");
  await expect(headline).toContainText("rose from 84.2% to 89.2%");
  await button(page, "Readable").click();
  await expect(page).toHaveURL(/#digits\.readable$/);
  await page.reload();
  await reopen(page, /^A network trained on/);
  await expect(headline).toContainText("rose from 84.2% to 89.2%");
});

test("a reload keeps a table with its choices, trained or not, and so does a model with its table", async ({ visit }) => {
  const page = await visit("#files");
  const words = page.getByRole("list", { name: "The rule in words" });
  const reload = async () => {
    await expect(await recentWork(page)).toContainText(".csv");
    await page.reload();
  };
  await drop(page, example("../assets/penguins.csv"));
  await page.getByLabel("Give a missing number").check();
  await expect(page.locator(".files")).toContainText("344 usable rows");
  await reload();
  await expect(page.locator(".files")).toContainText("344 usable rows");
  await button(page, "Train and explain").click();
  await expect(words).toContainText("Adelie");
  const rule = await words.textContent();
  await reload();
  await expect(words).toHaveText(rule);
  await button(page, "Train and explain").click();
  await expect(words).toHaveText(rule);

  const other = await visit("#files");
  await drop(other, example("short/wine.onnx"), example("short/wine.csv"));
  await other.getByLabel("Size of the rule").press("Home");
  await expect(other.locator("[data-node]")).toHaveCount(1);
  await recentWork(other);
  await other.reload();
  await expect(other.getByRole("region", { name: "Model and table" })).toContainText("wine.onnx with wine.csv");
  await expect(other.locator("[data-node]")).toHaveCount(1);
});

test("a file that is dropped while the page loads is opened", async ({ visit }) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const page = await visit("", { prepare: (page) => page.route(/lab-.*\.wasm/, (route) => released.then(() => route.continue())) });
  await drop(page, example("../assets/penguins.csv"));
  release();
  await expect(page.getByRole("heading", { name: "penguins.csv" })).toBeVisible();
});

test("a link holds a table's rows only if the user asks for them", async ({ openLab }) => {
  const lab = await openLab(linkIn("v1-own-table"));
  expect(readLink(await lab.share()).painting.own).toMatchObject({ train: [], test: [] });
  const { train } = (await lab.contents()).painting.own;
  expect(train).toEqual(readLink(linkIn("v1-own-table")).painting.own.train);
  expect(train.length).toBeGreaterThan(0);
});

/** Makes some work of the user's, and then looks at more links than are kept. */
async function lookAtManyLinks(lab) {
  await lab.press("XOR", "One step");
  for (let link = 0; link < 45; link++) {
    await lab.page.evaluate((hash) => (location.hash = hash), `${linkIn("v1-every-part")}&title=${link}`);
    await expect(lab.page).toHaveTitle(`${link} · Sigma Zero`);
  }
}

/** How many of the documents in the database came by link, and were not changed. */
async function countStoredLinks() {
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const { name } = (await indexedDB.databases()).find(({ name }) => name.endsWith("/"));
  const listings = (await answer(indexedDB.open(name))).transaction("summaries").objectStore("summaries");
  return (await answer(listings.getAll())).filter((listing) => listing.is_only_seen).length;
}

test("links that were only looked at expire, and the user's own work does not", async ({ lab }) => {
  await lookAtManyLinks(lab);
  // Before Recent work is opened, since that deletes them too.
  await expect.poll(() => lab.page.evaluate(countStoredLinks)).toBe(40);
  await expect(await recentWork(lab.page)).toContainText("on XOR, seed 154, step 1");
  await lab.page.reload();
  const list = await recentWork(lab.page);
  await expect(list).toContainText("on XOR, seed 154, step 1");
  expect(await list.getByRole("listitem").count()).toBeLessThanOrEqual(42);
});

test("a link that has expired is not listed, though the page went before it could be deleted", async ({ lab }) => {
  await lab.page.evaluate(() => void (IDBObjectStore.prototype.delete = () => {}));
  await lookAtManyLinks(lab);
  await lab.page.reload();
  const list = await recentWork(lab.page);
  await expect(list).toContainText("on XOR, seed 154, step 1");
  expect(await list.getByRole("listitem").count()).toBeLessThanOrEqual(42);
});

test("two tabs that change one document both keep their version", async ({ openLab, site }) => {
  const lab = await openLab(SHORT);
  await lab.press("One step");
  await button(await recentWork(lab.page), "Close").click();
  const other = await otherTab(lab.page, site.url);
  await reopen(other.page, /step 104/);
  await expect(other.headline).toHaveAttribute("data-step", "104");
  await other.press("One step", "One step");
  await button(await recentWork(other.page), "Close").click();
  await lab.press("One step");
  await expect(async () => {
    await lab.page.keyboard.press("Escape");
    await expect(await recentWork(lab.page)).toContainText(/step 105.*step 106/s, { timeout: 1000 });
  }).toPass();
});

test("with storage blocked, the Lab's run still reaches the whole program", async ({ openLab }) => {
  const block = () => ["indexedDB", "sessionStorage"].forEach((name) => Object.defineProperty(window, name, { get: () => atob("!") }));
  const lab = await openLab("", { prepare: (page) => page.addInitScript(block) });
  await lab.press("Close the message", "XOR", "One step");
  const before = await lab.contents();
  await openView(lab.page, "Shattering");
  await lab.page.goBack();
  await lab.settle();
  expect(await lab.contents()).toEqual(before);
  await lab.page.keyboard.press("Control+z");
  await expect(lab.headline).toHaveAttribute("data-step", "400");
});

test("from a file, no row of a table is stored, and the page says so", async ({ page }, info) => {
  cpSync(join("dist", SINGLE_FILE), info.outputPath("page.html"));
  await page.goto(pathToFileURL(info.outputPath("page.html")).href + SHORT);
  const lab = new LabPage(page);
  await expect(lab.headline).toHaveAttribute("data-step", "103");
  await page.evaluate((hash) => (location.hash = hash), linkIn("v1-own-table"));
  await expect(lab.notice).toContainText("work that holds your table is not kept");
  await lab.notice.getByText("Other local pages").locator("..").getByRole("button").click();
  await drop(page, example("../assets/penguins.csv"));
  await page.getByRole("button", { name: "Train and explain" }).click();
  await expect(page.getByRole("list", { name: "The rule in words" })).toContainText("Adelie");
  await expect((await recentWork(page)).getByRole("listitem")).toHaveCount(3);
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  await page.goto("about:blank");
  await page.goto(pathToFileURL(info.outputPath("page.html")).href);
  await expect((await recentWork(page)).getByRole("listitem")).toHaveText([/step 103/]);
});
