// Proofs in exact arithmetic, and short circuits beside other readable models.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ARCHITECTURES, figure, median, openBlank, printTable, race, readCase, runPeer } from "./support.js";

/** @param {import("./support.js").Bench} bench */
export async function proofs(bench) {
  const { page, call } = await openBlank(bench);
  const rows = [];
  for (const [name, stem] of ARCHITECTURES) rows.push([name, figure((await race(() => call("work", "prove", readCase(`${stem}-data-iii`))))[0])]);
  printTable("Weights to a proven minimal circuit, on DataIII", ["Network", "ms"], rows);
  await page.close();
}

/** @param {import("./support.js").Bench} bench */
export async function rules(bench) {
  const { page, call } = await openBlank(bench);
  const refitted = [];
  for (const [set, size] of [["data-ii", 200], ["data-iii", 600]]) {
    const atoms = [];
    for (let seed = 1; seed <= 10; seed++) atoms.push(await call("rules", "refit", set, size, ARCHITECTURES[2][2], seed));
    refitted.push([set, atoms.join(", "), median(atoms)]);
  }
  printTable("ArchIII after 2,000 steps: atoms that keep every training label", ["Data", "Seeds 1 to 10", "Median"], refitted);

  const folder = mkdtempSync(join(tmpdir(), "sigma-zero-rules-"));
  try {
    await besidePeers(folder, call);
  } finally {
    rmSync(folder, { recursive: true });
  }
  await page.close();
}

/** @type {(values: number[]) => number} */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * Plain and balanced agreement with the network, in percent.
 * @type {(given: string[], said: string[]) => number[]}
 */
function agreements(given, said) {
  if (given.length !== said.length) throw new Error("some test rows got no class");
  const hits = said.map((name, row) => 100 * Number(given[row] === name));
  return [mean(hits), mean([...new Set(said)].map((name) => mean(hits.filter((_, row) => said[row] === name))))];
}

/** @type {(folder: string, call: (module: string, name: string, ...args: unknown[]) => Promise<any>) => Promise<void>} */
async function besidePeers(folder, call) {
  const rows = [];
  /** @type {number[][][]} */
  const scores = [];
  /** @type {(pair: number[]) => string} */
  const cell = (pair) => pair.map((share) => share.toFixed(1)).join(" / ");
  for (const [name, { network, tree, logistic, figs }] of Object.entries(runPeer("rule_peers.py", folder))) {
    const files = ["onnx", "csv", "test.csv"].map((ending) => [...readFileSync(join(folder, `${name}.${ending}`))]);
    const { milliseconds, atoms, classes } = await call("rules", "shorten", ...files);
    const ofTable = [classes, tree, logistic, figs].map((given) => agreements(given, network));
    scores.push(ofTable);
    rows.push([name, new Set(network).size, atoms, ...ofTable.map(cell), (milliseconds / 1000).toFixed(1)]);
  }
  rows.push(["Mean", "", "", ...scores[0].map((_, model) => cell([0, 1].map((kind) => mean(scores.map((table) => table[model][kind]))))), ""]);
  printTable("Plain / balanced agreement with the network on unseen rows, %", ["Table", "Classes", "Atoms", "Rule", "Tree", "L1 logistic", "FIGS", "Seconds"], rows);
}
