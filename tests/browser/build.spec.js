// Circuits by hand, the networks that they turn into, and the guarantee.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { LabPage } from "./lab-page.js";
import { PHONE, openView } from "./views.js";

const XOR = `#${readFileSync("tests/links/v1-build.txt", "utf8").trim()}`;

class BuildPage {
  constructor(page) {
    this.page = page;
    this.view = page.locator(".build");
    this.score = this.view.locator(".headline");
    this.stage = this.view.locator(".sketch .stage");
    this.error = this.view.getByRole("alert");
  }

  button(name) {
    return this.view.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async spot([across, down]) {
    const { x, y, width, height } = await this.stage.boundingBox();
    return [x + across * width, y + down * height];
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.spot(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.spot(to)), { steps: 6 });
    await this.page.mouse.up();
  }

  async startOn(set) {
    await this.press("Gate 1 AND 2", "Delete");
    await this.view.getByLabel("Points", { exact: true }).selectOption(set);
  }

  share() {
    return new LabPage(this.page).share();
  }
}

test("XOR is built by hand, turned into a network, proven, trained and shared", async ({ visit, openLab }) => {
  const build = new BuildPage(await visit("#build"));
  await build.startOn("XOR");
  // Each line is True on its left: right of the middle, above it, left of it, and below it.
  await build.drag([0.51, 0.1], [0.51, 0.3]);
  await build.drag([0.7, 0.49], [0.9, 0.49]);
  await build.drag([0.47, 0.9], [0.48, 0.7]);
  await build.drag([0.3, 0.53], [0.1, 0.52]);
  await build.press("Line 3", "AND", "Line 1", "Line 2", "AND", "Gate (1 AND 2) AND (3 AND 4)", "OR");
  if (!(await build.score.textContent()).includes("200 of 200")) await build.press("Fit");
  await expect(build.score).toHaveText("Your circuit of 4 lines gets 200 of 200 points right.");
  await build.press("Gate 1 AND 2");
  await expect(build.view.locator(".neuron.lit")).toHaveCount(3);
  const byHand = await build.share();

  await build.press("Turn into a network");
  const lab = new LabPage(build.page);
  await expect(lab.headline).toContainText(/43 parameters.*circuit of 4 straight lines.*proven on the whole plane/);
  await lab.trainPast(30, "100 steps/s");
  const friend = await openLab(await lab.share());
  expect(await friend.step()).toBe(await lab.step());
  await expect(friend.headline).toContainText("43 parameters");
  await expect(new BuildPage(await visit(byHand)).score).toContainText("4 lines gets 200 of 200");
  await build.page.goBack();
  await expect(build.score).toContainText("4 lines gets 200 of 200");
});

test("lines move by drag and by keys, each change is one undo, and a reload keeps the work", async ({ visit }) => {
  const build = new BuildPage(await visit(XOR));
  await expect(build.score).toContainText("200 of 200");
  const handle = await build.view.locator('[data-handle="0"]').first().boundingBox();
  await build.page.mouse.move(handle.x + handle.width / 2, handle.y + handle.height / 2);
  await build.page.mouse.down();
  await build.page.mouse.move(handle.x + 150, handle.y, { steps: 6 });
  await build.page.mouse.up();
  await expect(build.score).not.toContainText("200 of 200");
  await build.page.keyboard.press("Control+z");
  await expect(build.score).toContainText("200 of 200");
  await expect(build.button("Undo")).toBeDisabled();

  await build.button("Line 1").press("Enter");
  for (let press = 0; press < 12; press++) await build.page.keyboard.press("ArrowRight");
  await expect(build.score).not.toContainText("200 of 200");
  await build.press("Fit");
  await expect(build.score).toContainText("200 of 200");
  await build.press("Gate 3 AND 4", "Flip");
  const link = await build.share();
  await build.page.reload();
  await expect(build.button("Gate 3 OR 4")).toBeVisible();
  expect(await build.share()).toBe(link);
});

test("an embed shows its tiles, and opens its work and its network in the whole page", async ({ visit }) => {
  const build = new BuildPage(await visit(`${XOR}&title=Week+3&embed`, { viewport: { width: 700, height: 560 } }));
  const openWhole = async () => {
    const opened = build.page.context().waitForEvent("page");
    await build.page.getByRole("link", { name: "Open in Sigma Zero" }).click();
    const page = await opened;
    await expect(page.locator(".masthead")).toBeVisible();
    await expect(page.locator("#teacher")).toHaveText("Week 3");
    return page;
  };
  await expect(build.button("Line 4")).toBeInViewport();
  await build.press("Add a line");
  await expect(new BuildPage(await openWhole()).score).toContainText("5 lines");
  await build.press("Undo", "Turn into a network");
  await expect(new LabPage(build.page).headline).toContainText("43 parameters");
  await expect(new LabPage(await openWhole()).headline).toContainText("43 parameters");
});

test("on a phone the challenge shows its whole picture, and offers no other points", async ({ visit }) => {
  const build = new BuildPage(await visit("#build&lesson=hand", PHONE));
  await expect(build.page.locator(".lesson .badge")).toHaveText("Not solved");
  await expect(build.stage).toBeInViewport({ ratio: 1 });
  await expect(build.button("Start from the Lab's circuit")).toBeHidden();
  await expect(build.view.getByLabel("Points", { exact: true })).toBeHidden();
});

test("the keyboard's focus follows the work", async ({ visit }) => {
  const build = new BuildPage(await visit("#build"));
  await build.button("Add a line").press("Enter");
  await expect(build.button("Line 3")).toBeFocused();
  await build.page.keyboard.press("Delete");
  await expect(build.view.locator(".part").first()).toBeFocused();
  await build.button("Trace a shape").press("Enter");
  await expect(build.stage).toBeFocused();
});

test("a shape is traced by touch, and one that crosses itself is refused", async ({ visit }) => {
  const build = new BuildPage(await visit("#build", PHONE));
  await build.startOn("Ring");
  const trace = async (corners) => {
    await build.press("Trace a shape");
    for (const corner of [...corners, corners[0]]) await build.page.touchscreen.tap(...(await build.spot(corner)));
  };
  await trace([[0.3, 0.3], [0.7, 0.7], [0.7, 0.3], [0.3, 0.8]]);
  await expect(build.error).toContainText("crosses itself");
  await expect(build.error).toBeInViewport({ ratio: 1 });
  await trace([[0.3, 0.3], [0.5, 0.45], [0.7, 0.3], [0.7, 0.7], [0.3, 0.7]]);
  await expect(build.score).toContainText("5 lines");
  await expect(build.view.getByRole("button", { name: /^Gate \d OR \d$/ })).toHaveCount(1);
  expect(await build.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("the Lab's circuit is a starting point, a large one is told so, and a cut link loses nothing", async ({ lab }) => {
  const build = new BuildPage(lab.page);
  await lab.page.getByRole("link", { name: "Edit by hand" }).click();
  await expect(build.score).toHaveText("Your circuit of 12 lines gets 200 of 200 points right.");
  for (let line = 0; line < 32; line++) await build.press("Add a line");
  await build.press("Turn into a network");
  await expect(build.error).toContainText("too large for the Lab");
  await lab.page.evaluate((link) => (location.hash = link), XOR.slice(0, -9));
  await expect(lab.page.locator("#build-view .bad-link")).toContainText("cut short");
  await lab.page.goBack();
  await expect(build.score).toContainText("44 lines");
});

test("the challenge is judged as it is built, and its hand-in is judged again", async ({ visit }) => {
  const build = new BuildPage(await visit("#build&lesson=hand"));
  const verdict = (page) => page.locator(".lesson .badge");
  await expect(verdict(build.page)).toHaveText("Not solved");
  await build.press("Trace a shape");
  for (const corner of [[0.02, 0.02], [0.02, 0.98], [0.37, 0.32], [0.63, 0.68], [0.98, 0.02], [0.02, 0.02]]) await build.page.mouse.click(...(await build.spot(corner)));
  await expect(build.score).toContainText("5 lines");
  await build.page.reload();
  for (const edge of [[0.02, 0.5], [0.5, 0.02]]) {
    await build.page.mouse.click(...(await build.spot(edge)));
    await build.press("Delete");
  }
  if (!(await build.score.textContent()).includes("200 of 200")) await build.press("Fit");
  await expect(verdict(build.page)).toHaveText("Solved");
  await build.page.getByRole("button", { name: "Hand in" }).click();
  await build.page.getByLabel("Your name").fill("Student 1");
  await build.page.keyboard.press("Enter");
  await expect(build.page.getByRole("heading", { name: "Link copied" })).toBeVisible();
  await expect(verdict(await visit(await build.page.evaluate(() => navigator.clipboard.readText())))).toHaveText("Solved");
});

test("own work, an attempt, a friend's hand-in and a lesson's step are each kept apart", async ({ visit }) => {
  const page = await visit("#build");
  const build = new BuildPage(page);
  const go = (link) => page.evaluate((hash) => (location.hash = hash), link);
  const shows = (lines) => expect(build.score).toContainText(`of ${lines} gets`);
  await build.press("Add a line");
  await shows("3 lines");
  await go("#build&lesson=hand");
  await expect(build.score).toContainText("Drag across");
  await build.press("Add a line");
  await shows("1 line");
  expect(await build.share()).toMatch(/&lesson=hand$/);

  await go("#build&lesson=compile.3");
  await shows("4 lines");
  await build.press("Add a line");
  await page.reload();
  await expect(page.locator(".lesson .words")).toHaveAttribute("aria-busy", "false");
  await shows("5 lines");
  await go("#build");
  await shows("3 lines");
  await build.press("Undo");
  await shows("2 lines");
  await build.press("Redo", "Start from the Lab's circuit");
  await shows("12 lines");
  await page.evaluate(() => document.getElementById("recent").click());
  await page.getByRole("button", { name: /^3 lines on/ }).click();
  await shows("3 lines");

  await go(`${XOR}&lesson=hand`);
  await shows("4 lines");
  await expect(page.locator(".lesson .badge")).toBeVisible();
  await go(`${XOR.slice(0, -9)}&lesson=hand`);
  await expect(page.locator(".lesson .badge")).toBeHidden();
  await go("#build&lesson=hand");
  await shows("1 line");
});

test("a first-layer neuron's line is dragged, as one change", async ({ lab }) => {
  await lab.press("ArchI");
  const before = await lab.contents();
  await lab.neurons.first().click();
  await expect(lab.inspector).toContainText("Drag the line");
  const weights = () => lab.inspector.getByRole("textbox").evaluateAll((fields) => fields.map((field) => field.value));
  for (const [name, value] of [["x", "1"], ["y", "0"], ["bias", "0"]]) await lab.enter(name, value);
  await lab.settle();
  const zero = await lab.page.locator(".axis.x span").getByText("0", { exact: true }).boundingBox();
  const [x, [, y]] = [zero.x + zero.width / 2, await lab.spot(0.5, 0.5)];
  await lab.drag([x, y], [x - 60, y]);
  const [across, up, bias] = await weights();
  expect([across, up, Number(bias) > 0.5]).toEqual(["1", "0", true]);
  await lab.drag([x - 60, y - 100], [x, y - 100]);
  expect((await weights())[1]).toMatch(/^[-−]0\.[1-9]/);
  await lab.press("Undo", "Undo");
  expect(await weights()).toEqual(["1", "0", "0"]);
  expect((await lab.contents()).view.window).toEqual(before.view.window);
});

test("a guarantee is given only on independent points, and weight decay travels in a link", async ({ lab, openLab }) => {
  const promise = lab.page.getByRole("group", { name: "Guarantee" });
  await lab.press("ArchI");
  await openView(lab.page, "Capacity");
  await expect(promise).toContainText("There is no guarantee: it needs points that were drawn independently");
  await promise.getByRole("button").click();
  await expect(lab.page.getByLabel("Independent points")).toBeChecked();
  await lab.enter("L2 decay", "2");
  await expect(lab.page.getByRole("alert").getByText("decay must be 0 to 1")).toBeVisible();
  await lab.enter("L2 decay", "0.001");
  await lab.trainPast(500);
  const { setup } = await (await openLab(await lab.share())).contents();
  expect([setup.recipe.decay, setup.data.independent]).toEqual([[0.001, 0], true]);
  await openView(lab.page, "Capacity");
  await expect(promise).toContainText(/this network errs on under [\d.]+% of new points.*its short circuit errs on under/);

  await openView(lab.page, "Lab");
  await lab.press("Paint True points");
  await lab.page.mouse.click(...(await lab.spot(0.1, 0.1)));
  await openView(lab.page, "Capacity");
  await expect(promise).toContainText("some were painted or erased");
});

test("a table's rule has a guarantee, and its network has one on the whole space alone", async ({ visit }) => {
  const page = await visit("#files.iris");
  await page.getByRole("button", { name: "Train and explain" }).click();
  await expect(page.locator("#rule .guarantee")).toContainText(/this rule differs from the network on under.*errs on under.*assumes independent rows/);
  await page.getByRole("button", { name: "Show it" }).click();
  await expect(page.locator("#study .guarantee")).toContainText("not verified on the whole space");
  await page.getByRole("button", { name: "Whole space" }).click();
  await expect(page.locator("#study .guarantee")).toContainText("too large for so few rows to promise");
});
