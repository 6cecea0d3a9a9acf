import { expect, test } from "./fixtures.js";

test("the badge is verified during training, and proven at rest", async ({ lab }) => {
  await expect(lab.headline).toContainText("✓✓ proven in this box");
  await lab.button("Play").click();
  await expect(lab.headline).toContainText("✓ verified in this box");
  await lab.press("Pause");
  await expect(lab.headline).toContainText("✓✓ proven in this box");
  await expect(lab.headline.locator(".term")).toHaveAttribute("data-meaning", /64-bit numbers.*no rounding/);
});

test("a proof that is cancelled or cannot load leaves the badge as it was, and says why", async ({ openLab }) => {
  const held = await openLab("", { prepare: (page) => page.context().route(/views_worker/, () => {}) });
  await held.headline.getByRole("button", { name: "Cancel the proof" }).click();
  await expect(held.headline).toContainText(/✓ verified in this box\s*No proof, as you cancelled it\./);

  const prepare = (page) => page.context().route(/views_worker/, (route) => route.abort());
  const failed = await openLab("", { prepare, allow: /ERR_FAILED/ });
  await expect(failed.headline).toContainText(/✓ verified in this box\s*No proof, as the background worker stopped/);
});

test("a network that the headline calls proven is proven in its card too", async ({ lab }) => {
  await lab.press("Pin to compare");
  await expect(lab.page.locator(".compare .card p")).toContainText([/\(proven in this box\)/, /\(proven in this box\)/]);
});
