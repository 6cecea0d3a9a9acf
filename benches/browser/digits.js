// The Digits scenes, in their worker and in TensorFlow.js. It runs in the browser.

import { train } from "./tensorflow.js";
import { unpack } from "./work.js";
import { openWorker } from "./worker-client.js";

/** @typedef {{true_digits: string, images: number, course: {rate: number, batch: number, steps: number}}} Setup */

const PIXELS = 784;
const TRAINING_STARTS = [0, 1000, 5000, 10000, 15000, 20000, 25000, 30000, 35000, 40000, 45000];

const worker = await openWorker("views_worker");

/** @type {(name: string, request: object) => Promise<any>} */
async function ask(name, request) {
  const { Ok, Err } = await worker.ask(name, request);
  if (Err) throw new Error(JSON.stringify(Err));
  return Ok;
}

const pixels = new Float32Array(50_000 * PIXELS);
const digits = new Uint8Array(50_000);
const stems = [...TRAINING_STARTS.map((start) => `train-${String(start).padStart(5, "0")}`), "validation-0000", "validation-2000"];
for (const [chunk, stem] of stems.entries()) {
  const packed = await (await fetch(new URL(`../digits/${stem}.bin`, import.meta.url))).blob();
  await ask("KeepImagesRequest", [chunk, new Uint8Array(await packed.arrayBuffer())]);
  if (stem.startsWith("validation")) continue;
  const plain = new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  const count = plain.length / (PIXELS + 1);
  digits.set(plain.subarray(0, count), TRAINING_STARTS[chunk]);
  plain.subarray(count).forEach((shade, index) => (pixels[TRAINING_STARTS[chunk] * PIXELS + index] = shade / 255));
}

/** @type {(setup: Setup, steps: number) => Promise<any>} */
async function trained(setup, steps) {
  for (let from, model; ; ) {
    [from, model] = await ask("TrainDigitsRequest", { setup: { ...setup, course: { ...setup.course, steps } }, from });
    if (from.step === steps) return model;
  }
}

/**
 * The time of a step includes the start, the shuffling and the messages.
 * @type {(setup: Setup, steps: number) => Promise<{milliseconds: number, layers: import("./work.js").Layer[]}>}
 */
export async function ours(setup, steps) {
  const start = performance.now();
  const { network } = await trained(setup, steps);
  return { milliseconds: (performance.now() - start) / steps, layers: unpack(network) };
}

/** @type {(setup: Setup, steps: number, isFlat: boolean) => Promise<ReturnType<typeof train>>} */
export async function theirs(setup, steps, isFlat) {
  const count = Math.min(setup.images, steps * setup.course.batch);
  const labels = Array.from(digits.subarray(0, count), (digit) => Number(setup.true_digits.includes(String(digit))));
  return train((await ours(setup, 0)).layers, { points: pixels.subarray(0, count * PIXELS), labels }, steps, isFlat, setup.course);
}

/** @type {any} */
let model;

/** @type {(setup: Setup) => Promise<{milliseconds: number, layers: import("./work.js").Layer[]}>} */
export async function wholeRun(setup) {
  const start = performance.now();
  model = await trained(setup, setup.course.steps);
  return { milliseconds: performance.now() - start, layers: unpack(model.network) };
}

/** The verified circuit of the last whole run, with every gate's arrays and groups. */
export async function analyse() {
  const start = performance.now();
  const { explanation } = await ask("StudyDigitsRequest", model);
  if (explanation.finding.verdict !== "verified") throw new Error("the circuit is not verified");
  return { milliseconds: performance.now() - start };
}

/** The same in exact arithmetic. */
export async function prove() {
  const start = performance.now();
  const { finding } = (await ask("ProveDigitsRequest", model)).explanation;
  if (finding.verdict !== "verified" || finding.arithmetic !== "exact") throw new Error("the circuit is not proven");
  return { milliseconds: performance.now() - start };
}
