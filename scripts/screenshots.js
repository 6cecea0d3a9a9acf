// Retakes the pictures in docs/ from the build in dist/.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { handIns } from "./links.js";
import { CHROMIUM_OPTIONS, ROOT, serveSite } from "./site.js";

const site = await serveSite();
const browser = await chromium.launch(CHROMIUM_OPTIONS);
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });

const settle = () => page.waitForTimeout(200).then(() => page.waitForSelector('.headline[aria-busy="false"]'));
/** @type {(name: string) => Promise<void>} */
const press = (name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(name: string) => Promise<unknown>} */
const shoot = (name) => page.mouse.move(0, 0).then(settle).then(() => page.screenshot({ path: join(ROOT, "docs", name) }));

await page.goto(site.url);
await page.waitForSelector(".badge.proven");
await shoot("lab.png");

await press("DataIII");
await press("Settings");
await press("Paper's");
await page.getByLabel("Weight seed").fill("3");
await press("Play");
await page.waitForFunction(() => Number(document.querySelector(".headline")?.getAttribute("data-step")) > 10_000, null, { timeout: 120_000 });
await press("Pause");
await press("Settings");
await press("Surface");
await page.waitForSelector("#sheet-view canvas");
await shoot("data-iii.png");

for (const [name, fragment, sign] of [
  ["build.png", "#build", ".build .neuron"],
  ["digits.png", "#digits", ".digits .classifier .weights"],
  ["capacity.png", "#capacity", ".capacity figure"],
  ["shattering.png", "#shattering", ".shattering .unit"],
  ["lesson.png", "#lab&lesson=bend.2", '.lesson .words[aria-busy="false"]'],
  ["classes.png", "#lab&lesson=classes.4", ".badge.proven"],
  ["picture.png", "#lab&lesson=picture.2", ".badge.proven"],
]) {
  await page.goto(site.url + fragment);
  await page.waitForSelector(sign);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(ROOT, "docs", name) });
}

const links = await handIns(browser, site.url, 15);
await page.goto(`${site.url}#lessons.wall`);
await page.getByLabel("Links").fill([...links, links[2].replace("Student+3", "Student+16"), links[0].slice(0, 120)].join("\n"));
await page.getByText(/of 16 solved$/).waitFor();
await page.screenshot({ path: join(ROOT, "docs", "wall.png") });

const phone = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
await phone.goto(`${site.url}#lab&lesson=ramp.4&read=all`);
await phone.waitForSelector('.article [aria-current][aria-busy="false"]');
await phone.screenshot({ path: join(ROOT, "docs", "article.png") });

await page.setViewportSize({ width: 1200, height: 1000 });
await page.goto(`${site.url}#files.breast-cancer`);
await press("Train and explain");
await page.waitForSelector(".rule-scatter svg");
await page.locator("#rule").screenshot({ path: join(ROOT, "docs", "rule.png") });

await page.goto(`${site.url}#files.acas-xu`);
await page.waitForSelector("#ask .badge.proven");
await page.locator("#ask").screenshot({ path: join(ROOT, "docs", "ask.png") });

await browser.close();
site.close();
