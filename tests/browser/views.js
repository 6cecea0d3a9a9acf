// The views, and how to tell that each has done its first work.

import { expect } from "@playwright/test";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

const SIGNS = {
  Lab: ".lab .board .node",
  Build: ".build .neuron",
  Digits: '.digits[aria-busy="false"] canvas',
  Capacity: ".capacity .bounds",
  Shattering: ".shattering .unit",
  Lessons: "#lessons-view a",
  "Your files": "#files-view h2",
};

export const VIEWS = Object.keys(SIGNS);

export async function openView(page, name) {
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
  await expect(page.locator(SIGNS[name]).first()).toBeVisible();
  await expect(page.locator('[aria-busy="true"]:visible')).toHaveCount(0);
}

/** Opens the list of documents. */
export async function recentWork(page) {
  if (await page.locator("#recent").isHidden()) await page.locator(".display summary").click();
  await page.locator("#recent").click();
  const dialog = page.getByRole("dialog", { name: "Recent work" });
  await expect(dialog).toBeVisible();
  return dialog;
}
