// "Your files" as a user handles it.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect } from "@playwright/test";

export const example = (path) => ({ name: basename(path), bytes: readFileSync(`tests/${path}`) });
export const typed = (name, text) => ({ name, bytes: Buffer.from(text) });
export const view = (page) => page.locator(".files");
export const press = (page, name) => view(page).getByRole("button", { name, exact: true }).click();

export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of files) transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    return transfer;
  }, files.map(({ name, bytes }) => [name, bytes.toString("base64")]));
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

export const words = (page) => page.getByRole("list", { name: "The rule in words" });

/** Waits for the rule that the command line lays out as `outline`. */
export async function expectRule(page, outline) {
  const squeezed = (text) => text.replaceAll(/^ *- |\s/gm, "");
  await expect.poll(async () => squeezed(await words(page).textContent())).toBe(outline.map(squeezed).join(""));
}
