import { expect, test } from "./fixtures.js";

const sheet = (lab) => lab.page.getByRole("img", { name: "The folded sheet" });
const picture = (lab) => sheet(lab).locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("the surface needs no other view, turns, follows training and the selection, and travels in a link", async ({ openLab }) => {
  const asked = [];
  const lab = await openLab("", { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  await lab.press("Surface");
  await expect(lab.page.getByText("The height is N")).toBeVisible();
  await expect(lab.surface).toBeHidden();
  expect(asked.filter((address) => /whole/.test(address))).toEqual([]);
  await lab.settle();
  const first = await picture(lab);
  const changes = async (act) => {
    const before = await picture(lab);
    await act();
    await expect.poll(() => picture(lab)).not.toBe(before);
  };
  await changes(() => sheet(lab).press("ArrowLeft"));
  const { x, y } = await sheet(lab).boundingBox();
  await changes(() => lab.drag([x + 100, y + 100], [x + 160, y + 120]));
  await sheet(lab).press("Home");
  await expect.poll(() => picture(lab)).toBe(first);
  await changes(() => lab.timeline.press("Home"));
  await changes(() => lab.trainPast(100));
  await changes(() => lab.neurons.nth(5).click());
  await expect(lab.page.getByText("this neuron's sum")).toBeVisible();

  const copy = await openLab(await lab.share());
  await expect(copy.page.getByText("this neuron's sum")).toBeVisible();
  await copy.press("Plane");
  await expect(copy.surface).toBeVisible();
});

test("no tool is idle under the surface: a brush brings the plane back, and the zoom works on the sheet", async ({ lab }) => {
  await lab.press("Surface", "Paint False points");
  await lab.page.mouse.click(...(await lab.spot(0.1, 0.1)));
  expect((await lab.contents()).painting.added).toHaveLength(1);
  await lab.press("Surface");
  await expect(lab.button("Inspect")).toHaveAttribute("aria-pressed", "true");
  const before = await picture(lab);
  await lab.press("Zoom the input space in");
  await expect.poll(() => picture(lab)).not.toBe(before);
});
