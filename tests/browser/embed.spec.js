// The page in a frame of another site, whose storage the browser keeps apart from a tab's.

import { CHROMIUM_OPTIONS } from "../../scripts/site.js";
import { expect, test } from "./fixtures.js";
import { LabPage } from "./lab-page.js";

// Playwright switches the partitions off, and the last such argument counts.
test.use({ launchOptions: { ...CHROMIUM_OPTIONS, args: [...CHROMIUM_OPTIONS.args, "--disable-features=Translate"] } });

/** Shows the HTML that the Share dialog gives in a page of the site `host`, after a visit to the whole page. */
async function embed(page, site, host, options = []) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByText("For a class").click();
  for (const name of ["Embed in another page", ...options]) await page.getByRole("checkbox", { name }).check();
  const html = await page.getByLabel("HTML").inputValue();
  await page.evaluate(() => (localStorage.mark = "whole page"));
  await page.goto(`${site.url.replace("127.0.0.1", host)}bench/blank.html`);
  await page.evaluate((html) => (document.body.innerHTML = `<main style="width: 900px">${html}</main>`), html);
  return new LabPage(page.frameLocator("iframe"));
}

const ELSEWHERE = { allow: /asked for http:\/\/localhost/ };

test("on another site an embed keeps its own work, and takes it to the whole page", async ({ openLab, site }) => {
  const { page } = await openLab("", ELSEWHERE);
  const lab = await embed(page, site, "localhost");
  await expect(lab.headline).toHaveAttribute("data-step", "400");
  const [frame] = page.mainFrame().childFrames();
  expect(await frame.evaluate(() => localStorage.mark)).toBeUndefined();
  for (const name of ["Settings", "One step"]) await lab.button(name).click();
  await expect(lab.headline).toHaveAttribute("data-step", "401");
  await Promise.all([frame.waitForNavigation(), frame.evaluate(() => location.reload())]);
  await expect(lab.headline).toHaveAttribute("data-step", "401");
  const [whole] = await Promise.all([page.context().waitForEvent("page"), frame.getByRole("link", { name: "Open in Sigma Zero" }).click()]);
  await expect(new LabPage(whole).headline).toHaveAttribute("data-step", "401");
  await expect(whole.getByRole("navigation", { name: "Views" })).toBeVisible();
});

test("an embed neither opens nor changes the visitor's drawers, and has no Tools without buttons", async ({ openLab, site }) => {
  const { page } = await openLab();
  const lab = await embed(page, site, "127.0.0.1", ["Panels' buttons"]);
  await expect(lab.button("Settings")).toHaveAttribute("aria-expanded", "false");
  await expect(lab.button("Tools")).toBeHidden();
  await lab.button("Curves").click();
  expect(await page.evaluate(() => localStorage["sigma-zero-drawers"])).toBe("tools curves settings");
});

test("an embed of Build leads back from the Lab to the same work", async ({ visit, site }) => {
  const page = await visit("#build", ELSEWHERE);
  const lab = await embed(page, site, "localhost");
  const score = lab.page.locator(".build .headline");
  await lab.button("Add a line").click();
  const words = await score.textContent();
  await expect(lab.button(/Back to/)).toBeHidden();
  await lab.button("Turn into a network").click();
  await expect(lab.headline).toContainText("It is exactly");
  await lab.button("← Back to Build").click();
  await expect(score).toBeVisible();
  await expect(score).toHaveText(words);
});
