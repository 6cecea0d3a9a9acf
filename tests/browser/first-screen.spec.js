// What a first visit sees, before and after the page's code has come.

import { expect, test } from "./fixtures.js";
import { LabPage, SHORT } from "./lab-page.js";
import { PHONE } from "./views.js";

const FIRST = { drawers: "" };

/** The controls in the window, and the type size of each word there. */
const census = (page) =>
  page.evaluate(() => {
    const isSeen = (element, { top, width, height }) => getComputedStyle(element).opacity > 0 && top < innerHeight && width > 1 && height > 1;
    const all = [...document.querySelectorAll('a[href], button, input, select, summary, [tabindex="0"]')];
    const controls = all.filter((control) => !control.matches(".neuron") && isSeen(control, control.getBoundingClientRect()));
    const sizes = [];
    for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
      const { data, parentElement: parent } = walker.currentNode;
      if (!isSeen(parent, parent.getBoundingClientRect())) continue;
      sizes.push(...(data.match(/\S+/g) ?? []).map(() => parseFloat(getComputedStyle(parent).fontSize)));
    }
    return { controls: controls.length, words: sizes.length, small: sizes.filter((size) => size < 13).length };
  });

test("the Lab opens as network = picture = circuit, with few controls and words", async ({ openLab }, testInfo) => {
  const { page, headline } = await openLab("", FIRST);
  await expect(headline).toContainText("proven");
  await expect(page.locator("#offline")).toHaveAttribute("data-saved");
  const counts = await census(page);
  testInfo.annotations.push({ type: "census", description: JSON.stringify(counts) });
  expect(counts.words).toBeGreaterThan(50);
  for (const [what, most] of Object.entries({ controls: 35, words: 140, small: 30 })) expect(counts[what], what).toBeLessThanOrEqual(most);
  for (const part of [".neurons", ".surface", ".board"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
    const { width, height } = await page.locator(part).boundingBox();
    expect(Math.min(width, height), part).toBeGreaterThan(330);
  }
  await expect(page.locator('[data-sign="="]')).toHaveCount(2);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect.poll(async () => (await page.locator(".neurons .neuron").first().boundingBox()).width).toBeGreaterThan(25);
  await page.getByRole("link", { name: "Take the tour" }).click();
  await expect(page.getByRole("article", { name: "Lesson" })).toContainText("Ramps make a broken line");
});

test("a drawer stays open once it is opened", async ({ openLab }) => {
  const lab = await openLab("", FIRST);
  const insides = { Tools: lab.button("Whole plane"), Regions: lab.button("Grid"), Curves: lab.page.getByText("Loss", { exact: true }), Settings: lab.button("New seed") };
  for (const [name, inside] of Object.entries(insides)) {
    await expect(inside).toBeHidden();
    await lab.press(name);
  }
  await lab.page.reload();
  for (const inside of Object.values(insides)) await expect(inside).toBeVisible();
  await lab.press("Settings");
  await expect(insides.Settings).toBeHidden();
});

test("on a phone the plane, the circuit and the probe's label fit one screen, with Play and the data", async ({ openLab }) => {
  const lab = await openLab("", { ...PHONE, ...FIRST });
  const parts = [lab.surface, lab.page.locator(".board"), lab.inspector.getByRole("heading"), lab.button("Play"), lab.button("Spiral")];
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.99 });
  // What Safari's bars leave of the same screen.
  await lab.page.setViewportSize({ width: 390, height: 664 });
  await lab.page.locator(".lab-bar").evaluate((bar) => bar.scrollIntoView());
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.95 });
  const [bar, plane, board, label] = await Promise.all([lab.page.locator(".lab-bar"), ...parts].map((part) => part.boundingBox()));
  expect(plane.y).toBeGreaterThanOrEqual(bar.y + bar.height);
  expect(label.y).toBeGreaterThanOrEqual(board.y + board.height);
});

test("the opening picture is in the HTML, and says what the live Lab then says", async ({ visit }) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const prepare = (page) => page.route(/lab-.*\.wasm/, (route) => released.then(() => route.continue()));
  const page = await visit("", { ...FIRST, prepare });
  const poster = page.locator("#poster");
  await expect(poster.locator(".edge")).toBeVisible();
  const [claim, captions] = [await poster.locator("strong").textContent(), await poster.locator(".caption").allTextContents()];
  const place = await poster.locator(".plot .stage").boundingBox();
  release();
  await expect(poster).toHaveCount(0);
  const lab = new LabPage(page);
  await expect(lab.headline).toContainText(claim);
  await expect(page.locator(".lab .caption")).toHaveText(captions);
  for (const [side, live] of Object.entries(await lab.surface.boundingBox())) expect(Math.abs(live - place[side]), side).toBeLessThan(12);
});

test("a tap on the opening picture selects what is there, once the Lab is live", async ({ visit }) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const prepare = (page) => page.route(/lab-.*\.wasm/, (route) => released.then(() => route.continue()));
  const lab = new LabPage(await visit("", { ...PHONE, ...FIRST, prepare }));
  await lab.page.locator("#poster .plot .stage").tap({ position: { x: 40, y: 40 } });
  release();
  await expect(lab.inspector.getByRole("button", { name: "Clear the selection" })).toBeVisible();
});

test("a link, another view and a reload of other work never show the opening picture", async ({ visit, lab }) => {
  const hold = (page) => page.route(/(lab-|whole).*\.wasm/, () => {});
  await lab.press("XOR");
  await hold(lab.page);
  await lab.page.reload();
  for (const page of [lab.page, await visit(SHORT, { prepare: hold }), await visit("#digits", { prepare: hold })]) {
    await expect(page.getByText("Sigma Zero is loading")).toBeVisible();
    await expect(page.locator("#poster")).toBeHidden();
  }
});

test("the menu leads to the paper and to a manual whose links all arrive", async ({ lab, visit }) => {
  await lab.page.getByLabel("Menu", { exact: true }).click();
  await expect(lab.page.getByRole("link", { name: "The paper" })).toHaveAttribute("href", /arxiv\.org\/abs\/2003\.11619/);
  const page = await visit(await lab.page.getByRole("link", { name: "The manual", exact: true }).evaluate((link) => link.href));
  const { pages, broken } = await page.evaluate(async () => {
    const [wanted, broken, pages] = [new Set([location.href]), [], new Set()];
    for (const address of wanted) {
      const [file, anchor] = address.split("#");
      const response = await fetch(file);
      const own = new DOMParser().parseFromString(file.endsWith(".html") ? await response.text() : "", "text/html");
      if (!response.ok || (anchor && !own.getElementById(decodeURIComponent(anchor)))) broken.push(address);
      pages.add(file);
      for (const link of own.querySelectorAll('main a:not([href^="https:"]), img')) wanted.add(new URL(link.getAttribute("href") ?? link.getAttribute("src"), file).href);
    }
    return { pages: pages.size, broken };
  });
  expect(broken).toEqual([]);
  expect(pages).toBeGreaterThan(15);
});
