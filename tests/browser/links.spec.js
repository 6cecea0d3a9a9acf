import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { LabPage, readLink } from "./lab-page.js";

const EVERY_PART = `#${readFileSync("tests/links/v1-every-part.txt", "utf8").trim()}`;

test("a link written natively opens whole in the page", async ({ openLab }) => {
  const lab = await openLab(EVERY_PART);
  expect(await lab.contents()).toEqual(readLink(EVERY_PART));
  await expect(lab.headline).toContainText("no longer this network");
  await expect(lab.inspector).toContainText("Neuron 3 of layer 2");
});

for (const [fault, fragment, cause] of [
  ["cut", EVERY_PART.slice(0, 700), "cut short or damaged"],
  ["damaged", EVERY_PART.slice(0, 300) + EVERY_PART.slice(300).replace(/[A-Y]/, "Z"), "cut short or damaged"],
  ["later", EVERY_PART.replace("v1", "v7"), "format version 7"],
  ["foreign", "#section-2", "not a Sigma Zero link"],
]) {
  test(`a ${fault} link says so, and shows no network until asked`, async ({ visit }) => {
    const lab = new LabPage(await visit(fragment));
    await expect(lab.page.getByRole("alert").filter({ hasText: cause })).toBeVisible();
    await expect(lab.headline).toBeHidden();
    await lab.press("Open the example instead");
    await expect(lab.headline).toContainText("1,743 parameters");
  });
}

test("a link pasted into an open tab loads, and the run before it can be brought back", async ({ lab }) => {
  await lab.page.evaluate((fragment) => (location.hash = fragment), EVERY_PART);
  await expect(lab.headline).toContainText("107 parameters");
  await lab.press("Bring it back");
  await expect(lab.headline).toContainText("1,743 parameters");
});

test("coming Back from another view keeps the work done since the link was opened", async ({ lab, openLab }) => {
  const copy = await openLab(await lab.share());
  await copy.press("One step", "Whole plane");
  await copy.page.getByRole("link", { name: "Capacity" }).click();
  await expect(copy.headline).toBeHidden();
  await copy.page.goBack();
  await expect(copy.headline).toBeVisible();
  await copy.settle();
  await expect(copy.headline).toContainText("on the whole plane");
  expect(await copy.step()).toBe(401);
});
