import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { LabPage } from "./lab-page.js";
import { PHONE, recentWork } from "./views.js";

const HANDED_IN = `#${readFileSync("tests/links/challenge-ring.txt", "utf8").trim()}`;

const bar = (page) => page.getByRole("region", { name: "Lesson" });
const words = (page) => bar(page).locator(".words");

async function arrive(page, name) {
  await expect(page).toHaveURL(new RegExp(`&lesson=${name}(&|$)`));
  await expect(bar(page).getByRole("heading")).toContainText(`step ${name.split(".")[1]} of`);
  await expect(words(page)).toHaveAttribute("aria-busy", "false");
}

/** What must hold in the page itself, beside the words. */
const CLAIMS = {
  "line.1": async (page) => {
    await expect(words(page)).toContainText("beyond the purple line. The other line is");
    const column = Array.from({ length: 1000 }, (_, place) => [0.5, place / 1000]);
    const isPurple = ([red, green, blue, alpha]) => alpha > 200 && red > green + 40 && blue > green + 80;
    const hasPurple = async (layer) => (await new LabPage(page).pixels(layer, column)).some(isPurple);
    await expect.poll(() => Promise.all(["lit", "network"].map(hasPurple))).toEqual([true, false]);
  },
  "logic.1": (page) => expect(new LabPage(page).headline).toBeHidden(),
  "logic.3": (page) => expect(new LabPage(page).nodes.first()).toHaveAccessibleName(/OR.* 3 atoms/),
  "boundary.3": async (page) => expect(words(page)).toContainText(`these ${await new LabPage(page).atoms.count()} atoms`),
  "noise.3": async (page) => expect(words(page)).toContainText(`grown to ${await new LabPage(page).atoms.count()} atoms`),
  "same.1": (page) => expect(new LabPage(page).headline).toContainText("proven in this box"),
  "same.2": (page) => expect(new LabPage(page).headline.locator(".differs")).toBeVisible(),
  "same.4": (page) => expect(new LabPage(page).headline).toContainText("proven on the whole plane"),
  "repair.1": (page) => expect(page.locator(".digits p.headline")).toContainText(/Gate \d+ has memorised its \ds\./),
  "repair.2": (page) => expect(page.locator(".digits .card.chosen")).toContainText("memorised"),
  "repair.3": (page) => expect(page.locator(".digits p.headline")).toContainText("Validation accuracy rose"),
  "repair.4": async (page) => {
    const [before, after] = (await page.locator(".digits .tested", { hasText: "%" }).textContent()).match(/[\d.]+(?=%)/g).map(Number);
    expect(after).toBeGreaterThan(before);
  },
  "ramp.4": (page) => expect(new LabPage(page).atoms).toHaveCount(4),
  "classes.3": (page) => expect(new LabPage(page).headline).toContainText(/Its 3 classes .* 16 straight lines in all/),
  "picture.2": (page) => expect(new LabPage(page).headline).toContainText(/62 .*proven/),
  "picture.4": (page) => expect(page.locator(".lab div.simplify")).toContainText("With 16 lines"),
  "shatter.4": async (page) => {
    const result = page.locator("#maass .badge");
    await expect(result).toContainText("right on all 1,024 points");
    expect(await result.evaluate(isUncovered)).toBe(true);
  },
  "compile.2": (page) => expect(page.locator(".build .neuron.lit")).toHaveCount(4),
  "promise.2": async (page) => expect(words(page)).toContainText(`exactly ${await new LabPage(page).atoms.count()} lines`),
  "promise.3": async (page) => expect(new LabPage(page).atoms).toHaveCount(Number((await words(page).textContent()).match(/These (\d+)/)[1])),
};

/** Whether the element starts below the bar, with nothing over it, and ends in the window if it can. */
function isUncovered(element) {
  const { left, top, width, height, bottom } = element.getBoundingClientRect();
  const foot = document.querySelector(".lesson").getBoundingClientRect().bottom;
  const over = document.elementFromPoint(left + Math.min(width, innerWidth) / 2, top + Math.min(height / 2, 20));
  return top >= foot - 1 && (bottom <= innerHeight + 1 || height > innerHeight - foot - 16) && (element.contains(over) || over.contains(element));
}

const PARTS = {
  headline: ".lab > .headline",
  play: ".lab .play",
  network: ".neurons",
  plane: ".lab .plot",
  surface: "#sheet-view canvas",
  regions: "#regions-note",
  circuit: ".lab .board",
  inspector: ".lab .inspector",
  lines: ".regions .slider",
  counts: ".counts",
  curves: ".charts",
  trees: ".trees .figures",
};

const PROJECTOR = { viewport: { width: 1280, height: 720 } };

for (const [size, link, options] of [["a projector, with a clicker", "&projector=1", PROJECTOR], ["a phone", "", PHONE]]) {
  test(`every lesson is walked on ${size}`, async ({ visit }) => {
    test.slow();
    const page = await visit(`#lessons${link}`, options);
    const entries = page.locator('.catalogue a[href$=".1"]');
    await expect(entries.locator("svg")).toHaveCount(14);
    const steps = await entries.evaluateAll((links) =>
      links.flatMap((link) => {
        const [name, count] = [link.hash.match(/lesson=(\w+)/)[1], Number(link.textContent.match(/(\d+) steps/)[1])];
        return Array.from({ length: count }, (_, step) => `${name}.${step + 1}`);
      }),
    );
    expect(steps).toEqual(expect.arrayContaining(Object.keys(CLAIMS)));
    await entries.first().click();
    for (const name of steps) {
      await arrive(page, name);
      await expect(words(page), name).not.toContainText(/[$\\{}]/);
      await expect(words(page), name).toBeInViewport({ ratio: 1 });
      const outlined = (await page.locator("#lesson-bar style").first().textContent()).split(" {")[0].trim();
      if (outlined) await expect.configure({ soft: true, timeout: 10_000 }).poll(() => page.locator(outlined).first().evaluate(isUncovered), name).toBe(true);
      const shown = (await page.locator("html").getAttribute("data-shows"))?.split(" ");
      for (const [part, selector] of shown ? Object.entries(PARTS) : []) {
        await expect(page.locator(selector), `${name}: ${part}`).toBeVisible({ visible: shown.includes(part) });
        if (shown.includes(part) && !options.hasTouch) expect.soft(await page.locator(selector).evaluate(isUncovered), `${name}: ${part}`).toBe(true);
      }
      await CLAIMS[name]?.(page);
      if (options.hasTouch || name === steps.at(-1)) await bar(page).locator(".next").click();
      else await page.keyboard.press("PageDown");
    }
    await expect(bar(page)).toBeHidden();
    await expect(entries.first()).toBeVisible();
  });
}

/** Has the store take two seconds over Shattering's document. */
function slowTheStore() {
  const { set } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "onsuccess");
  const late = (answer) => {
    answer();
    globalThis.hasAnswered = true;
  };
  Object.defineProperty(IDBRequest.prototype, "onsuccess", {
    set(answer) {
      set.call(this, () => (this.result?.summary?.slot.includes("shattering") ? setTimeout(late, 2000, answer) : answer()));
    },
  });
}

test("a step waits for its view's stored work, which would otherwise undo it", async ({ visit }) => {
  const page = await visit("#shattering&lesson=shatter.4");
  await arrive(page, "shatter.4");
  await expect(await recentWork(page)).toContainText("Labelled points");
  await page.addInitScript(slowTheStore);
  await page.reload();
  await page.waitForFunction(() => globalThis.hasAnswered);
  await arrive(page, "shatter.4");
  await CLAIMS["shatter.4"](page);
});

for (const [, view, lesson] of readFileSync("docs/teaching.md", "utf8").matchAll(/\| `#(\w+)&lesson=(\w+)\.1`/g)) {
  test(`every step of the lesson ${lesson} finishes from its own link, and again after a reload`, async ({ visit }) => {
    for (let step = 1, last = 1; step <= last; step++) {
      const name = `${lesson}.${step}`;
      const page = await visit(`#${view}&lesson=${name}`);
      await arrive(page, name);
      const told = await words(page).textContent();
      await page.reload();
      await arrive(page, name);
      await expect(words(page)).toHaveText(told);
      await CLAIMS[name]?.(page);
      last = Number((await bar(page).getByRole("heading").textContent()).match(/of (\d+)$/)[1]);
      await page.close();
    }
  });
}

test("after a click on a gate or a choice from a list, the arrows still change step", async ({ visit }) => {
  const page = await visit("#build&lesson=compile.3");
  await arrive(page, "compile.3");
  await page.locator(".build .part").last().click();
  await page.keyboard.press("ArrowRight");
  await arrive(page, "compile.4");

  await page.evaluate(() => (location.hash = "lab&lesson=same.2"));
  await arrive(page, "same.2");
  await page.getByLabel("Grid size").click();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Grid size")).toHaveValue("64");
  await page.keyboard.press("ArrowRight");
  await arrive(page, "same.3");
});

test("Undo stays within a step, and only a step that the user changed is in Recent work", async ({ visit }) => {
  const lab = new LabPage(await visit("#lab&lesson=line.1"));
  await arrive(lab.page, "line.1");
  await lab.press("Switch off");
  await expect(lab.button("Undo")).toBeEnabled();
  for (const next of ["line.2", "line.3", "line.4"]) {
    await bar(lab.page).locator(".next").click();
    await arrive(lab.page, next);
    await expect(lab.button("Undo")).toBeHidden();
  }
  await lab.page.keyboard.press("Control+z");
  await expect((await recentWork(lab.page)).locator(".open span")).toHaveText([/on DataI, .*step 0/]);
});

test("a step is a link, which keeps a teacher's note, and the arrows and Back move between steps", async ({ visit }) => {
  const page = await visit("#lab&lesson=bend.2&title=Week+3");
  await arrive(page, "bend.2");
  const first = await words(page).textContent();
  await page.keyboard.press("ArrowRight");
  await arrive(page, "bend.3");
  await expect(page.getByRole("heading", { name: "Week 3" })).toBeVisible();
  await page.goBack();
  await expect(words(page)).toHaveText(first);

  await new LabPage(page).probe.focus();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("PageUp");
  await arrive(page, "bend.1");
  await page.evaluate(() => (location.hash = "lab&lesson=nothing"));
  await expect(bar(page)).toContainText("does not exist");
});

test("after a drag the arrows still change step, and the whole Lab is one press away", async ({ visit }) => {
  const lab = new LabPage(await visit("#lab&lesson=line.2", { drawers: "" }));
  await arrive(lab.page, "line.2");
  const dragAcross = async (part) => {
    const { x, y, width, height } = await part.boundingBox();
    await lab.drag([x + width / 2, y + height / 2], [x + width / 2 - 30, y + height / 2]);
  };
  await dragAcross(lab.page.locator(".curves").first());
  await lab.page.keyboard.press("ArrowRight");
  await arrive(lab.page, "line.3");
  await dragAcross(lab.probe);
  for (const next of ["line.4", "bend.1"]) {
    await lab.page.keyboard.press("ArrowRight");
    await arrive(lab.page, next);
  }
  await dragAcross(lab.page.locator(".regions .slider input"));
  await lab.page.keyboard.press("ArrowRight");
  await arrive(lab.page, "bend.2");
  await expect(lab.button("Play")).toBeHidden();
  await lab.press("Whole Lab");
  await expect(lab.button("Play")).toBeVisible();
});

test("an embedded lesson leaves its host page where it is", async ({ visit, site }) => {
  const host = await visit("bench/blank.html");
  await host.setContent(`<iframe src="${site.url}#lab&lesson=line.2&embed=1" style="margin-top: 600px; width: 700px; height: 420px"></iframe>`);
  await expect(host.frameLocator("iframe").locator(".lesson .words")).toHaveAttribute("aria-busy", "false");
  expect(await host.evaluate(() => scrollY)).toBe(0);
});

test("the run from before the lessons waits under Lab, even after a reload", async ({ lab }) => {
  await lab.press("XOR", "One step");
  const before = await lab.contents();
  await lab.page.getByRole("link", { name: "Lessons" }).click();
  await lab.page.getByRole("link", { name: "One neuron is a line" }).click();
  await arrive(lab.page, "line.1");
  await lab.page.reload();
  await arrive(lab.page, "line.1");
  await lab.page.getByRole("link", { name: "Lab", exact: true }).click();
  await lab.settle();
  expect(await lab.contents()).toEqual(before);
});

test("a challenge is solved, handed in, and checked again from its link", async ({ openLab }) => {
  const lab = await openLab("#lab&lesson=ring");
  const verdict = (page) => bar(page).locator(".badge");
  await expect(verdict(lab.page)).toHaveText("Not solved at step 0");
  await expect(lab.button("Hand in")).toBeHidden();
  await lab.enter("Widths", "3");
  await lab.trainPast(2000);
  await expect(verdict(lab.page)).toHaveText(`Solved at step ${(await lab.step()).toLocaleString("en")}`);
  await lab.page.evaluate(() => (location.hash = "lab&lesson=line.1"));
  await arrive(lab.page, "line.1");
  await lab.page.goBack();
  await lab.button("Link").click();
  await expect(lab.page.getByRole("textbox", { name: "Link" })).toHaveValue(/#lab&lesson=ring$/);
  await lab.button("Close").click();
  await lab.button("Hand in").click();
  await lab.page.getByLabel("Your name").fill("Student 1");
  const link = await lab.page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link).toMatch(/#r\.v1\.[\w-]{50,220}&by=Student\+1&lesson=ring$/);

  for (const address of [link, HANDED_IN]) {
    const teacher = await openLab(address);
    await expect(verdict(teacher.page)).toContainText("Solved at step");
    await teacher.page.evaluate(() => (location.hash = location.hash.replace("=ring", "=xor")));
    await expect(bar(teacher.page)).toContainText("this is other data");
    await expect(verdict(teacher.page)).toContainText("Not solved");
  }
});

test("the step on the memorised gate speaks of that gate, whichever was clicked last", async ({ visit }) => {
  const page = await visit("#digits&lesson=repair.1");
  await arrive(page, "repair.1");
  await page.locator(".digits .card").first().click();
  await expect(page.locator(".digits .card.chosen")).toContainText("Output");
  await bar(page).locator(".next").click();
  await arrive(page, "repair.2");
  await expect(page.locator(".digits .card.chosen")).toContainText("memorised");
});
