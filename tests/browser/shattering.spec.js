import { readFile } from "node:fs/promises";
import { inflateRawSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { PHONE } from "./views.js";

const KEPT_LINK = `#${(await readFile(new URL("../links/shattering.txt", import.meta.url), "utf8")).trim()}`;
const KEPT_TABLE = [3, 0, 1, 2, 3, 1, 0, 0, 0, 2, 2, 1, 2, 3, 0, 1];

const region = (page, name) => page.getByRole("region", { name, exact: true });
const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

async function share(page) {
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await press(page, "Close");
  const packed = Buffer.from(link.split("#shattering.v1.")[1].slice(0, -1), "base64url").subarray(0, -4);
  return { link, ...JSON.parse(inflateRawSync(packed).toString()) };
}

function run(layers, input) {
  return layers.reduce((values, { weights, bias }, index) => {
    const sums = weights.map((row, unit) => row.reduce((sum, weight, at) => sum + weight * values[at], bias[unit]));
    return index < layers.length - 1 ? sums.map((sum) => Math.max(sum, 0)) : sums;
  }, input)[0];
}

test("a line shatters three points and not four, and training is reported as training", async ({ openLab }) => {
  const asked = [];
  const lab = await openLab("", { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  const { page } = lab;
  expect(asked.filter((address) => address.includes("shattering"))).toEqual([]);
  await page.getByRole("link", { name: "Shattering" }).click();
  const section = region(page, "Points and lines");
  const finding = section.getByRole("status");
  await expect(finding).toContainText("A line fits all 8 labellings");

  const dots = section.getByRole("switch");
  await dots.nth(1).click();
  await expect(dots.nth(1)).toBeChecked();
  await dots.nth(1).press("Enter");
  await expect(dots.nth(1)).not.toBeChecked();

  await press(section, "4 points");
  await expect(finding).toContainText("only 14 of the 16");
  await expect(section.locator("figcaption")).toContainText("No line fits");
  await dots.nth(3).dragTo(section.locator(".dots"), { targetPosition: { x: 190, y: 180 } });
  await expect(section.locator("figcaption")).toContainText("A line fits");
  await press(section, "Show one that fails");
  await expect(section.getByRole("button", { pressed: true, name: "+++−, no line fits" })).toBeVisible();

  await press(section, "The Lab's network");
  await expect(finding).toContainText("ArchIII shatters these points");

  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await lab.enter("Widths", "1");
  await page.getByRole("link", { name: "Shattering" }).click();
  await press(section, "Train");
  await expect(finding).toContainText("a failure to train, and no proof");
  await expect(section.getByRole("button", { name: "+++−, training failed" })).toBeVisible();
});

test("painting rebuilds the network, and the link and the export hold the labels", async ({ visit }) => {
  const page = await visit(KEPT_LINK);
  const [section, story] = [region(page, "Maass's network"), region(page, "The picked point")];
  await expect(story).toContainText("C(1, 1) reaches its threshold of 8");
  await expect(section.locator(".unit")).toHaveCount(10 + 45);
  await expect(section.locator(".unit.fires")).toHaveCount(3 + 22 + 1 + 1);
  await expect(region(page, "The split").getByRole("row").nth(2)).toHaveText("21101101110");
  await press(section, "Check");
  await expect(section.getByRole("status")).toHaveText("✓ right on all 32 points, for this labelling");

  await section.locator(".cells").press("Enter");
  await expect(story).toContainText("The OR does not fire: False");
  await expect(section.getByRole("status")).toHaveText("not checked yet");
  await press(section, "Undo");
  await section.getByRole("button", { name: /Input y₃/ }).press("Enter");
  await expect(story).toContainText("p = 2, q = 3, m = 1");
  await page.keyboard.press("ArrowUp");
  await expect(section.locator(".gate-note")).toContainText(/^G.* fires when p/);

  // One stroke along the third row, from a False cell.
  const cells = section.locator(".cells");
  const { width } = await cells.boundingBox();
  const at = (q) => ({ x: ((q + 0.5) * width) / 4, y: (2.5 * width) / 4 });
  await cells.dragTo(cells, { sourcePosition: at(0), targetPosition: at(2) });
  const painted = KEPT_TABLE.toSpliced(8, 3, 1, 3, 3);
  const { link, table } = await share(page);
  expect(table).toEqual(painted);

  const other = await visit(link);
  const [download] = await Promise.all([other.waitForEvent("download"), press(other, "Export ReLU form")]);
  const { format, layers } = JSON.parse(await readFile(await download.path(), "utf8"));
  const input = (cell, m) => Array.from({ length: 10 }, (_, place) => +[cell >> 2, 4 + (cell % 4), 8 + m].includes(place));
  const computed = painted.map((_, cell) => +(run(layers, input(cell, 0)) >= 0) + 2 * +(run(layers, input(cell, 1)) >= 0));
  expect([format, computed]).toEqual(["sigma-zero-network", painted]);
});

test("a link goes to its labelling, and a teacher's link keeps the title and note above it", async ({ visit }) => {
  const plain = await visit(KEPT_LINK);
  await expect(plain.locator("#maass .cells")).toBeInViewport({ ratio: 1 });

  const page = await visit(`${KEPT_LINK}&title=Week+3&note=Paint+a+row`);
  await expect(region(page, "The picked point")).toContainText("C(1, 1) reaches its threshold of 8");
  await expect(page.locator("#maass .cells")).toBeInViewport({ ratio: 0.5 });
  await expect(page.getByRole("heading", { name: "Week 3" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("Paint a row")).toBeInViewport({ ratio: 1 });

  // The sections have changed places, and still obey a lesson.
  await page.evaluate(() => (location.hash = "#shattering&lesson=shatter.2"));
  await expect(region(page, "Points and lines").getByRole("status")).toContainText("only 14 of the 16");
  await expect(page.locator(".shattering > section").first()).toHaveAccessibleName("Points and lines");
});

test("the smallest and largest networks check, and so does a given shape", async ({ visit }) => {
  const page = await visit("#shattering", { viewport: { width: 390, height: 800 } });
  const section = region(page, "Maass's network");
  for (const [n, verdict] of [["2", "4 points, for all 16 labellings"], ["64", "24,576 points, for this labelling"]]) {
    await press(section, n);
    await press(section, "Check");
    await expect(section.getByRole("status")).toHaveText(`✓ right on all ${verdict}`);
  }
  await expect(section.locator(".unit.group")).toHaveCount(8);
  expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(390);

  const shape = region(page, "Any shape");
  const enter = async (text) => {
    await shape.getByRole("textbox").fill(text);
    await shape.getByRole("textbox").press("Enter");
  };
  await enter("5, 18, 4, 1");
  await expect(shape.getByRole("alert")).toContainText("needs 19 gates in the first hidden layer (it has 18)");
  await enter("40, 140, 16, 3, 7, 1");
  await expect(shape.locator(".bounds")).toHaveText("1,024 ≤ VC dimension ≤ 142,687");
  await press(shape, "Check");
  await expect(shape.getByRole("status")).toContainText("✓ right on all 1,024 points");
  await expect(region(page, "Points per weight")).toContainText("outnumber weights at n = 131,072");
});

test("a damaged link and a missing worker say so, and nothing is lost", async ({ visit }) => {
  const page = await visit(KEPT_LINK.slice(0, -9));
  const section = region(page, "Maass's network");
  await expect(page.getByRole("alert")).toContainText("cut short or damaged");
  await expect(section).toBeHidden();
  await page.goto(page.url().split("#")[0] + KEPT_LINK);

  await page.context().route(/views_worker/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await press(section, "Check");
  await expect(section.getByRole("alert")).toContainText("its files could not be loaded");
  await page.context().unrouteAll();
  await press(section, "Try again");
  await expect(section.getByRole("status")).toContainText("✓");
  expect((await share(page)).table).toEqual(KEPT_TABLE);
});

test("a double click on Check starts it, and does not cancel it", async ({ visit }) => {
  const section = region(await visit(KEPT_LINK), "Maass's network");
  await section.getByRole("button", { name: "Check" }).dblclick();
  await expect(section.getByRole("status")).toContainText("✓ right on all 32 points");
});

test("on the table a finger scrolls up and down, paints sideways, and flips with a tap", async ({ visit }) => {
  const page = await visit(KEPT_LINK, PHONE);
  const cells = page.locator("#maass .cells");
  const browser = await page.context().newCDPSession(page);
  const swipe = async (from, to) => {
    await cells.scrollIntoViewIfNeeded();
    const { x, y, width } = await cells.boundingBox();
    const before = await page.evaluate(() => scrollY);
    for (let step = 0; step <= 8; step++) {
      const [p, q] = from.map((start, axis) => start + 0.5 + (step / 8) * (to[axis] - start));
      await browser.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: [{ x: x + (q * width) / 4, y: y + (p * width) / 4 }] });
    }
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return before;
  };
  await expect(cells).toBeInViewport();
  await swipe([2, 0], [2, 2]);
  await cells.tap({ position: { x: 9, y: 9 } });
  const before = await swipe([3, 1], [0, 1]);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 100);
  expect((await share(page)).table).toEqual(KEPT_TABLE.toSpliced(8, 3, 1, 3, 3).with(0, 2));
});
