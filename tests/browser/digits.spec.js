import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { PHONE } from "./views.js";

const KEPT_LINK = `#${(await readFile(new URL("../links/digits.txt", import.meta.url), "utf8")).trim()}`;
const SLOW = { timeout: 60_000 };

const view = (page) => page.locator(".digits");
const headline = (page) => page.locator(".digits p.headline");
const badge = (page) => page.locator(".digits .badge");
const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const group = (page, name) => view(page).getByRole("group", { name, exact: true });
const settle = (page) => expect(view(page)).toHaveAttribute("aria-busy", "false", SLOW);
const exampleDigits = (page, side) => page.locator(`.examples.${side} canvas`).evaluateAll((all) => all.map((image) => Number(image.ariaLabel.match(/\d/)[0])));

async function open(visit, link, options) {
  const page = await visit(link, options);
  await expect(headline(page)).toBeVisible(SLOW);
  return page;
}

async function fill(page, fields) {
  for (const [name, value] of Object.entries(fields)) {
    const field = view(page).getByRole("textbox", { name, exact: true });
    await field.fill(value);
    await field.press("Enter");
  }
}

test("it opens on one whole short circuit, within 3 MB, and the Lab loads none of it", async ({ visit }) => {
  const responses = [];
  const page = await visit("", { prepare: (page) => page.on("response", (response) => responses.push(response.url())) });
  await page.getByRole("link", { name: "Digits" }).waitFor();
  expect(responses.filter((address) => /digits|whole/.test(address))).toEqual([]);
  await page.getByRole("link", { name: "Digits" }).click();
  await expect(badge(page)).toHaveText(/^≈ agrees on 9\d(\.\d)?% of 2,000 unseen images$/, SLOW);
  await expect(headline(page)).not.toContainText(/exact|proven|verified/);
  const atoms = Number((await headline(page).textContent()).match(/circuit of (\d+) linear/)[1]);
  await expect(page.locator(".classifier .weights")).toHaveCount(atoms);
  for (const box of await page.locator(".classifier").all()) await expect(box).toBeInViewport({ ratio: 1 });
  expect((await view(page).innerText()).split(/\s+/).length).toBeLessThan(120);

  // What a worker loads may not be among the page's responses.
  const workerFiles = ["views_worker.js", "views_worker_bg.wasm"].map((file) => new URL(file, page.url()).href);
  const files = new Set([...responses.filter((address) => /\/(digits|whole|views)/.test(address)), ...workerFiles].map((address) => address.split("?")[0]));
  expect([...files].filter((address) => address.endsWith(".wasm"))).toHaveLength(2);
  const sizes = await Promise.all([...files].map(async (address) => gzipSync(await (await page.request.get(address)).body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(3e6);
  const data = sizes.filter((_, place) => [...files][place].includes("/digits/"));
  expect(data.reduce((sum, size) => sum + size)).toBeLessThan(0.7e6);
  expect(responses.filter((address) => address.includes("test.bin"))).toEqual([]);
});

test("a short circuit changes size, shows what a box accepts, and is shared at that size", async ({ visit }) => {
  const page = await open(visit, "#digits.short-1.readable");
  await expect(page.locator(".classifier")).toHaveCount(1, SLOW);
  const agreement = async () => parseFloat((await badge(page).textContent()).match(/[\d.]+%/)[0]);
  const least = await agreement();
  await view(page).getByRole("slider", { name: "Atoms" }).press("End");
  await expect.poll(agreement).toBeGreaterThan(least);
  const atoms = await page.locator(".classifier .weights").count();
  expect(atoms).toBeLessThanOrEqual(12);

  await page.locator(".classifier").first().click();
  expect([...new Set(await exampleDigits(page, true))]).toEqual([5, 6, 7, 8, 9]);
  expect([...new Set(await exampleDigits(page, false))]).toEqual([0, 1, 2, 3, 4]);
  await page.locator(".examples.true button").last().click();
  await expect(page.locator(".classifier .value").first()).toHaveText("True");

  await press(view(page), "Share");
  const other = await open(visit, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(other.locator(".classifier .weights")).toHaveCount(atoms, SLOW);
  await expect(headline(other)).toHaveText(await headline(page).textContent());
  await press(view(other), "Exact");
  await expect(badge(other)).toHaveText("✓✓ proven on the whole space", SLOW);
  expect(new URL(other.url()).hash).toBe("#digits.readable");
  await expect(view(other)).toContainText("The figures count 5,000 training images and 5,000 new ones");
});

test("a scene's link opens on the gate that memorised, with the output whole at 1280 px", async ({ visit }) => {
  const page = await open(visit, "#digits.memorised&projector=1", { viewport: { width: 1280, height: 720 } });
  await expect(headline(page)).toContainText(/\d has memorised its \ds\./);
  await expect(badge(page)).toHaveText("✓✓ proven on the whole space", SLOW);
  await expect(page.locator(".card.chosen")).toContainText("memorised");
  await expect(page.locator(".card.chosen .gap")).toBeInViewport();
  await expect(page.locator(".card", { hasText: "Output" })).toBeInViewport({ ratio: 1 });

  const [accepted, rejected] = [await exampleDigits(page, true), await exampleDigits(page, false)];
  expect(rejected).toContain(Number((await headline(page).textContent()).match(/its (\d)s/)[1]));
  expect(accepted).toHaveLength(16);
  expect(accepted.filter((digit) => rejected.includes(digit))).toEqual([]);
});

test("train, inspect, repair, share and undo", async ({ visit }) => {
  test.slow();
  const page = await open(visit, "#digits.memorised");
  await press(view(page), "Train your own");
  await fill(page, { Images: "12" });
  await expect(view(page).getByRole("alert").filter({ hasText: "must be 250 to 50,000" })).toBeVisible();
  await press(group(page, "Architecture"), "ArchI");
  await press(group(page, "Start"), "Scaled");
  await fill(page, { Images: "500", Steps: "1500", "Learning rate": "0.002", Seed: "1" });
  await press(view(page), "Train");
  await expect(view(page)).toContainText("ArchI behind a linear layer of 4, trained on 500 images", SLOW);
  await expect(page.locator(".tested")).toContainText("The circuit gives its label on 10,000 of them", SLOW);
  const trained = await headline(page).textContent();

  await press(view(page), "Diagnose");
  const ranking = page.getByRole("table", { name: "Gates by their gap" });
  const gaps = (await ranking.locator("tbody td:nth-child(5)").allTextContents()).map(Number);
  expect(gaps).toEqual(gaps.toSorted((a, b) => b - a));
  const name = await ranking.getByRole("button").first().textContent();
  await ranking.getByRole("button").first().click();
  await expect(page.locator(".card.chosen")).toContainText(name);
  await press(view(page), "Gate");
  expect(await page.locator(".examples canvas").count()).toBeGreaterThanOrEqual(20);

  await press(view(page), "Repair");
  await press(view(page), "Train and splice");
  await expect(headline(page)).toContainText("no longer the network", SLOW);
  await expect(badge(page)).toHaveText("≠ spliced: not the network");
  const table = page.getByRole("table", { name: "Accuracy before and after" });
  await expect(table.locator("b")).toHaveCount(4, SLOW);
  const totals = await table.locator("b").allTextContents();
  expect(totals[1]).not.toEqual(totals[0]);
  const spliced = await headline(page).textContent();
  expect(spliced).toContain(`from ${totals[0]} to ${totals[1]}`);

  await press(view(page), "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await press(page, "Close");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(view(page), "Save")]);
  await press(view(page), "Undo this repair");
  await expect(headline(page)).toHaveText(trained);
  await expect(badge(page)).toHaveText("✓✓ proven on the whole space", SLOW);
  await view(page).locator("input[type=file]").setInputFiles(await saved.path());
  await expect(headline(page)).toHaveText(spliced, SLOW);

  const other = await open(visit, link);
  await expect(headline(other)).toHaveText(spliced);
  await press(view(other), "Repair");
  await press(view(other), "Undo this repair");
  await expect(headline(other)).toHaveText(trained, SLOW);
});

test("training shows progress, and neither cancelling it nor a bad file or link loses anything", async ({ visit }) => {
  const page = await open(visit, "#digits.memorised");
  const before = await headline(page).textContent();
  await press(view(page), "Train your own");
  await fill(page, { Steps: "200,000" });
  await press(view(page), "Train");
  await expect.poll(() => view(page).getByRole("progressbar").evaluate((bar) => bar.value), SLOW).toBeGreaterThan(0);
  await press(view(page), "Cancel");
  await settle(page);
  await view(page).locator("input[type=file]").setInputFiles({ name: "notes.json", mimeType: "text/plain", buffer: Buffer.from("{}") });
  await expect(view(page).getByRole("alert")).toContainText("Cannot open notes.json");
  await page.evaluate((link) => (globalThis.location.hash = link), KEPT_LINK.slice(0, 500));
  await expect(view(page).getByRole("alert")).toContainText("cut short");
  await expect(headline(page)).toHaveText(before);
  await page.evaluate((link) => (globalThis.location.hash = link), KEPT_LINK);
  await expect(headline(page)).toContainText("rose from 84.2% to 89.2%", SLOW);
  await press(view(page), "Undo");
  await expect(headline(page)).toHaveText(before);
});

test("a failed or damaged load can be tried again", async ({ visit }) => {
  const faults = [(route) => route.abort(), (route) => route.fulfill({ body: "not images" })];
  const prepare = (page) => page.route(/validation-0000\.bin/, (route) => faults.shift()?.(route) ?? route.continue());
  const page = await visit("#digits.readable", { prepare, allow: /ERR_FAILED/ });
  for (const cause of ["could not be loaded", "cut short or damaged"]) {
    await expect(view(page).getByRole("alert")).toContainText(cause, SLOW);
    await press(view(page), "Try again");
  }
  await expect(headline(page)).toContainText("No gate has clearly memorised", SLOW);
});

test("a drawn digit is followed to an atom, and the plane and the constructions answer", async ({ visit }) => {
  const page = await open(visit, "#digits.roundabout");
  await press(view(page), "Follow a digit");
  const pad = await page.getByRole("img", { name: "Drawing pad" }).boundingBox();
  const draw = async (...points) => {
    await page.mouse.move(pad.x + points[0][0], pad.y + points[0][1]);
    await page.mouse.down();
    for (const [x, y] of points) await page.mouse.move(pad.x + x, pad.y + y);
    await page.mouse.up();
  };
  const reasons = page.locator(".reasons li");
  await draw([35, 30], [110, 30], [60, 130]);
  await expect(reasons.first()).toContainText("Output is True");
  await expect(reasons.last()).toContainText(/^Atom \d+ is True/);
  await press(view(page), "Clear");
  await draw([80, 20], [70, 130]);
  await expect(reasons.first()).toContainText("Output is False");

  await view(page).getByText("Between three images").click();
  const counts = page.getByRole("region", { name: "Plane" }).locator(".prose");
  await expect(counts).toContainText("linear regions");
  const first = await counts.textContent();
  await press(group(page, "The top image"), "The followed digit");
  await expect.poll(async () => [await counts.textContent()].some((text) => text.includes("linear region") && text !== first)).toBe(true);

  await view(page).getByText("About this network").click();
  for (const [name, note] of [["Minimal", /minimal circuit/], ["Grid", /A grid of \d+ points a side/]]) {
    await press(group(page, "Construction"), name);
    await expect(view(page).locator(".note")).toContainText(note, SLOW);
  }
});

test("a scene that finishes loading leaves the training form as the user has it", async ({ visit }) => {
  const { promise: gate, resolve: release } = Promise.withResolvers();
  const page = await visit("#digits", { prepare: (page) => page.route(/readable\.json/, (route) => gate.then(() => route.continue())) });
  await press(view(page), "Train your own");
  await press(group(page, "True digits"), "0");
  await fill(page, { Images: "300" });
  await view(page).getByRole("textbox", { name: "Seed" }).fill("7");
  release();
  await expect(headline(page)).toBeVisible(SLOW);
  await expect(group(page, "True digits").getByRole("button", { pressed: true })).toHaveText([..."056789"]);
  for (const [name, value] of [["Images", "300"], ["Seed", "7"]]) await expect(view(page).getByRole("textbox", { name })).toHaveValue(value);
});

test("a repair has its test results after a reload, or says why not, and once undone it is the scene again", async ({ visit }) => {
  const page = await visit("#digits&lesson=repair.4", { allow: /ERR_FAILED/ });
  const words = view(page).locator(".tested");
  await expect(words).toContainText("The spliced circuit gets", SLOW);
  await page.route(/test\.bin/, (route) => route.abort(), { times: 1 });
  await page.reload();
  await expect(view(page).getByRole("alert")).toHaveText("The images could not be loaded: check the connection.Try again", SLOW);
  await press(view(page), "Try again");
  await expect(words).toContainText("The spliced circuit gets", SLOW);
  await expect(view(page).getByRole("rowheader", { name: "Test" })).toBeVisible();

  await press(view(page), "Undo this repair");
  await expect(headline(page)).toContainText("has memorised", SLOW);
  await press(view(page), "Share");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/#digits\.memorised$/);
});

test("on a phone the first screen leads to the drawing pad, and a gate's details come into sight", async ({ visit }) => {
  const page = await open(visit, "#digits.short.memorised", PHONE);
  await press(view(page), "Draw a digit");
  await expect(page.getByRole("img", { name: "Drawing pad" })).toBeInViewport({ ratio: 0.99, ...SLOW });
  await page.getByRole("img", { name: "Drawing pad" }).tap();
  await expect(page.locator(".seen .value")).toBeInViewport({ ratio: 1 });
  await press(view(page), "Gate");
  await press(view(page), "Put the panel back below");
  await page.locator(".card").getByRole("button", { name: "Output" }).tap();
  await expect(page.getByRole("region", { name: "Inspector" }).getByText("Output.")).toBeInViewport({ ratio: 1 });
});
