// The Lab with one input, several classes, and a picture as the data.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { LabPage } from "./lab-page.js";

const FLAG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" width="900" height="900">
  <path d="M0 0h9v9H0z" fill="#fff"/><path d="M1 1h3v7H1z" fill="#c00"/><circle cx="6.5" cy="4.5" r="1.8" fill="#00c"/></svg>`;

function paste(page, name, type, text) {
  const dispatch = ([name, type, text]) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([text], name, { type }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  return page.evaluate(dispatch, [name, type, text]);
}

async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

for (const [set, claim] of [["Steps", /4 thresholds/], ["Blobs", /Its 6 classes/], ["Penguins", /Its 3 classes/]]) {
  test(`${set} is trained, proven, probed, pinned, undone, reloaded and shared`, async ({ lab, openLab }) => {
    await lab.chooseMore(set);
    await expect(lab.headline).toHaveAttribute("data-step", "0");
    await lab.trainPast(800);
    await expect(lab.headline).toContainText(claim);
    await expect(lab.headline.locator(".badge")).toContainText("proven");
    const labels = new Set();
    for (const across of [0.1, 0.3, 0.5, 0.7, 0.9]) {
      await lab.dragProbeTo(across, 0.4);
      labels.add((await lab.inspector.getByRole("heading").textContent()).split(" is ").at(-1));
    }
    expect(labels.size).toBeGreaterThan(1);

    const [headline, before] = [await lab.headline.textContent(), await lab.contents()];
    await lab.press("Pin to compare", "New seed");
    await expect(lab.page.locator(".compare")).toContainText(/differ on [\d.]+%/);
    await lab.press("Undo");
    await lab.page.reload();
    await expect(lab.headline).toHaveText(headline);
    await lab.button("Share").click();
    const links = [await lab.page.getByRole("textbox", { name: "Link" }).inputValue()];
    if (set !== "Penguins") {
      await lab.page.getByRole("dialog").getByRole("button", { name: "Short" }).first().click();
      links.push(await lab.page.getByRole("textbox", { name: "Link" }).inputValue());
    }
    for (const link of links) {
      const other = await openLab(`${link}`);
      await expect(other.headline).toContainText(claim);
      expect((await other.contents()).weights).toBe(before.weights);
    }
  });
}

test("choosing a class shows its circuit, and every class can be painted", async ({ lab }) => {
  await lab.chooseMore("Pinwheel");
  await lab.trainPast(300);
  await lab.page.locator(".choices.classes button").nth(3).click();
  await expect(lab.page.locator("#regions-note")).toContainText("The border of D");
  await lab.page.getByRole("button", { name: /^Paint .*C points/ }).click();
  await lab.page.mouse.click(...(await lab.spot(0.1, 0.1)));
  const { painting, view } = await lab.contents();
  expect([painting.added.map(([, label]) => label), view.class]).toEqual([[2], 3]);
  await lab.press("XOR");
  await expect(lab.page.locator(".choices.classes")).toHaveCount(0);
  await expect(lab.headline).toContainText("It is exactly");
});

test("a letter is learned as it is typed, proven, and redrawn with fewer lines", async ({ lab }) => {
  await lab.page.getByLabel("More data").click();
  await lab.enter("A letter", "R");
  await expect.poll(() => lab.step()).toBeGreaterThan(3000);
  await lab.press("Pause");
  await lab.press("Exact");
  await expect(lab.headline).toContainText(/Its picture is exactly.*proven/);
  const exact = await lab.picture("network");
  await lab.press("Short");
  await lab.page.locator(".simplify input").fill("2");
  await expect(lab.note).toContainText("differs from the network");
  await expect.poll(() => lab.picture("network")).not.toBe(exact);
});

test("a pasted image leaves only its small picture of classes in the link", async ({ lab, openLab }) => {
  const before = await lab.headline.textContent();
  await paste(lab.page, "broken.png", "image/png", "no image");
  await expect(lab.notice).toContainText("cannot read this image");
  await expect(lab.headline).toHaveText(before);
  await paste(lab.page, "private-name.svg", "image/svg+xml", FLAG);
  await expect(lab.page.locator(".choices.classes button")).toHaveCount(3);
  await expect.poll(() => lab.step()).toBeGreaterThan(1000);
  await lab.press("Pause");
  const { painting } = await lab.contents();
  expect(painting.picture).toEqual({ name: "your picture", cells: expect.stringMatching(/^[012]{4096}$/), colours: expect.any(Array) });
  expect(painting.picture.colours.map((colour) => colour.map((level) => Math.round(level / 51)))).toEqual([[5, 5, 5], [4, 0, 0], [0, 0, 4]]);
  const other = await openLab(await lab.share());
  const [[red, , blue]] = await other.pixels("network", [[0.28, 0.5]]);
  expect(red - blue).toBeGreaterThan(100);
});

test("the timeline is saved as a film that the browser plays, beside a workspace that opens again", async ({ lab, visit }) => {
  await lab.chooseMore("Nested rings");
  await lab.trainPast(300);
  const { weights } = await lab.contents();
  await lab.fromMenu("Export");
  const film = await saved(lab.page, lab.button("Animation"));
  expect(film.name).toMatch(/-training\.(mp4|webm)$/);
  const size = await lab.page.evaluate(async (base64) => {
    const video = Object.assign(document.createElement("video"), { muted: true });
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
    await video.play();
    return [video.videoWidth, video.videoHeight];
  }, film.bytes.toString("base64"));
  expect(size).toEqual([1280, 720]);

  const workspace = await saved(lab.page, lab.button("Workspace"));
  const other = new LabPage(await visit("#files"));
  await other.page.locator('.door input[type="file"]').setInputFiles({ name: workspace.name, mimeType: "application/json", buffer: workspace.bytes });
  await expect(other.headline).toContainText("Its 3 classes");
  expect((await other.contents()).weights).toBe(weights);
});
