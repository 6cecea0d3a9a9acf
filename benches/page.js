// The page itself: what it loads, how smoothly it runs, and whether its memory grows.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { handIns } from "../scripts/links.js";
import { ROOT } from "../scripts/site.js";
import { figure, median, printTable } from "./support.js";

/**
 * @typedef {import("./support.js").Bench} Bench
 * @typedef {import("./support.js").Page} Page
 */

/** @type {(path: string) => number} */
const gzippedKilobytes = (path) => gzipSync(readFileSync(join(ROOT, path))).length / 1000;

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page) => Promise<unknown>} */
const settle = (page) => page.waitForTimeout(100).then(() => page.waitForSelector('.headline[aria-busy="false"]'));

/** @type {(bench: Bench, watch?: (page: Page) => void) => Promise<Page>} */
async function openLab({ browser, url }, watch) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  watch?.(page);
  await page.goto(url);
  await settle(page);
  return page;
}

/** @param {Bench} bench */
export async function size(bench) {
  /** @type {Set<string>} */
  const files = new Set(["index.html"]);
  // The prover loads only after the first circuit is on show.
  /** @type {(request: {url: () => string}) => unknown} */
  const note = (request) => request.url().startsWith(bench.url) && !/views_worker/.test(request.url()) && files.add(request.url().slice(bench.url.length).split("?")[0] || "index.html");
  const page = await openLab(bench, (page) => page.context().on("request", note));
  await page.close();
  const rows = [...files].map((file) => ({ file, kilobytes: gzippedKilobytes(`dist/${file}`) }));
  const total = rows.reduce((sum, { kilobytes }) => sum + kilobytes, 0);
  const offline = Object.keys(JSON.parse(readFileSync(join(ROOT, "dist/release.json"), "utf8")).files);
  const later = [...offline, "release.json", "service-worker.js"].filter((file) => !files.has(file) && !file.startsWith("digits/"));
  const peer = ["tfjs/dist/tf.min.js", "tfjs-backend-wasm/dist/tf-backend-wasm.min.js", "tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm"];
  printTable("All that the first screen loads, gzipped", ["File", "kB"], [
    ...rows.map(({ file, kilobytes }) => [file.replace(/-[0-9a-f]{8,}/, ""), figure(kilobytes)]),
    ["Total", `${figure(total)} (target under 700: ${total < 700 ? "met" : "MISSED"})`],
    ["Fetched afterwards, for use offline", figure(later.reduce((sum, file) => sum + gzippedKilobytes(`dist/${file}`), 0))],
    ["TensorFlow.js with its wasm back end", figure(peer.reduce((sum, file) => sum + gzippedKilobytes(`benches/node_modules/@tensorflow/${file}`), 0))],
  ]);
}

/** @typedef {{frames: number, longestTask: number, refreshes: number, steps: number}} Rates */

/**
 * Counts for a while, in the page. The browser reports only tasks over 50 ms.
 * @type {(page: Page, seconds: number) => Promise<Rates>}
 */
const observe = (page, seconds) =>
  page.evaluate(async (seconds) => {
    const headline = /** @type {HTMLElement} */ (document.querySelector("main .headline"));
    const [start, firstStep, steps] = [performance.now(), Number(headline.dataset.step), new Set()];
    let [frames, longestTask] = [0, 0];
    const tasks = new PerformanceObserver((list) => (longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration))));
    tasks.observe({ type: "longtask" });
    while (performance.now() - start < 1000 * seconds) {
      await new Promise(requestAnimationFrame);
      frames++;
      steps.add(headline.dataset.step);
    }
    longestTask = Math.max(longestTask, ...tasks.takeRecords().map((task) => task.duration));
    tasks.disconnect();
    return { frames: frames / seconds, longestTask, refreshes: (steps.size - 1) / seconds, steps: (Number(headline.dataset.step) - firstStep) / seconds };
  }, seconds);

/** @type {(name: string, rounds: Rates[], idle: number) => string[]} */
function summary(name, rounds, idle) {
  const [frames, refreshes, steps] = /** @type {const} */ (["frames", "refreshes", "steps"]).map((key) => median(rounds.map((round) => round[key])));
  const longest = Math.max(...rounds.map((round) => round.longestTask));
  const isMet = frames >= 0.9 * idle && !longest && refreshes >= 10;
  const verdict = steps > 0 ? (isMet ? "met" : "MISSED") : "";
  return [name, `${figure(frames)} (${figure((100 * frames) / idle)}%)`, longest ? `${longest} ms` : "none", figure(refreshes), figure(steps), verdict];
}

/** @param {Bench} bench */
export async function smoothness(bench) {
  const page = await openLab(bench);
  await press(page, "DataIII");
  await press(page, "Settings");
  await settle(page);
  const idle = await observe(page, 3);
  const rows = [summary("Idle", [idle], idle.frames)];
  for (const speed of ["100 steps/s", "Full speed"]) {
    await page.getByLabel("Speed").selectOption({ label: speed });
    const rounds = [];
    for (let round = 0; round < 3; round++) {
      await press(page, "Restart with the same seed");
      await press(page, "Play");
      rounds.push(await observe(page, 5));
      await press(page, "Pause");
      await settle(page);
    }
    rows.push(summary(`Training, ${speed.toLowerCase()}`, rounds, idle.frames));
  }

  await press(page, "Surface");
  await page.waitForSelector("#sheet-view canvas");
  await page.getByLabel("Speed").selectOption({ label: "100 steps/s" });
  await press(page, "Play");
  rows.push(summary("Training, with the surface on show", [await observe(page, 5)], idle.frames));
  for (const name of ["Pause", "Plane", "Tools", "Paper"]) await press(page, name);
  await press(page, "Expand");
  await settle(page);
  const nodes = await page.locator(".board .node").count();
  const { x, y } = /** @type {{x: number, y: number}} */ (await page.locator(".board").boundingBox());
  for (let zoom = 0; zoom < 5; zoom++) await press(page, "Zoom the circuit in");
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  let rates;
  const watching = observe(page, 3).then((found) => (rates = found));
  for (let move = 0; !rates; move++) await page.mouse.move(x + 250 + 150 * Math.sin(move / 20), y + 100);
  rows.push(summary(`Panning a circuit of ${nodes.toLocaleString("en")} nodes`, [await watching], idle.frames));

  const head = ["The page", "Frames a second (target 90%)", "Tasks over 50 ms", "Circuits a second (target 10)", "Steps a second", "Targets"];
  printTable("ArchIII on DataIII", head, rows);
  await page.close();
}

/**
 * Six classes in training, a letter, and a wall of hand-ins.
 * @param {Bench} bench
 */
export async function classroom(bench) {
  const page = await openLab(bench);
  await page.getByLabel("More data").click();
  await press(page, "Blobs");
  await press(page, "Settings");
  await page.getByRole("button", { name: "(ArchII)" }).click();
  await settle(page);
  const idle = await observe(page, 3);
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    await press(page, "Restart with the same seed");
    await press(page, "Play");
    rounds.push(await observe(page, 5));
    await press(page, "Pause");
    await settle(page);
  }
  const head = ["The page", "Frames a second (target 90%)", "Tasks over 50 ms", "Circuits a second (target 10)", "Steps a second", "Targets"];
  printTable("ArchII on six classes", head, [summary("Idle", [idle], idle.frames), summary("Training", rounds, idle.frames)]);

  const letters = [];
  for (const letter of "ABGRSe") letters.push([letter, ...(await learn(page, letter)).map(figure)]);
  printTable("A letter, from Enter on. The target is 97% within 10 s", ["Letter", "Seconds to 97% of the test points", "Seconds to its proof"], letters);

  const links = await handIns(bench.browser, bench.url, 100);
  await page.goto(`${bench.url}#lessons.wall`);
  const field = page.getByLabel("Links");
  await field.waitFor();
  const [start, watching] = [performance.now(), observe(page, 3)];
  await field.fill(links.join("\n"));
  await page.getByText(/of 100 solved$/).waitFor();
  const [seconds, { frames, longestTask }] = [(performance.now() - start) / 1000, await watching];
  printTable("100 different short links on the wall", ["Seconds (target 10)", "Frames a second", "Longest task over 50 ms"], [[figure(seconds), figure(frames), longestTask]]);
  await page.close();
}

/** @type {(page: Page, letter: string) => Promise<number[]>} */
async function learn(page, letter) {
  await page.getByLabel("More data").click();
  await page.getByLabel("A letter").fill(letter);
  const start = performance.now();
  await page.keyboard.press("Enter");
  await page.locator(".own-data", { hasText: `letter ${letter}` }).waitFor();
  await page.waitForFunction(() => Number(document.querySelector(".headline")?.getAttribute("data-step")) < 300);
  await page.waitForFunction(() => parseFloat(document.querySelector(".charts")?.textContent?.match(/test ([\d.]+)%/)?.[1] ?? "") >= 97);
  const learned = performance.now();
  await press(page, "Pause");
  await press(page, "Exact");
  await page.waitForSelector(".badge.proven");
  return [learned, performance.now()].map((time) => (time - start) / 1000);
}

/** @param {Bench} bench */
export async function memory(bench) {
  const page = await openLab(bench);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await press(page, "DataIII");
  await press(page, "Settings");
  await page.getByLabel("Speed").selectOption({ label: "Full speed" });
  const start = Date.now();
  const rows = [];
  for (const minute of [1, 2, 4, 6, 8, 10]) {
    while (Date.now() - start < 60_000 * minute) {
      await press(page, "Play");
      await page.waitForTimeout(12_000);
      const { x, y, width } = /** @type {{x: number, y: number, width: number}} */ (await page.locator(".curves:visible").first().boundingBox());
      await page.mouse.move(x + 1, y + 20);
      await page.mouse.down();
      // Ends short of the last step, so that training goes on from an earlier one.
      await page.mouse.move(x + 0.97 * width, y + 20, { steps: 120 });
      await page.mouse.up();
    }
    await settle(page);
    await session.send("HeapProfiler.collectGarbage");
    const { metrics } = await session.send("Performance.getMetrics");
    const [heap, nodes] = ["JSHeapUsedSize", "Nodes"].map((name) => metrics.find((metric) => metric.name === name)?.value ?? NaN);
    // Asked again, a module's loader gives its exports.
    const own = Number(await page.evaluate(`import(performance.getEntriesByType("resource").find(({ name }) => /lab-\\w+\\.js/.test(name)).name)
      .then((bindings) => bindings.default()).then(({ memory }) => memory.buffer.byteLength)`));
    const worker = Number(await page.workers()[0].evaluate("wasm_bindgen().then(({ memory }) => memory.buffer.byteLength)"));
    rows.push([minute, ...[own, worker, heap].map((bytes) => figure(bytes / 1e6)), nodes, await page.locator(".step b").innerText()]);
  }
  printTable("Training and scrubbing ArchIII on DataIII", ["Minute", "Page's wasm MB", "Worker's wasm MB", "Script heap MB", "DOM nodes", "Step"], rows);
  await page.close();
}
