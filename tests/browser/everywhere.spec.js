// Work outlasts a reload and a closed tab, and panels a message, in all three browsers.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { serveSite } from "../../scripts/site.js";
import { launchWebKit } from "./webkit.js";

/** Playwright's pages and Puppeteer's are alike enough for this. */
async function tabsOf(browser) {
  let page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (work, argument) => page.evaluate(work, argument),
    async replaceTab() {
      const old = page;
      page = await browser.newPage();
      await old.close();
    },
    close: () => browser.close(),
  };
}

const BROWSERS = {
  Chromium: async (chromium) => tabsOf(await chromium.newContext({ serviceWorkers: "block" })),
  Firefox: async () => tabsOf(await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX })),
  WebKit: launchWebKit,
};

/** Presses the first thing that matches a selector and has some words, once there is one. */
function press(page, selector, words = "") {
  const click = ([selector, words]) => {
    const found = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(words));
    found?.click();
    return !!found;
  };
  return expect.poll(() => page.evaluate(click, [selector, words]), selector).toBe(true);
}

const stepOf = (page) => page.evaluate(() => Number(document.querySelector(".lab .headline")?.dataset.step ?? -1));

/** Plays until the run is so many steps on, and gives the step that it has then. */
async function playOn(page, steps) {
  const from = await stepOf(page);
  await press(page, ".lab .play:enabled");
  await expect.poll(() => stepOf(page)).toBeGreaterThan(from + steps);
  return stepOf(page);
}

async function expectWholeRun(page, least) {
  await expect.poll(() => stepOf(page)).toBeGreaterThanOrEqual(least);
  const facts = () => [document.querySelector(".lab .headline").textContent.includes("107 parameters"), document.querySelector(".charts").getAttribute("aria-valuemin")];
  expect(await page.evaluate(facts)).toEqual([true, "0"]);
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`a run in training outlasts a reload and a closed tab in ${name}`, async ({ browser }) => {
    const [site, page] = [await serveSite(), await launch(browser)];
    try {
      await page.goto(site.url);
      await expect.poll(() => stepOf(page)).toBe(400);
      await press(page, ".lab .network button", "Small");
      await expect.poll(() => stepOf(page)).toBe(0);
      const beforeReload = await playOn(page, 300);
      await page.reload();
      await expectWholeRun(page, beforeReload);

      // At 100 steps a second, the last two seconds are all that a tab may take with it.
      const beforeClosing = await playOn(page, 500);
      await page.replaceTab();
      await page.goto(site.url);
      await press(page, "#recent");
      await press(page, "dialog[open] .open", "ArchI on DataII");
      await expect.poll(() => page.evaluate(() => document.querySelector(".lab .headline").textContent)).toContain("107 parameters");
      await expectWholeRun(page, beforeClosing - 200);
    } finally {
      site.close();
      await page.close();
    }
  });
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`Build keeps its panels under a message, and Digits its training over a reload and a closed tab, in ${name}`, async ({ browser }) => {
    const [site, page] = [await serveSite(), await launch(browser)];
    const lowestPanel = () => page.evaluate(() => Math.min(...[...document.querySelectorAll(".build :is(.stage, .nest)")].map((panel) => panel.offsetHeight)));
    const trained = () => page.evaluate(() => [...document.querySelectorAll(".digits .activity")].find((line) => line.textContent.startsWith("Training…"))?.querySelector("progress")?.value ?? 0);
    /** Waits for the first news of training, which must start from where it was. */
    const goesOnFrom = async (share) => {
      let now = 0;
      await expect.poll(async () => (now = await trained()), { intervals: [50] }).toBeGreaterThan(0);
      expect(now).toBeGreaterThan(share);
    };
    try {
      await page.goto(`${site.url}#build`);
      await press(page, ".build .part", "AND");
      await press(page, ".build button:enabled", "Delete");
      await press(page, ".build .compile");
      await expect.poll(() => page.evaluate(() => document.querySelector(".build .error")?.textContent)).toBe("Draw a line first.");
      expect(await lowestPanel()).toBeGreaterThan(200);

      await page.evaluate(() => void (location.hash = "digits.memorised"));
      await press(page, ".digits .card button");
      await page.evaluate(() => {
        const steps = [...document.querySelectorAll(".digits .field")].find((field) => field.textContent === "Steps").querySelector("input");
        steps.value = "200000";
        steps.dispatchEvent(new Event("change", { bubbles: true }));
      });
      await press(page, ".digits .setup .primary");
      await expect.poll(trained).toBeGreaterThan(0.01);
      const reached = await trained();
      await new Promise((resolve) => setTimeout(resolve, 2000));
      await page.reload();
      await goesOnFrom(reached);
      await page.replaceTab();
      await page.goto(site.url);
      await press(page, "#recent");
      await press(page, "dialog[open] .open", "A network in training");
      await goesOnFrom(reached);
    } finally {
      site.close();
      await page.close();
    }
  });
}
