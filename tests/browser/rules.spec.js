import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { drop, example, expectRule, press, save, typed, view, words } from "./files-page.js";
import { expect, test } from "./fixtures.js";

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
  const [, flipped, changes] = (await why(page).getByText("Both would say").textContent()).match(/Both would say (\w+) if (.*)\.$/);
  await why(page).getByText("The network also reads").click();
  for (const [name, value] of changes.split(/, | and /).map((change) => change.split(" were "))) {
    const field = why(page).getByLabel(name, { exact: true });
    await (Number.isNaN(Number(value)) ? field.selectOption(value) : field.fill(value).then(() => field.press("Enter")));
  }
  await expect(why(page)).toContainText(new RegExp(`a typed row.*The rule says ${flipped}\\. The network says ${flipped}\\.`));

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
    await expectRule(page, expected.outline);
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

async function openWine(visit, options) {
  const page = await visit("#files", options);
  await drop(page, model, table);
  await expect(words(page)).toBeVisible();
  return page;
}

test("a rule stands beside its rivals, its classes, its rows and its guarantee, with the command line's figures", async ({ visit }) => {
  const expected = JSON.parse(readFileSync("tests/short/wine.rule.json", "utf8"));
  const page = await openWine(visit);
  const shares = async (name) => (await view(page).getByRole("row", { name }).getByRole("cell").allTextContents()).map((cell) => parseFloat(cell) / 100);
  const near = (scores) => [scores.held_out, scores.balanced, scores.accuracy].map((share) => expect.closeTo(share, 2));
  expect(await shares("This rule")).toEqual(near({ ...expected.agreement, accuracy: expected.accuracy }));
  expect(await shares(`A tree of ${expected.cases.flatMap(({ circuit }) => circuit.atoms).length} tests`)).toEqual(near(expected.rivals.tree));
  expect(await shares("Always")).toEqual(near(expected.rivals.constant));
  await expect(view(page).getByRole("list", { name: "Class by class" }).getByRole("listitem")).toContainText(expected.recall.map(({ rows, share }) => `${Math.round(rows * share)} of ${rows}`));
  expect(await words(page).locator("[data-rows]").evaluateAll((cases) => cases.map((one) => parseInt(one.dataset.rows)))).toEqual(expected.case_rows);
  await expect(view(page).locator("#rule .guarantee")).toHaveText(expected.guarantee.words);
  const first = view(page).getByRole("list", { name: "How often each column recurs" }).getByRole("listitem").first();
  await expect(first.getByRole("img")).toHaveAccessibleName(`${expected.recurrence[(await first.textContent()).replace(/ [●○]+$/, "")]} of 5`);
});

test("a column can be locked against the flipping change, and left out of the rule", async ({ visit }) => {
  const page = await openWine(visit);
  const change = why(page).getByText("Both would say");
  const [, column] = (await change.textContent()).match(/ if (.*?) were /);
  await why(page).getByLabel(`Lock ${column}`).check();
  await expect(change).not.toContainText(`${column} were`);

  await expect(words(page)).toContainText("proline");
  await view(page).getByText("Fit it differently").click();
  await view(page).getByRole("group", { name: "Columns that it may read" }).getByLabel("proline").uncheck();
  await expect(words(page)).not.toContainText("proline");
  await view(page).getByLabel("Columns in an atom").selectOption("up to 1");
  await expect(words(page)).not.toContainText("this score");
});

test("a workspace opens on the rule that it holds, and one from before they held any says so", async ({ visit }) => {
  const page = await openWine(visit);
  const workspace = JSON.parse(readFileSync(await save(page, "Workspace"), "utf8"));
  const atom = { weights: [1, ...Array(12).fill(0)], bias: -12.34 };
  Object.assign(workspace.study.rules, { usual: 0, rules: [{ cases: [{ class: 0, circuit: { nodes: [{ atom }] } }], otherwise: 1 }] });
  await drop(page, typed("saved.json", JSON.stringify(workspace)));
  await expect(words(page)).toContainText("If alcohol ≥ 12.34");
  await expect(view(page).getByText("kept no rule")).toBeHidden();
  await drop(page, example("workspaces/study-v2.json"));
  await expect(words(page)).toContainText("Gentoo");
  await expect(view(page).getByText("kept no rule")).toBeVisible();
});

for (const [device, viewport] of Object.entries({ laptop: { width: 1280, height: 720 }, phone: { width: 390, height: 664 } })) {
  test(`on a ${device} the chart of sizes stays still while it is dragged, with the words in sight`, async ({ visit }) => {
    const page = await openWine(visit, { viewport });
    const chart = view(page).locator(".rule-sizes svg");
    await expect(view(page).getByRole("heading", { name: "A short rule" })).toBeInViewport();
    await expect(chart).toBeInViewport({ ratio: 1 });
    const box = await chart.boundingBox();
    const heights = new Set();
    await page.mouse.move(box.x + 5, box.y + 50);
    await page.mouse.down();
    for (let share = 0.1; share < 1; share += 0.1) {
      await page.mouse.move(box.x + share * box.width, box.y + 50);
      await expect(words(page).locator("[data-rows]").first()).toBeInViewport({ ratio: 0.5 });
      heights.add((await words(page).boundingBox()).height);
      expect((await chart.boundingBox()).y).toBeCloseTo(box.y, 0);
    }
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(50);
  });
}

test("a network's own guarantee is given where its circuit is small beside its rows", async ({ visit }) => {
  const page = await visit("#files");
  const rows = Array.from({ length: 1500 }, (_, row) => [(row * 37) % 101, ((row * 53) % 103) + 0.5]).map(([u, v]) => `${u},${v},${u > v ? "up" : "down"}\n`);
  const line = { layers: [{ weights: [[1, -1]], bias: [0] }], input_names: ["u", "v"], classes: ["down", "up"] };
  await drop(page, typed("line.json", JSON.stringify(line)), typed("rows.csv", `u,v,label\n${rows.join("")}`));
  await press(page, "Show it");
  await press(page, "Whole space");
  await expect(page.locator("#study .guarantee")).toContainText(/this network errs on under.*assumes independent rows/);
});
