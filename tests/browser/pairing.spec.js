// A model with its table under Your files: drops add up, doubts are asked about, and a bad file changes nothing.

import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { drop, example, expectRule, press, save, typed, view, words } from "./files-page.js";
import { expect, test } from "./fixtures.js";

const [model, table] = [example("short/wine.onnx"), example("short/wine.csv")];
const wine = JSON.parse(readFileSync("tests/short/wine.rule.json", "utf8"));
const line = typed("line.json", JSON.stringify({ layers: [{ weights: [[1, -1]], bias: [0] }], input_names: ["u", "v"] }));

function rows(last, cell, count = 200) {
  const row = (_, at) => [((at * 37) % 1009) + 0.5, ((at % 997) * 61) % 997];
  return typed("rows.csv", `u,v,${last}\n${Array.from({ length: count }, row).map(([u, v]) => `${u},${v},${cell(u, v)}\n`).join("")}`);
}

test("a table that is dropped while its model is being read joins it, and an unusable file then changes nothing", async ({ visit }) => {
  const page = await visit("#files");
  await view(page).locator("h2").first().waitFor();
  await page.evaluate(() => {
    const read = File.prototype.arrayBuffer;
    const gate = new Promise((resolve) => (globalThis.letRead = resolve));
    File.prototype.arrayBuffer = function () {
      return gate.then(() => read.call(this));
    };
  });
  await drop(page, model);
  await drop(page, table);
  await page.evaluate(() => globalThis.letRead());
  await expectRule(page, wine.outline);

  const own = [["rule.py", "Python"], ["rule.sql", "SQL"], ["rule.svg", "Circuit as SVG"]];
  const files = [typed("notes.txt", "a,b\n1.5,2.5\n3.5,4.5\n5.5,6.25\n")];
  for (const [name, button] of own) files.push({ name, bytes: readFileSync(await save(page, button)) });
  for (const file of files) {
    await drop(page, file);
    await expect(view(page).getByRole("alert")).toContainText(`${file.name} was not opened`);
    await expectRule(page, wine.outline);
  }
  await drop(page, { name: "cat.png", bytes: readFileSync("docs/lab.png") });
  await expect(view(page).getByRole("alert")).toContainText("This is a picture for the Lab, and not a table");
});

test("a typed row shows every value that the network reads, and a saved rule opens by itself", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, model, table);
  const fields = page.getByRole("group", { name: "Why this row?" }).locator(".values input:visible");
  await fields.first().fill("1.25");
  await fields.first().press("Enter");
  await expect(fields).toHaveCount(13);

  await drop(page, example("short/wine.rule.json"));
  await expect(view(page)).toContainText("it came with no rows and no network");
  await expectRule(page, wine.outline);
});

test("classes that the rows do not settle are asked about, and SQL is written for the chosen database", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, line, rows("label", (u) => (Math.floor(u) % 2 ? "malignant" : "benign")));
  await view(page).getByLabel("Class 0").selectOption("malignant");
  await view(page).getByLabel("Class 1").selectOption("benign");
  await press(page, "Use these");
  await expect(words(page)).toContainText(/If u − v ≥ \S+, then benign|If u − v ≤ \S+, then malignant/);
  await view(page).getByLabel("Database").selectOption("MySQL or MariaDB");
  expect(readFileSync(await save(page, "SQL"), "utf8")).toContain("`u`");
});

test("a model of amounts is cut where the user says, and its data is saved whole", async ({ visit }) => {
  const page = await visit("#files");
  await drop(page, line, rows("gain", (u, v) => u - v, 110_000));
  await view(page).getByLabel("True from").fill("100");
  await press(page, "Cut it there");
  await expect(words(page)).toContainText("at least 100");
  await expect(view(page).locator(".scores")).toContainText("A random 100,000 of the table's 110,000");
  await press(page, "Show it");
  await press(page, "The exact circuit");
  await expect(view(page).locator(".formats")).toContainText("This one takes it a few seconds.");
  expect(readFileSync(await save(page, "Data"), "utf8").trim().split("\n")).toHaveLength(110_001);
});

test("the Lab's link holds a table's rows only if they are asked for", async ({ lab }) => {
  await drop(lab.page, example("imports/tables/income_age.csv"));
  await press(lab.page, "Open in the Lab");
  await expect(lab.headline).toBeVisible();
  await lab.settle();
  const table = (link) => {
    const unpacked = inflateRawSync(Buffer.from(link.split("#v1.")[1].slice(0, -1), "base64url").subarray(0, -4));
    return JSON.parse(unpacked.subarray(0, unpacked.indexOf(0)).toString()).painting.own;
  };
  expect(table(await lab.share())).toMatchObject({ name: "income_age.csv", train: [], test: [] });
  expect(table(await lab.share({ withRows: true })).train.length).toBeGreaterThan(100);
});
