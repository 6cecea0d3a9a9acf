// Themes, a projector, a phone, a screen reader, and a browser that cannot run the page.

import axe from "axe-core";
import { expect, test } from "./fixtures.js";
import { LabPage } from "./lab-page.js";
import { PHONE, VIEWS, openView } from "./views.js";

const theme = (lab, name) => expect(lab.page.locator("html")).toHaveAttribute("data-theme", name);
const typeSize = (page) => page.locator("body").evaluate((body) => parseFloat(getComputedStyle(body).fontSize));
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

async function choose(lab, name) {
  await lab.page.getByLabel("Menu", { exact: true }).click();
  await lab.page.locator(".display").getByLabel(name).click();
  await lab.page.keyboard.press("Escape");
  await lab.settle();
}

/** The share of a canvas that has ink, and that ink's mean brightness from 0 to 255. */
const inkOf = (lab, selector) =>
  lab.page.locator(selector).first().evaluate((canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let [ink, light] = [0, 0];
    for (let at = 0; at < data.length; at += 4) [ink, light] = [ink + data[at + 3], light + data[at + 3] * data[at + 1]];
    return { share: ink / 255 / (data.length / 4), brightness: light / ink };
  });

test("the theme follows the system until the user chooses, and the canvases follow it", async ({ lab }) => {
  const brightness = () => Promise.all([".surface .network", ".neurons canvas"].map(async (canvas) => (await inkOf(lab, canvas)).brightness));
  const [light, picture] = [await brightness(), await lab.picture("network")];
  await lab.page.emulateMedia({ colorScheme: "dark" });
  await theme(lab, "dark");
  await lab.settle();
  (await brightness()).forEach((dark, index) => expect(dark).toBeLessThan(light[index] - 50));

  await choose(lab, "Light");
  expect(await lab.picture("network")).toBe(picture);
  await lab.page.reload();
  await theme(lab, "light");
  await choose(lab, "System");
  await theme(lab, "dark");
});

test("a link asks for a dark projector, for every view, until the user chooses otherwise", async ({ openLab }) => {
  const lab = await openLab("#lab&theme=dark&projector=1");
  await openView(lab.page, "Shattering");
  await openView(lab.page, "Lab");
  await theme(lab, "dark");
  await lab.settle();
  const [type, ink] = [await typeSize(lab.page), await inkOf(lab, ".data-sets canvas")];
  await choose(lab, "Projector");
  expect(type).toBeGreaterThan(1.2 * (await typeSize(lab.page)));
  expect(ink.share).toBeGreaterThan(1.1 * (await inkOf(lab, ".data-sets canvas")).share);
  expect(new URL(lab.page.url()).hash).toBe("#lab&theme=dark");
});

for (const [name, link, options] of [
  ["a phone", "", PHONE],
  ["a small laptop", "", { viewport: { width: 1024, height: 768 } }],
  ["a small projector", "#lab&projector=1", { viewport: { width: 1024, height: 768 } }],
]) {
  test(`on ${name} the masthead is whole, and no view scrolls sideways`, async ({ openLab }) => {
    const { page } = await openLab(link, options);
    for (const control of await page.locator("header.masthead :is(.tabs a, .actions > *, summary):visible").all()) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
      await control.hover({ trial: true });
    }
    for (const view of VIEWS) {
      await openView(page, view);
      expect.soft(await overflow(page), view).toBe(0);
    }
  });
}

/** The controls, words and pictures that a notice lies over. */
function underNotice(notice) {
  const box = notice.getBoundingClientRect();
  const isUnder = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.min(right, box.right) - Math.max(left, box.left) > 1 && Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
  };
  const all = [...document.querySelectorAll("a, button, input, select, summary, h1, h2, p, canvas, svg")];
  return all.filter((element) => !notice.contains(element) && element.checkVisibility() && isUnder(element)).map((element) => element.outerHTML.slice(0, 80));
}

for (const [name, link, options, act] of [
  ["on a projector", "#lab&projector=1", { viewport: { width: 1280, height: 720 } }, "Spiral"],
  ["on a phone", "", PHONE, "Spiral"],
  ["in an embed", "#lab&embed=1", { viewport: { width: 700, height: 660 } }, "Spiral"],
  ["in a challenge", "#lab&lesson=ring", { viewport: { width: 1280, height: 720 } }, "New seed"],
]) {
  test(`a notice ${name} is in sight, covers nothing, and leaves the control that caused it in place`, async ({ openLab }) => {
    const lab = await openLab(link, { ...options, drawers: "" });
    await lab.button("Play").click();
    await expect.poll(() => lab.step()).toBeGreaterThan(10);
    await lab.press("Pause");
    const place = await lab.button(act).boundingBox();
    await lab.press(act);
    const notice = lab.notice.locator(".notice");
    await expect(notice).toBeInViewport({ ratio: 1 });
    expect(await notice.evaluate(underNotice)).toEqual([]);
    for (const [side, now] of Object.entries(await lab.button(act).boundingBox())) expect(Math.abs(now - place[side]), side).toBeLessThan(1);
  });
}

test("on a phone the answer to a tap is in sight, and so is the plane after Play", async ({ openLab }) => {
  const lab = await openLab("", { ...PHONE, viewport: { width: 390, height: 664 }, drawers: "" });
  const answer = lab.inspector.getByRole("heading");
  await lab.press("Short");
  await lab.page.evaluate(() => scrollTo(0, 0));
  await expect(answer).toContainText("The probe");
  await expect(answer).toBeInViewport({ ratio: 1 });
  await lab.neurons.last().tap();
  await expect(answer).toContainText("The output neuron");
  await expect(answer).toBeInViewport({ ratio: 1 });
  await lab.button("Clear the selection").tap();
  await lab.press("ArchI");
  await expect(lab.surface).not.toBeInViewport({ ratio: 0.9 });
  await lab.button("Play").tap();
  await expect(lab.surface).toBeInViewport({ ratio: 1 });
  const [bar, plane] = await Promise.all([lab.page.locator(".lab-bar"), lab.surface].map((part) => part.boundingBox()));
  expect(plane.y).toBeGreaterThanOrEqual(bar.y + bar.height);
});

test("on a phone, a finger trains, moves the probe, selects and shares", async ({ openLab }) => {
  const lab = await openLab("", PHONE);
  const { page } = lab;
  for (const control of await page.locator(".screen :is(a, button, summary, select, [type=text]):not(.neuron):visible").all()) {
    const { width, height } = await control.boundingBox();
    expect.soft(Math.min(width, height), await control.evaluate((own) => own.outerHTML.slice(0, 120))).toBeGreaterThanOrEqual(36);
  }
  const typeSizes = await page.locator(".lab :is(select, [type=text])").evaluateAll((all) => all.map((own) => parseFloat(getComputedStyle(own).fontSize)));
  expect(Math.min(...typeSizes)).toBeGreaterThanOrEqual(16);
  await lab.button("One step").tap();
  await expect(lab.headline).toHaveAttribute("data-step", "401");
  await lab.settle();
  await lab.atoms.first().tap();
  await expect(lab.inspector).toContainText("An atom");
  await lab.button("Share").tap();
  await expect(page.getByRole("dialog")).toBeInViewport({ ratio: 1 });
  await lab.button("Close").tap();

  // Last, since the browser takes a tap soon after a swipe for a wish to stop it.
  const [x, y] = await lab.spot(0.2, 0.3);
  const middle = async () => lab.probe.boundingBox().then((box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }));
  const session = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [["touchStart", [await middle()]], ["touchMove", [{ x, y }]], ["touchEnd", []]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(() => middle().then((at) => Math.hypot(at.x - x, at.y - y))).toBeLessThan(3);
});

test("the circuit is a tree whose levels, places and counts agree, and whose keys reach every node", async ({ lab }) => {
  await lab.press("XOR", "ArchI");
  await lab.trainPast(300);
  await lab.press("Expand");
  const items = await lab.page.getByRole("treeitem").evaluateAll((all) =>
    all.map((item) => ({ level: +item.ariaLevel, place: +item.ariaPosInSet, of: +item.ariaSetSize, open: item.ariaExpanded, name: item.ariaLabel })),
  );
  let next = 0;
  const walk = async (level, place, of) => {
    await expect(lab.nodes.nth(next)).toBeFocused();
    const item = items[next++];
    expect(item).toMatchObject({ level, place, of });
    expect(item.name).toMatch(item.open ? /^(AND|OR) of \d+ inputs?, with [\d,]+ atoms? below$/ : /^Atom .*[xy]/);
    if (item.open !== "true") return;
    const inputs = Number(item.name.match(/\d+/)[0]);
    for (let input = 1; input <= inputs; input++) {
      await lab.page.keyboard.press(input === 1 ? "ArrowDown" : "ArrowRight");
      await walk(level + 1, input, inputs);
    }
    await lab.page.keyboard.press("ArrowUp");
  };
  await lab.nodes.first().focus();
  await walk(1, 1, 1);
  expect(next).toBe(items.length);
  expect(Math.max(...items.map((item) => item.level))).toBeGreaterThan(2);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in any view, in the ${colorScheme} theme`, async ({ openLab }) => {
    const lab = await openLab("", { colorScheme, drawers: "tools regions curves settings" });
    await lab.page.evaluate(axe.source);
    const check = async (place) => {
      const { violations, passes } = await lab.page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)), place).toEqual([]);
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
    };
    await lab.button("Share").click();
    await lab.page.getByRole("dialog").locator("summary").click();
    await check("Share");
    await lab.button("Close").click();
    await lab.page.getByLabel("Menu", { exact: true }).click();
    for (const view of VIEWS) {
      if (view !== "Lab") await openView(lab.page, view);
      await check(view);
    }
  });
}

for (const [name, cripple] of [
  ["WebAssembly", () => delete window.WebAssembly],
  ["SIMD", () => (WebAssembly.Module = class { constructor() { throw new WebAssembly.CompileError("no SIMD"); } })],
  ["right sums in SIMD", () => (WebAssembly.Instance = class { exports = { f: () => 0 }; })],
]) {
  test(`a browser without ${name} is told so, and loads nothing`, async ({ visit, site }) => {
    const requests = [];
    const prepare = (page) => page.on("request", (request) => requests.push(request.url())).addInitScript(cripple);
    const page = await visit("", { prepare });
    await expect(page.getByRole("alert")).toContainText("This browser cannot run Sigma Zero");
    await expect(page.getByText("is loading")).toBeHidden();
    expect(requests).toEqual([site.url]);
  });
}

test("a page whose module does not arrive says so, and a reload mends it", async ({ visit }) => {
  const prepare = (page) => page.route(/lab-.*\.wasm/, (route) => route.abort(), { times: 1 });
  const page = await visit("", { prepare, allow: /Failed to load resource/ });
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.reload();
  await expect(new LabPage(page).headline).toContainText(/✓ (verified|proven) in this box/);
});

test("a panic tells the user its message", async ({ visit }) => {
  // The program expects the place that index.html has for it.
  const prepare = (page) => page.addInitScript(() => addEventListener("DOMContentLoaded", () => document.getElementById("page").remove()));
  const page = await visit("", { prepare, allow: /panicked|unreachable/ });
  await expect(page.getByRole("alert")).toContainText(/has stopped.*panicked at .*index\.html has a place for the page/s);
});
