import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { drop, example, press, save, typed, view } from "./files-page.js";
import { expect, test } from "./fixtures.js";

const words = (page) => page.getByRole("list", { name: "The rule in words" });
const why = (page) => page.getByRole("group", { name: "Why this row?" });
const [model, table] = [example("short/wine.onnx"), example("short/wine.csv")];

test("a dropped table leads to a rule in one confirmation, which can be questioned, exported and shared", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, example("../assets/penguins.csv"));
  await expect(view(page).locator("th.feature")).toContainText(["island", "sex"]);
  await view(page).getByLabel("Give a missing number").check();
  await expect(view(page)).toContainText("344 usable rows");
  await press(page, "Train and explain");
  for (const species of ["Adelie", "Chinstrap", "Gentoo"]) await expect(words(page)).toContainText(species);
  await expect(view(page).locator(".scores")).toContainText(/An approximation: .* of 69 rows that played no part/);

  const line = why(page).getByLabel("Line");
  await line.fill("300");
  await line.press("Enter");
  await expect(why(page)).toContainText("The table says Chinstrap.");
  const [, flipped, changes] = (await why(page).getByText("It would say").textContent()).match(/It would say (\w+) if (.*)\.$/);
  for (const [name, value] of changes.split(" and ").map((change) => change.split(" were "))) {
    const field = why(page).getByLabel(name, { exact: true });
    await (Number.isNaN(Number(value)) ? field.selectOption(value) : field.fill(value).then(() => field.press("Enter")));
  }
  await expect(why(page)).toContainText(new RegExp(`a typed row.*The rule says ${flipped}\\.`));

  const atom = view(page).locator("[data-node]").first();
  await atom.press("Enter");
  await expect(atom).toHaveAttribute("aria-pressed", "true");
  await expect(view(page).getByLabel("Across").locator(":checked")).toHaveText(await atom.getAttribute("aria-label"));
  await view(page).getByLabel("Size of the rule").press("Home");
  await expect(view(page).locator("[data-node]")).toHaveCount(1);
  await view(page).getByLabel("Size of the rule").press("End");

  const paths = [await save(page, "Python"), await save(page, "SQL")];
  copyFileSync(paths[0], `${paths[0]}.py`);
  const found = JSON.parse(execFileSync(process.env.PYTHON, ["scripts/run_rule.py", `${paths[0]}.py`, paths[1], "assets/penguins.csv"], { encoding: "utf8" }));
  const species = readFileSync("assets/penguins.csv", "utf8").trim().split("\n").slice(1).map((row) => row.split(",")[0]);
  expect(found.sql).toEqual(found.python);
  expect(found.sql.filter((own, row) => own === species[row]).length).toBeGreaterThan(330);
  for (const name of ["Circuit as SVG", "LaTeX", "DOT"]) expect(readFileSync(await save(page, name), "utf8")).toContain("An approximation");

  const sentences = await words(page).textContent();
  await press(page, "Share the rule");
  await expect(page.getByRole("heading", { name: "Link copied" })).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.length).toBeLessThan(2000);
  await expect(words(await visit(link))).toHaveText(sentences);
  await page.reload();
  await expect(words(page)).toHaveText(sentences);
});

test("a model and its table open together in any order, and give the command line's rule", async ({ visit }) => {
  const expected = JSON.parse(readFileSync("tests/short/wine.rule.json", "utf8"));
  for (const drops of [[[model], [table]], [[table], [model]], [[table, model]]]) {
    const page = await visit("#files");
    for (const files of drops) {
      await drop(page, ...files);
      await expect(view(page).getByRole("heading", { name: files[0].name })).toBeVisible();
    }
    await expect(words(page).locator("li")).toHaveText(expected.words);
    expect(JSON.parse(readFileSync(await save(page, "Report"), "utf8")).cases).toEqual(expected.cases);
  }
});

test("a mismatch of columns is explained, and a model alone gets a rule over ranges that can be edited", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, model, typed("few.csv", readFileSync("assets/iris.csv", "utf8")));
  await expect(view(page).getByRole("alert")).toContainText("The model has 13 inputs, and the table has 4 numeric columns");
  await press(page, "Use the model alone");
  await expect(view(page).getByRole("group", { name: /^Range of/ })).toHaveCount(13);
  const end = view(page).getByRole("group", { name: "Range of x0" }).getByLabel("to");
  await end.fill("-99");
  await end.press("Enter");
  await press(page, "Find a short rule");
  await expect(view(page).getByRole("alert")).toContainText("The range of x0 must rise");
  await end.fill("15");
  await end.press("Enter");
  await press(page, "Find a short rule");
  await expect(view(page).locator(".scores")).toContainText("points drawn evenly from the inputs' ranges");
});
