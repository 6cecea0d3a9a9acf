import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.js";
import { LabPage } from "./lab-page.js";

const fixture = (name) => readFile(new URL(`../capacity/${name}`, import.meta.url), "utf8");
const shipped = async (name) => JSON.parse(await readFile(new URL(`../../assets/capacity/capacity-${name}.json`, import.meta.url), "utf8"));
const section = (page, name) => page.getByRole("region", { name, exact: true });
const button = (place, name) => place.getByRole("button", { name, exact: true });
const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function run(place, menus = {}) {
  for (const [name, option] of Object.entries(menus)) await place.getByRole("combobox", { name }).selectOption(option);
  await place.getByRole("button", { name: /^(Run|Rerun here)$/ }).click();
  await expect(place.getByRole("status")).toHaveText(/^Finished (\d+) of \1 run/);
}

async function enter(place, fields) {
  for (const [name, text] of Object.entries(fields)) {
    await place.getByRole("textbox", { name }).fill(text);
    await place.getByRole("textbox", { name }).press("Enter");
  }
}

async function saved(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFile(await download.path(), "utf8");
}

test("it opens on three pictures of the shipped runs, and one of them opens in the Lab", async ({ visit }) => {
  const page = await visit("#capacity");
  const finding = section(page, "The finding");
  await expect(finding.getByRole("status")).toHaveText(/^Shipped with the page: 90 runs/);
  for (const part of [...(await finding.getByRole("figure").all()), button(finding, "Rerun here")]) await expect(part).toBeInViewport({ ratio: 1 });
  await expect(finding.locator(".picture .edge")).toHaveCount(3);
  await expect(page.locator(".capacity .picture.empty")).toHaveCount(0);

  await button(finding, "Hard").click();
  const runs = (await shipped("table-1")).outcomes.filter((_, place) => place % 9 === 8).map((run) => ({ seed: run.setup.seed, ...run.snapshots[0].measures }));
  const counts = runs.filter((run) => run.train_error === 0).map((run) => run.boundary_states).sort((a, b) => a - b);
  const deepest = finding.getByRole("figure", { name: "9 layers" });
  await expect(deepest.locator(".on-boundary")).toHaveText(`${counts[counts.length >> 1]} on the boundary ${counts[0]} to ${counts.at(-1)}`);

  const seed = Number((await deepest.getByRole("button").getAttribute("aria-label")).match(/\d+/)[0]);
  await deepest.getByRole("button").click();
  await expect(new LabPage(page).headline).toHaveAttribute("data-step", "10000");
  await tab(page, "Capacity");
  await expect(section(page, "The Lab's network")).toContainText(`${runs.find((run) => run.seed === seed).regions.toLocaleString("en")} regions`);
});

test("a rerun matches the shipped results, outlasts a reload, and can be put away", async ({ visit }) => {
  const page = await visit("#capacity");
  const training = section(page, "Figure 4a");
  await expect(training.getByRole("status")).toHaveText(/^Shipped with the page: 3 runs/);
  await run(training);
  await expect(training.getByRole("status")).toContainText("They match the shipped results to the last digit.");
  await page.reload();
  await expect(training.getByRole("status")).toContainText("They match");
  await expect(section(page, "Figure 4b").getByRole("status")).toHaveText(/^Shipped/);
  await button(training, "Back to shipped").click();
  await expect(training.getByRole("status")).toHaveText(/^Shipped/);
});

test("Figure 7 is a grid with a row for each architecture, on one scale", async ({ visit }) => {
  const figure = section(await visit("#capacity"), "Figure 7");
  await expect(figure.getByRole("figure")).toHaveCount(9);
  const charts = await figure.getByRole("figure").evaluateAll((all) =>
    all.map((chart) => ({
      name: chart.ariaLabel,
      place: Math.round(chart.getBoundingClientRect().y) * 1e4 + chart.getBoundingClientRect().x,
      ticks: [...chart.querySelectorAll('text[text-anchor="end"]')].map((tick) => tick.textContent).join(" "),
    })),
  );
  const numerals = ["I", "II", "III"];
  expect(charts.sort((a, b) => a.place - b.place).map(({ name }) => name)).toEqual(numerals.flatMap((row) => numerals.map((column) => `Bounds: Data${column}, Arch${row}`)));
  expect(charts.map(({ ticks }) => ticks)).toEqual(Array(9).fill(charts[0].ticks));
  expect(charts[0].ticks).toContain("100");
});

test("shipped results that do not arrive are named, and can be loaded again", async ({ visit }) => {
  const prepare = (page) => page.route(/capacity-table-1/, (route) => route.fulfill({ body: "{}" }), { times: 1 });
  const finding = section(await visit("#capacity", { prepare }), "The finding");
  await expect(finding.getByRole("alert")).toContainText("The shipped results could not be loaded");
  await button(finding, "Try again").click();
  await expect(finding.locator(".picture .edge")).toHaveCount(3);
});

test("it loads only when asked for, and measures whatever network the Lab holds", async ({ openLab }) => {
  const asked = [];
  const lab = await openLab("", { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  expect(asked.filter((address) => address.includes("capacity"))).toEqual([]);
  const [regions] = await lab.counts("exact");

  await tab(lab.page, "Capacity");
  const current = section(lab.page, "The Lab's network");
  await expect(current).toContainText(`1,743 parameters, and ${regions} regions`);
  await expect(current.getByRole("row", { name: /^Γ ?NoData/ })).toContainText(/709,558.*vacuous/);
  await expect(current.getByRole("row", { name: /^real width/ }).getByRole("cell")).toHaveText("4 6 8 10 12 14 16 20 30".split(" "));
  const [k, s, d, vc] = (await current.locator(".working b").allInnerTexts()).filter(Boolean).map((text) => Number(text.replaceAll(",", "")));
  expect(vc).toBe(Math.round(2 * k * Math.log2(8 * Math.E * s * d)));
  await expect(current).not.toContainText("undefined");

  await tab(lab.page, "Lab");
  await lab.press("ArchI");
  await tab(lab.page, "Capacity");
  await expect(current).toContainText("ArchI on DataII, step 0");
  await expect(current.getByRole("row", { name: /^Γ ?NoData/ })).toContainText("8,376");
  await expect(current.getByRole("row", { name: /^Frobenius/ })).toContainText("Undefined, as the margin γ is not above 0");
});

test("a sweep gives the command line's CSV to the last digit, on several workers, and its runs open in the Lab", async ({ visit }) => {
  const page = await visit("#capacity");
  await expect(section(page, "The Lab's network")).toContainText("709,558");
  let workers = 0;
  page.on("worker", () => workers++);
  const sweep = section(page, "Your sweep");
  await sweep.getByLabel("Ring").uncheck();
  await sweep.getByLabel("DataII", { exact: true }).check();
  await enter(sweep, { Architectures: "arch-iii; 8, 8", "Label noise": "0; 0.1", Seeds: "2", Points: "60", Steps: "600" });
  await run(sweep);
  expect(workers).toBeGreaterThan(1);

  const csv = await fixture("sweep.csv");
  expect(await saved(button(sweep, "Export CSV"))).toBe(csv);
  await expect(sweep.getByRole("status")).toContainText(`${csv.match(/,false,/g).length} did not fit`);
  await sweep.getByText("Every run").click();
  await expect(sweep.locator("code")).toHaveText(await fixture("command.txt"));

  const [columns, ...rows] = csv.trim().split("\n").map((line) => line.split(","));
  const regions = Number(rows.at(-1)[columns.indexOf("regions")]);
  await button(sweep, "Open in the Lab").nth(rows.length - 1).click();
  const lab = new LabPage(page);
  await expect(lab.headline).toContainText("105 parameters");
  expect((await lab.counts("exact"))[0]).toBe(regions);
  await expect(lab.headline).toBeInViewport();
  expect(await lab.step()).toBe(600);
  await page.goBack();
  await expect(sweep.getByRole("status")).toContainText("Finished 16 of 16");
});

test("Table 1 fills in beside the paper's numbers, and cancelling keeps what has finished", async ({ visit }) => {
  const page = await visit("#capacity");
  const table = section(page, "Table 1");
  const row = (cell, name) => table.getByRole("figure", { name: cell, exact: true }).getByRole("row", { name }).getByRole("cell");
  await expect(row("ArchIII on DataIII", /^VC/)).toHaveText([/^\d/, "22,000"]);
  await expect(row("ArchI on DataII", "|Σ₀|")).toHaveText([/^\d/, "10"]);

  await button(table, "Rerun here").click();
  await expect(row("ArchIII on DataIII", /^VC/)).toHaveText(["–", "22,000"]);
  await expect(row("ArchI on DataI", /^VC/)).toHaveText([/^\d/, "18"]);
  await expect(table.getByRole("status")).toHaveText(/^Training 90 networks, .*… \d+ done\.$/);
  await expect(table.getByRole("progressbar")).toBeVisible();
  await button(table, "Cancel").click();
  await expect(table.getByRole("status")).toHaveText(/^Stopped after [1-9]\d* of 90 runs/);
  // The Lab keeps its own worker and its prover.
  await expect.poll(() => page.workers().length).toBe(2);
  await expect(row("ArchI on DataI", /^VC/).first()).toHaveText(/^\d/);

  await run(table, { Recipe: "quick", Seeds: "1" });
  await expect(table.locator(".early .inset svg")).toHaveCount(9);
  await button(table, "Open seed 1 in the Lab").last().click();
  await expect(new LabPage(page).headline).toHaveAttribute("data-step", "2000");
});

test("charts read out their values and export as SVG", async ({ visit }) => {
  const page = await visit("#capacity");
  const depth = section(page, "Figure 4b");
  await run(depth, { Data: "DataI", Recipe: "quick", Seeds: "1" });
  const chart = depth.getByRole("figure", { name: "Bounds: DataI" });
  await chart.getByRole("img").first().hover({ position: { x: 60, y: 100 } });
  await expect(chart.locator(".readout")).toContainText("Depth 3: 1 of 1 run fitted");
  await expect(chart.locator("dd").nth(2)).toHaveText(Math.sqrt(8376 / 40).toPrecision(3));
  await chart.getByRole("img").first().press("ArrowRight");
  await expect(chart.locator(".readout")).toContainText("Depth 4");

  const svg = await saved(button(chart, "Export SVG"));
  const parsed = await page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, "image/svg+xml");
    return { errors: file.querySelectorAll("parsererror").length, lines: file.querySelectorAll(".series").length };
  }, svg);
  expect(parsed).toEqual({ errors: 0, lines: 7 });
  expect(svg).toContain("depth, in hidden layers");

  const training = section(page, "Figure 4a");
  await run(training, { Data: "DataI", Architecture: "ArchI, II and III", Seeds: "1" });
  await expect(training.getByRole("figure", { name: /^Bounds/ })).toHaveCount(3);
  await run(training, { Architecture: "ArchI" });
  await expect(training.getByRole("figure", { name: /^Bounds/ })).toHaveCount(1);
});

test("Figure 1a and label noise show the boundary growing, and fit a phone", async ({ visit }) => {
  const page = await visit("#capacity", { viewport: { width: 390, height: 800 } });
  const counts = async (place) => (await place.locator(".strip b").allInnerTexts()).map((text) => Number(text.split("= ")[1]));
  const [points, labels] = [section(page, "Figure 1a"), section(page, "Label noise")];
  await run(points, { Seeds: "3" });
  const [, , plain, , , noisy] = await counts(points);
  expect(noisy).toBeGreaterThan(2 * plain);
  await expect(points.locator(".unfitted")).toHaveCount(2);

  await run(labels, { Seeds: "1" });
  const rising = await counts(labels);
  expect(rising[5]).toBeGreaterThan(2 * rising[0]);
  await labels.getByText("Every run").click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("results say which settings gave them, outlast a cancelled run, and say when nothing fitted", async ({ visit }) => {
  const page = await visit("#capacity");
  const sweep = section(page, "Your sweep");
  const [status, results] = [sweep.getByRole("status"), sweep.locator(".results")];
  await sweep.getByLabel("Moons").uncheck();
  await enter(sweep, { Architectures: "ArchI", Seeds: "2", Steps: "1" });
  await run(sweep);
  const finished = "Finished 2 of 2 runs, with the quick recipe and 2 seeds; 2 did not fit.";
  await expect(status).toHaveText(finished);
  await expect(sweep.getByText("No run fitted: try fewer points or more steps")).toHaveCount(2);
  await expect(sweep.locator(".graph")).toHaveCount(0);

  await sweep.getByRole("combobox", { name: "Recipe" }).selectOption("the paper's");
  await expect(status).toHaveText(`Settings changed: press Run. ${finished}`);
  await expect(results).toHaveCSS("opacity", "0.45");
  await sweep.getByRole("combobox", { name: "Recipe" }).selectOption("quick");
  await expect(status).toHaveText(finished);
  await expect(results).toHaveCSS("opacity", "1");

  await enter(sweep, { Architectures: "ArchIII", Steps: "1000000" });
  await button(sweep, "Run").click();
  await expect(status).toHaveText("Training 2 networks, with the quick recipe and 2 seeds…");
  await button(sweep, "Cancel").click();
  await expect(status).toHaveText(`Settings changed: press Run. ${finished}`);
  await expect(sweep.getByRole("row", { name: /^Ring, ArchI / })).toContainText("2 of 2");
});

test("bad settings and a missing worker are named, and nothing runs", async ({ visit }) => {
  const prepare = (page) => page.context().route(/views_worker/, (route) => route.fulfill({ status: 404 }));
  const page = await visit("#capacity", { prepare, allow: /404/ });
  await expect(section(page, "The Lab's network").getByRole("alert")).toContainText("its files could not be loaded");
  await page.context().unrouteAll();
  await button(section(page, "The Lab's network"), "Try again").click();
  await expect(section(page, "The Lab's network")).toContainText("709,558");

  const sweep = section(page, "Your sweep");
  await enter(sweep, { Architectures: "8, x" });
  await button(sweep, "Run").click();
  await expect(sweep.getByRole("alert")).toHaveText(/"x" is not a width/);
  await expect(sweep.getByRole("textbox", { name: "Architectures" })).toBeFocused();
  await enter(sweep, { Architectures: "8", Seeds: "5000" });
  await button(sweep, "Run").click();
  await expect(sweep.getByRole("alert")).toContainText("at most 2,000 runs");
  await expect(sweep.getByRole("status")).toHaveCount(0);
});

test("lists are read as people write them, and an error goes once its field is corrected", async ({ visit }) => {
  const sweep = section(await visit("#capacity"), "Your sweep");
  await enter(sweep, { Architectures: "ArchI, ArchII", "Label noise": "0, 0.1", Seeds: "5000" });
  await expect(sweep.getByRole("textbox", { name: "Architectures" })).toHaveValue("ArchI; ArchII");
  await expect(sweep.getByRole("textbox", { name: "Label noise" })).toHaveValue("0; 0.1");
  await button(sweep, "Run").click();
  await expect(sweep.getByRole("alert")).toContainText("at most 2,000 runs");
  await enter(sweep, { Seeds: "2" });
  await expect(sweep.getByRole("alert")).toHaveCount(0);
});

test("a guarantee that has too few points offers more", async ({ lab }) => {
  await lab.page.getByLabel("Independent points").check();
  await lab.enter("Points", "20");
  await lab.trainPast(200);
  await tab(lab.page, "Capacity");
  const promise = lab.page.getByRole("group", { name: "Guarantee" });
  await expect(promise).toContainText("so few points");
  await button(promise, "Open it with 2,000 points").click();
  await expect(lab.page.getByRole("textbox", { name: "Points", exact: true })).toHaveValue("2000");
});

test("a double click on Cancel does not land on the button that takes its place", async ({ visit }) => {
  const table = section(await visit("#capacity"), "Table 1");
  await button(table, "Rerun here").click();
  await expect(table.getByRole("status")).toContainText("done.");
  await button(table, "Cancel").dblclick({ delay: 50 });
  await expect(table.getByRole("status")).toHaveText(/^Stopped after/);
});
