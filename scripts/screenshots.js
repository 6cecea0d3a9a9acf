// Retakes the pictures in docs/ from the build in dist/.

import { join } from "node:path";
import { chromium } from "@playwright/test";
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
  ["lesson.png", "#lab&lesson=bend.2", '.lesson [aria-busy="false"]'],
]) {
  await page.goto(site.url + fragment);
  await page.waitForSelector(sign);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(ROOT, "docs", name) });
}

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
