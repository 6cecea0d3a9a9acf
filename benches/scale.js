// Time and peak memory at ten times the usual size.

import { ARCHITECTURES, discSample, figure, openBlank, printTable, race } from "./support.js";

/** @param {import("./support.js").Bench} bench */
export async function scale(bench) {
  const { page, call } = await openBlank(bench);
  /** @type {(name: string, ...args: unknown[]) => Promise<{size: number, milliseconds: number, bytes: number}>} */
  const measure = async (name, ...args) => {
    await call("work", "restart");
    const before = await call("work", "memory");
    const { regions } = await call("work", name, ...args);
    const bytes = (await call("work", "memory")) - before;
    const [milliseconds] = await race(() => call("work", name, ...args));
    return { size: regions, milliseconds, bytes };
  };

  const [, , deepest] = ARCHITECTURES[2];
  const [start, wide] = [await call("work", "trainedNetwork", deepest, 20), await call("work", "trainedNetwork", [64, 64, 64, 64], 10)];
  const trainingRows = [];
  for (const count of [600, 6000]) {
    const { milliseconds, bytes } = await measure("train", start, discSample(count), 50);
    trainingRows.push([figure(count), figure(milliseconds), figure((1e6 * milliseconds) / count), figure(bytes / 1e6)]);
  }
  printTable("Training ArchIII", ["Points", "ms a step", "ns a point", "Peak MB"], trainingRows);

  // One network on ever larger boxes, so that only the number of regions changes.
  const rows = [];
  for (const stage of ["Regions", "Circuit"]) {
    for (const reach of [0.9, 1.8, 4.8]) {
      const model = { layers: wide, domain: { min: [2.4 - reach * 1.5, -reach], max: [2.4 + reach / 2, reach] } };
      const { size, milliseconds, bytes } = await measure("analyse", model, stage, 1);
      const work = stage === "Regions" ? "Regions and Σ₀" : "Verified circuit and layout";
      rows.push([work, size.toLocaleString("en"), ...[milliseconds, (1000 * milliseconds) / size, bytes / 1e6, bytes / size].map(figure)]);
    }
  }
  printTable("Analysing 4 layers of 64", ["Work", "Regions", "ms", "µs a region", "Peak MB", "Bytes a region"], rows);
  await page.close();
}
