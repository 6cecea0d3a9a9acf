// A message takes a line, and leaves every view its panels.

import { expect, test } from "./fixtures.js";
import { PHONE, openView } from "./views.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function enter(page, name, text) {
  await page.getByRole("textbox", { name }).fill(text);
  await page.getByRole("textbox", { name }).press("Enter");
}

const badFile = (scope) => (page) => page.locator(`${scope} input[type=file]`).first().setInputFiles({ name: "notes.json", mimeType: "text/plain", buffer: Buffer.from("{}") });

/** Each view's panels, and a way to a message. */
const VIEWS = {
  Lab: [".lab .panel", (page) => enter(page, "Widths", "x")],
  Build: [".build :is(.stage, .nest)", async (page) => {
    for (const name of ["Gate 1 AND 2", "Delete", "Turn into a network"]) await press(page, name);
  }],
  Digits: [".digits .diagram", badFile(".digits")],
  Capacity: [".capacity .depths figure", (page) => enter(page, "Architectures", "x")],
  Shattering: [".shattering :is(.stage, .cells)", (page) => enter(page, "Widths", "x")],
  "Your files": [".files .drop", badFile(".files")],
};

for (const [screen, options] of Object.entries({ projector: { viewport: { width: 1280, height: 720 } }, phone: PHONE })) {
  test(`every view keeps its panels while a message shows, on a ${screen}`, async ({ visit }) => {
    const page = await visit("", options);
    for (const [name, [panels, provoke]] of Object.entries(VIEWS)) {
      await openView(page, name);
      const heights = () => page.locator(panels).evaluateAll((all) => all.map((panel) => panel.offsetHeight));
      const before = await heights();
      await provoke(page);
      await expect(page.getByRole("alert").first(), name).toBeVisible();
      const after = await heights();
      expect(Math.min(...before.map((height, place) => after[place] / height)), name).toBeGreaterThan(0.8);
      expect(before.length, name).toBeGreaterThan(0);
    }
  });
}
