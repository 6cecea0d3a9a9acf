// Short circuits, as the page's workers fit them. It runs in the browser.

import { openWorker } from "./worker-client.js";

/**
 * @typedef {{atom?: {weights: number[], bias: number}, gate?: [string, number[]]}} CircuitNode
 * @typedef {{cases: {class: number, circuit: {nodes: CircuitNode[]}}[], otherwise: number}} ShortCircuit
 */

const [filesWorker, labWorker, viewsWorker] = await Promise.all(["files_worker", "lab_worker", "views_worker"].map((name) => openWorker(name)));

/** @type {(response: any) => any} */
function unwrapped({ Ok, Err }) {
  if (Err) throw new Error(JSON.stringify(Err));
  return Ok;
}

/** @type {(short: ShortCircuit, row: number[]) => number} */
function classOf({ cases, otherwise }, row) {
  /** @type {(nodes: CircuitNode[], id: number) => boolean} */
  const holds = (nodes, id) => {
    const { atom, gate = ["or", []] } = nodes[id];
    if (atom) return atom.weights.reduce((sum, weight, input) => sum + weight * row[input], 0) + atom.bias >= 0;
    return gate[0] === "and" ? gate[1].every((input) => holds(nodes, input)) : gate[1].some((input) => holds(nodes, input));
  };
  return cases.find(({ circuit: { nodes } }) => holds(nodes, nodes.length - 1))?.class ?? otherwise;
}

/**
 * The time to fit and score the usual rules, the size of the first on show, and the classes that it gives another table.
 * @type {(model: number[], table: number[], tests: number[]) => Promise<{milliseconds: number, atoms: number, classes: string[]}>}
 */
export async function shorten(model, table, tests) {
  const uploads = [{ name: "model.onnx", bytes: Uint8Array.from(model) }];
  const opened = unwrapped(await filesWorker.ask("OpenFiles", { uploads, answers: { layers: [] } }));
  const choices = { features: [], classes: [], fill_missing: false, skip_not_finite: false };
  /** @type {(bytes: number[]) => Promise<any>} */
  const studyOf = async (bytes) => {
    const upload = { name: "table.csv", bytes: Uint8Array.from(bytes) };
    return unwrapped(await filesWorker.ask("Pair", { model_name: "model", model: opened.Model, upload, dialect: {}, choices })).study;
  };
  const study = await studyOf(table);
  const start = performance.now();
  const { stops, usual } = unwrapped(await filesWorker.ask("FitRules", { study, options: {} }));
  const milliseconds = performance.now() - start;

  /** @type {ShortCircuit} */
  const rule = stops[usual].circuit;
  const bytes = (await studyOf(tests)).rows.values;
  const values = Array.from(new Float64Array(bytes.slice().buffer));
  const inputs = study.ranges.length;
  const rows = Array.from({ length: values.length / inputs }, (_, row) => values.slice(row * inputs, (row + 1) * inputs));
  const atoms = rule.cases.flatMap(({ circuit }) => circuit.nodes).filter((node) => node.atom).length;
  return { milliseconds, atoms, classes: rows.map((row) => study.classifier.schema.classes[classOf(rule, row)]) };
}

/**
 * The fewest atoms found that keep a trained network's label on every training point.
 * @type {(set: string, size: number, shape: number[], seed: number) => Promise<number>}
 */
export async function refit(set, size, shape, seed) {
  const data = { set, size, noise: 0, label_noise: 0, seed };
  const recipe = { optimizer: "adam", rate: 0.005, start: "scaled" };
  const { moments } = await labWorker.ask("Replay", { setup: { data, shape, recipe, seed }, steps: 2000, stride: 2000 });
  const request = { network: moments.at(-1).checkpoint.network, data: await viewsWorker.ask("DrawData", data), scope: "box" };
  const [first] = unwrapped(await viewsWorker.ask("ShortsRequest", request));
  if (first.changed_points.length > 0) throw new Error("no short circuit keeps every label");
  return first.finding.circuit.nodes.filter((/** @type {CircuitNode} */ node) => node.atom).length;
}
