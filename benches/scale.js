// Time and peak memory at ten times the usual size.

import { ARCHITECTURES, discSample, figure, openBlank, printTable, race } from "./support.js";

/** @param {import("./support.js").Bench} bench */
export async function scale(bench) {
  const { page, call } = await openBlank(bench);
  /** @type {(name: string, ...args: unknown[]) => Promise<{size: number, milliseconds: number, bytes: number, boundary: number}>} */
  const measure = async (name, ...args) => {
    await call("work", "restart");
    const before = await call("work", "memory");
    const { regions, boundary_states: boundary } = await call("work", name, ...args);
    const bytes = (await call("work", "memory")) - before;
    const [milliseconds] = await race(() => call("work", name, ...args));
    return { size: regions, milliseconds, bytes, boundary };
  };

  const [, , deepest] = ARCHITECTURES[2];
  const [start, wide] = [await call("work", "trainedNetwork", deepest, 20), await call("work", "trainedNetwork", [64, 64, 64, 64], 10)];
  const trainingRows = [];
  for (const [name, layers, steps] of [["ArchIII", start, 50], ["4 layers of 64", wide, 10]]) {
    for (const count of [600, 6000]) {
      const { milliseconds, bytes } = await measure("train", layers, discSample(count), steps);
      trainingRows.push([name, figure(count), figure(milliseconds), figure((1e6 * milliseconds) / count), figure(bytes / 1e6)]);
    }
  }
  printTable("Training", ["Network", "Points", "ms a step", "ns a point", "Peak MB added"], trainingRows);

  // One network on ever larger boxes, so that only the number of regions changes.
  const rows = [];
  for (const stage of ["Regions", "Circuit"]) {
    for (const reach of [0.85, 1.8, 5.4]) {
      const model = { layers: wide, domain: { min: [2.4 - reach * 1.5, -reach], max: [2.4 + reach / 2, reach] } };
      const { size, boundary, milliseconds, bytes } = await measure("analyse", model, stage, 1);
      const work = stage === "Regions" ? "Regions and Σ₀" : "Verified circuit and layout";
      rows.push([work, size.toLocaleString("en"), boundary, ...[milliseconds, (1000 * milliseconds) / size, bytes / 1e6, bytes / size].map(figure)]);
    }
  }
  printTable("Analysing 4 layers of 64", ["Work", "Regions", "Σ₀", "ms", "µs a region", "Peak MB added", "Bytes a region"], rows);
  await page.close();
}
