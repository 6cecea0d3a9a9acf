// The work that is timed, as Sigma Zero's workers do it. It runs in the browser.

import { openWorker, toBytes, toNumbers } from "./worker-client.js";

/**
 * @typedef {{weights: number[][], bias: number[], activation?: string}} Layer
 * @typedef {{min: number[], max: number[]}} Box
 * @typedef {{layers: Layer[], domain: Box}} Model
 * @typedef {{points: number[], labels: number[]}} Sample
 */

export const RATE = 0.005;
const RECIPE = { optimizer: "adam", rate: RATE, start: "scaled" };

const openWorkers = () => Promise.all([openWorker("lab_worker"), openWorker("views_worker")]);
let [labWorker, viewsWorker] = await openWorkers();

/** Starts new workers, so that their memory is that of the next piece of work alone. */
export async function restart() {
  labWorker.close();
  viewsWorker.close();
  [labWorker, viewsWorker] = await openWorkers();
}

export const memory = async () => (await labWorker.memory()) + (await viewsWorker.memory());

/** @param {Layer[]} layers */
function pack(layers) {
  const shape = layers.map(({ bias }, index) => [bias.length, index + 1 < layers.length ? "relu" : "linear"]);
  const parameters = layers.flatMap(({ weights, bias }) => weights.flatMap((row, neuron) => [...row, bias[neuron]]));
  return { plan: { inputs: 2, layers: shape }, parameters: toBytes(parameters) };
}

/** @type {(network: import("./worker-client.js").PackedNetwork) => Layer[]} */
export function unpack({ plan, parameters }) {
  const rest = toNumbers(parameters);
  return plan.layers.map(([width, activation], index) => {
    const rows = Array.from({ length: width }, () => rest.splice(0, 1 + (plan.layers[index - 1]?.[0] ?? plan.inputs)));
    return { weights: rows.map((row) => row.slice(0, -1)), bias: rows.map((row) => row[row.length - 1]), activation };
  });
}

/** @type {(sample: Sample, bounds: Box) => object} */
function packData({ points, labels }, bounds) {
  const sample = { inputs: 2, coordinates: toBytes(points), classes: new Uint8Array(Uint16Array.from(labels).buffer) };
  return { train: sample, test: sample, bounds };
}

/**
 * A network trained on the ring.
 * @type {(shape: number[], steps: number, seed?: number, size?: number) => Promise<Layer[]>}
 */
export async function trainedNetwork(shape, steps, seed = 1, size = 600) {
  const data = { set: "ring", size, noise: 0, label_noise: 0, seed: 1 };
  const { moments } = await labWorker.ask("Replay", { setup: { data, shape, recipe: RECIPE, seed }, steps, stride: Math.max(steps, 1) });
  return unpack(moments.at(-1).checkpoint.network);
}

/**
 * The time includes the messages to and from the worker.
 * @type {(layers: Layer[], sample: Sample, steps: number) => Promise<{milliseconds: number, layers: Layer[]}>}
 */
export async function train(layers, sample, steps) {
  const data = packData(sample, { min: [-1, -1], max: [1, 1] });
  const request = { from: { step: 0, network: pack(layers) }, data, recipe: RECIPE, seed: 1, steps, milliseconds: 1e9 };
  const start = performance.now();
  const { checkpoint, halt } = await labWorker.ask("TrainRequest", request);
  const milliseconds = (performance.now() - start) / steps;
  if (halt) throw new Error(`training halted: ${halt}`);
  return { milliseconds, layers: unpack(checkpoint.network) };
}

/** @type {(model: Model, stage: string | object, repeats: number) => Promise<Record<string, number>>} */
export async function analyse({ layers, domain }, stage, repeats) {
  const { Ok, Err } = await viewsWorker.ask("TimingRequest", { network: pack(layers), bounds: domain, stage, repeats });
  if (Err) throw new Error(JSON.stringify(Err));
  return Ok;
}

/** @type {(model: Model) => Promise<{milliseconds: number}>} */
export async function prove({ layers, domain }) {
  const start = performance.now();
  const { Ok, Err } = await viewsWorker.ask("ProofRequest", { network: pack(layers), domain: { bounds: domain, scope: "box" }, form: "minimal" });
  if (Err || Ok.findings[0].arithmetic !== "exact") throw new Error(`the circuit is not proven: ${JSON.stringify(Err)}`);
  return { milliseconds: performance.now() - start };
}
