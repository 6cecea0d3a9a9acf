import { readFileSync } from "node:fs";
import { drop, example, press, save, typed, view } from "./files-page.js";
import { expect, test } from "./fixtures.js";

const ask = (page) => page.getByRole("region", { name: "Ask" });
const answer = (page) => ask(page).locator(".answer");
const [acas, property2] = [example("../assets/acas/1_2.onnx"), example("acas/property_2.vnnlib")];

async function setRange(page, name, end, value) {
  const field = ask(page).getByRole("group", { name: `Asked range of ${name}` }).getByLabel(end, { exact: true });
  await field.fill(value);
  await field.press("Enter");
}

async function sharedFragment(page) {
  await press(page, "Share the question");
  await expect(page.getByRole("heading", { name: "Link copied" })).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  return link.slice(link.indexOf("#"));
}

test("the sample opens on its failing set, which is proven, can be explored, and exports", async ({ visit }) => {
  const page = await visit("#files");
  await press(page, "ACAS Xu");
  await expect(answer(page)).toHaveText(/Yes, in 0.005\d% of this range\./);
  await expect(ask(page)).toContainText("CC BY 4.0");
  await expect(ask(page).locator(".set")).toContainText(/exactly an AND\/OR circuit of \d+ linear classifiers.*proven in this box/);
  const [point, top] = [ask(page).getByRole("group", { name: "Example" }), ask(page).locator(".node i").first()];
  await expect(point).toContainText("Yes here.");
  await expect(top).toHaveAccessibleName("True");

  const picture = ask(page).locator(".slice > svg > g");
  await expect(picture).toContainText("bearing");
  const before = await picture.innerHTML();
  await point.getByLabel("distance").press("Home");
  await expect.poll(() => picture.innerHTML()).not.toBe(before);
  await ask(page).locator(".slice").click({ position: { x: 1, y: 1 } });
  await expect(point).toContainText("Not here.");
  await expect(top).toHaveAccessibleName("False");
  await press(page, "Back to the example");
  await expect(point).toContainText("Yes here.");
  expect(readFileSync(await save(page, "Python"), "utf8")).toContain("bearing");
});

test("a changed question is asked again, comes back after a reload, and opens from its link", async ({ visit }) => {
  const page = await visit("#files.acas-xu");
  await expect(answer(page)).toContainText("Yes");
  await setRange(page, "bearing (°)", "from", "200");
  await expect(ask(page).getByRole("alert")).toContainText("must have its lower end first");
  await setRange(page, "bearing (°)", "from", "90");
  await expect(answer(page)).toHaveText(/Never\..*verified in this box|Never\..*proven in this box/);
  const fragment = await sharedFragment(page);
  expect(fragment.length).toBeLessThan(400);
  await page.reload();
  for (const opened of [page, await visit(fragment)]) {
    await expect(answer(opened)).toContainText("Never.");
    await expect(ask(opened).getByLabel("from").nth(1)).toHaveValue("90");
  }
});

test("a VNN-LIB file fills the sentence in, a long search can be cancelled, and a faulty file changes nothing", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, property2);
  await expect(view(page).getByRole("alert")).toContainText("drop the two together");
  await drop(page, property2, acas);
  await expect(answer(page)).toHaveText(/Yes, in 0.005\d%/);
  await view(page).getByLabel("The lowest output wins").check();
  await expect(ask(page).getByLabel("What it does").locator(":checked")).toHaveText("rank");
  await expect(answer(page)).toHaveText(/Yes, in 0.005\d%/);
  await drop(page, typed("broken.vnnlib", "(assert"));
  await expect(view(page).getByRole("alert")).toContainText("On line 1, a bracket has no partner");
  await expect(answer(await visit(await sharedFragment(page)))).toHaveText(/Yes, in 0.005\d%/);

  await drop(page, example("acas/property_6.vnnlib"));
  await expect(ask(page)).toContainText(/meet the file's conditions.*or in these/s, { useInnerText: true });
  await ask(page).getByRole("button", { name: "Cancel" }).click();
  await expect(ask(page).getByRole("button", { name: "Ask again" })).toBeVisible();
});

test("a table's network answers about its categories, and has an exact circuit around a row", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, example("../assets/penguins.csv"));
  await press(page, "Train and explain");
  const why = page.getByRole("group", { name: "Why this row?" });
  await why.getByText("What the network itself does here").click();
  await expect(why).toContainText(/It is certain to say Adelie while no number moves by over [\d.]+% of its range\. Just past that/);
  await expect(why.locator(".around")).toContainText(/In this box, this network is exactly .* linear classifier/);

  await press(page, "Ask a question");
  await ask(page).getByLabel("Class").selectOption("Gentoo");
  await ask(page).getByRole("group", { name: "Asked range of island" }).getByRole("combobox").selectOption("Biscoe");
  await expect(answer(page)).toHaveText(/Yes, in [\d.]+% of this range/);
  await expect(ask(page).getByRole("group", { name: "Example" })).toContainText(/Yes here\. It says Gentoo.*Biscoe/);
});
