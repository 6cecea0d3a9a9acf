import { expect, test } from "./fixtures.js";
import { LabPage, reworded, SHORT } from "./lab-page.js";

async function openDialog(lab) {
  await lab.button("Share").click();
  const dialog = lab.page.getByRole("dialog", { name: "Share" });
  await expect(dialog).toContainText("Link copied");
  return dialog;
}

test("a short link replays the run bit for bit, and is not offered after an edit", async ({ lab, openLab }) => {
  await lab.trainPast(600);
  await lab.press("Whole plane");
  const dialog = await openDialog(lab);
  await expect(dialog).toContainText("over 2,000");
  await expect(dialog.getByRole("img", { name: "QR code" })).toBeVisible();
  await dialog.getByRole("button", { name: /^Short/ }).click();
  await expect(dialog).not.toContainText("over 2,000");
  await expect(dialog).toContainText("Link copied");
  const link = await lab.page.evaluate(() => navigator.clipboard.readText());
  expect(link.length).toBeLessThan(300);
  await lab.button("Close").click();

  const copy = await openLab(link);
  expect(await copy.contents()).toEqual(await lab.contents());
  await copy.timeline.press("Home");
  await expect.poll(() => copy.step()).toBe(0);

  await lab.neurons.first().click();
  await lab.press("Switch off");
  await expect(await openDialog(lab)).toContainText("There is no short link");
  await expect(dialog.getByRole("button", { name: /^Short/ })).toBeHidden();
});

test("a kept short link opens, and one with other weights or too much work is refused", async ({ openLab }) => {
  const lab = await openLab(SHORT);
  expect(await lab.step()).toBe(103);
  for (const [to, cause] of [[",155,103,", "other weights"], [",154,999000000,", "more training"]]) {
    await lab.page.evaluate((link) => (location.hash = link), reworded(",154,103,", to));
    await expect(lab.page.getByRole("alert").filter({ hasText: cause })).toBeVisible();
    await lab.press("Back to my run");
    expect(await lab.step()).toBe(103);
  }
});

test("a long replay shows its progress and can be cancelled", async ({ visit }) => {
  const lab = new LabPage(await visit(reworded(",154,103,", ",154,1000000,")));
  await expect(lab.headline).toContainText(/step [1-9][\d,]* of 1,000,000/);
  await lab.press("Cancel");
  await expect(lab.headline).toContainText("1,743 parameters");
});

test("a teacher's link carries a title and a note as text, hides parts, and stays with the student", async ({ lab, openLab }) => {
  const dialog = await openDialog(lab);
  await dialog.getByText("For a class").click();
  await dialog.getByLabel("Title").fill("Week 3 & <i>more</i>");
  await dialog.getByLabel("Note").fill("Press Play.\n<img src=x>");
  for (const part of ["Data", "Inspector"]) await dialog.getByRole("checkbox", { name: part, exact: true }).check();
  const student = await openLab(await dialog.getByLabel("Link", { exact: true }).inputValue());
  const box = student.page.locator("#teacher");
  await expect(box.locator("h2")).toHaveText("Week 3 & <i>more</i>");
  await expect(box.locator("p")).toHaveText("Press Play.\n<img src=x>");
  await expect(student.button("DataII")).toBeHidden();
  await expect(student.inspector).toBeHidden();
  await expect(student.button("ArchI")).toBeVisible();
  await student.page.getByRole("link", { name: "Shattering", exact: true }).click();
  await expect(student.headline).toBeHidden();
  await expect(box).toBeVisible();
});

test("a class's options are in the link that is copied, and not in the next one", async ({ lab }) => {
  const dialog = await openDialog(lab);
  const [field, copied] = [dialog.getByLabel("Link", { exact: true }), () => lab.page.evaluate(() => navigator.clipboard.readText())];
  await dialog.getByText("For a class").click();
  await dialog.getByLabel("Title").fill("Week 3");
  await dialog.getByRole("checkbox", { name: "Inspector" }).check();
  await expect(field).toHaveValue(/&title=Week\+3&hide=inspector$/);
  await expect.poll(copied).toBe(await field.inputValue());
  await lab.button("Close").click();
  await expect(lab.button("Share")).toBeFocused();
  expect(await lab.share()).not.toContain("&");
});

test("the controls that a challenge needs cannot be hidden", async ({ openLab }) => {
  const lab = await openLab("#lab&lesson=ring&hide=training,timeline,inspector");
  await expect(lab.inspector).toBeHidden();
  for (const control of [lab.button("Play"), lab.page.getByLabel("Widths")]) await expect(control).toBeVisible();
  const dialog = await openDialog(lab);
  await dialog.getByText("For a class").click();
  await expect(dialog).toContainText("The challenge needs “Training settings” and “Play and curves”.");
  await expect(dialog.getByRole("checkbox", { name: /Training settings|Play and curves/ })).toHaveCount(0);
});

test("the embedded page fits its iframe, and the saved file leads to the link", async ({ lab, visit }, testInfo) => {
  await lab.press("One step");
  const dialog = await openDialog(lab);
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button("Save as a file").click()]);
  await file.saveAs(testInfo.outputPath("link.html"));
  await dialog.getByText("For a class").click();
  await dialog.getByLabel("Embed in another page").check();
  const html = await dialog.getByLabel("HTML").inputValue();
  expect(html).toContain('allow="clipboard-write"');

  const host = await visit("bench/blank.html", { allow: /asked for file:/ });
  await host.setContent(`<main style="width: 700px">${html}</main>`);
  const frame = host.frameLocator("iframe");
  await expect(frame.locator(".headline")).toHaveAttribute("data-step", "401");
  await expect(frame.locator(".masthead")).toBeHidden();
  await expect(frame.getByRole("button", { name: "Play" })).toBeInViewport({ ratio: 1 });
  await expect(frame.locator(".board")).toBeInViewport({ ratio: 1 });
  expect((await frame.locator(".board .atom").first().boundingBox()).width).toBeGreaterThan(36);
  await frame.getByRole("link", { name: "Open in Sigma Zero" }).click({ trial: true });
  expect(await frame.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);

  await host.goto(`file://${testInfo.outputPath("link.html")}`, { waitUntil: "commit" });
  await expect(host.locator(".headline")).toHaveAttribute("data-step", "401");
});

test("with the menu hidden, no link leads to another view", async ({ openLab }) => {
  const { page } = await openLab("#lab&hide=menu");
  await page.getByLabel("Menu", { exact: true }).click();
  await expect(page.locator('a[href^="#"]:visible')).toHaveCount(0);
  await page.evaluate(() => (location.hash = "shattering&hide=menu"));
  await page.locator('.shattering a[href="#capacity"]').click();
  expect(new URL(page.url()).hash).toBe("#shattering&hide=menu");
});

test("a reload keeps the run with its timeline, and each view's work", async ({ lab }) => {
  await lab.press("ArchI");
  await lab.trainPast(200);
  await lab.press("Whole plane");
  const [before, last] = [await lab.contents(), await lab.step()];
  await lab.page.reload();
  await lab.settle();
  expect(await lab.contents()).toEqual(before);
  await lab.timeline.press("Home");
  await expect.poll(() => lab.step()).toBe(0);

  // Work that is still running is kept too.
  await lab.timeline.press("End");
  await lab.button("Play").click();
  await expect.poll(() => lab.step()).toBeGreaterThan(last + 300);
  await lab.page.reload();
  await lab.settle();
  expect(await lab.step()).toBeGreaterThan(last + 300);
  await expect(lab.timeline).toHaveAttribute("aria-valuemin", "0");

  await lab.page.getByRole("link", { name: "Shattering", exact: true }).click();
  await lab.button(/random/i).first().click();
  const sheet = await lab.share();
  await lab.page.reload();
  expect(await lab.share()).toBe(sheet);
});

for (const [fault, spoil] of [
  ["blocked", () => ["indexedDB", "sessionStorage", "localStorage"].forEach((name) => Object.defineProperty(window, name, { get: () => atob("!") }))],
  ["full", () => (Storage.prototype.setItem = IDBObjectStore.prototype.put = () => atob("!"))],
]) {
  test(`${fault} storage is survived`, async ({ openLab }) => {
    const lab = await openLab("", { prepare: (page) => page.addInitScript(spoil) });
    await expect(lab.notice).toContainText("the page keeps nothing");
    await lab.trainPast(400);
    await lab.page.reload();
    await lab.settle();
    await expect(lab.headline).toContainText(/✓ (verified|proven) in this box/);
  });
}

test("Back and Forward move between links and views", async ({ lab }) => {
  await lab.page.evaluate((link) => (location.hash = link), SHORT);
  await expect(lab.headline).toContainText("107 parameters");
  await lab.page.getByRole("link", { name: "Capacity", exact: true }).click();
  await expect(lab.headline).toBeHidden();
  await lab.page.goBack();
  await expect(lab.headline).toBeVisible();
  await lab.page.goForward();
  await expect(lab.page.locator(".capacity")).toBeVisible();
});
