// The same work in TensorFlow.js: wasm back end, SIMD, one thread, production mode and fused layers.

import { RATE } from "./work.js";

/** @typedef {import("./work.js").Layer} Layer */

/** @type {any} Its script tags define it. */
const tf = Reflect.get(globalThis, "tf");

tf.enableProdMode();
tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
tf.wasm.setWasmPaths(new URL("../peers/tfjs-backend-wasm/dist/", import.meta.url).href);
if (!(await tf.setBackend("wasm")) || !(await tf.env().getAsync("WASM_HAS_SIMD_SUPPORT"))) {
  throw new Error("TensorFlow.js is not on its SIMD wasm back end");
}

/** @type {(layers: Layer[]) => {weights: any, bias: any, activation: string}[]} */
const load = (layers) =>
  layers.map(({ weights, bias, activation }, index) => ({
    activation: activation ?? (index + 1 < layers.length ? "relu" : "linear"),
    weights: tf.variable(tf.tidy(() => tf.tensor2d(weights).transpose())),
    bias: tf.variable(tf.tensor1d(bias)),
  }));

/** @type {(network: ReturnType<typeof load>, inputs: any) => any} */
const forward = (network, inputs) =>
  network.reduce(
    (a, { weights, bias, activation }) => tf.fused.matMul({ a, b: weights, bias, activation }),
    inputs,
  );

/**
 * Adam on all parameters as one vector. The library's own runs a dozen small operations on each variable.
 * @type {(variables: any[], loss: () => any, rate: number) => {step: (count: number) => void, dispose: () => void}}
 */
function flatAdam(variables, loss, rate) {
  const sizes = variables.map((variable) => variable.size);
  let state = tf.tidy(() => {
    const flat = tf.concat(variables.map((variable) => variable.flatten()));
    return { flat, mean: tf.zerosLike(flat), square: tf.zerosLike(flat) };
  });
  /** @param {number} count */
  const next = (count) => {
    const { grads } = tf.variableGrads(loss, variables);
    const slope = tf.concat(variables.map((variable) => grads[variable.name].flatten()));
    const mean = state.mean.mul(0.9).add(slope.mul(0.1));
    const square = state.square.mul(0.999).add(slope.square().mul(0.001));
    const stride = (rate * Math.sqrt(1 - 0.999 ** count)) / (1 - 0.9 ** count);
    const flat = state.flat.sub(mean.mul(stride).div(square.sqrt().add(1e-8)));
    const parts = tf.split(flat, sizes);
    variables.forEach((variable, index) => variable.assign(parts[index].reshape(variable.shape)));
    tf.dispose(state);
    return { flat, mean, square };
  };
  return { step: (count) => void (state = tf.tidy(() => next(count))), dispose: () => tf.dispose(state) };
}

/** @type {typeof flatAdam} */
function stockAdam(variables, loss, rate) {
  const optimizer = tf.train.adam(rate, 0.9, 0.999, 1e-8);
  /** @param {number} count */
  const step = (count) => {
    // The paper's Adam adds ε before the bias correction, and this one adds it after.
    optimizer.epsilon = 1e-8 / Math.sqrt(1 - 0.999 ** count);
    optimizer.minimize(loss, false, variables);
  };
  return { step, dispose: () => optimizer.dispose() };
}

/**
 * The first step, which sets the optimizer up, is not timed. Nor is cutting the sample into batches, which take turns.
 * @type {(layers: Layer[], sample: {points: number[] | Float32Array, labels: number[]}, steps: number, isFlat: boolean, recipe?: {rate: number, batch: number}) => {milliseconds: number, layers: Layer[]}}
 */
export function train(layers, { points, labels }, steps, isFlat, { rate, batch } = { rate: RATE, batch: labels.length }) {
  const [network, width] = [load(layers), points.length / labels.length];
  const batches = Array.from({ length: Math.floor(labels.length / batch) }, (_, index) => ({
    inputs: tf.tensor2d(points.slice(index * batch * width, (index + 1) * batch * width), [batch, width]),
    // The cross-entropy as softplus(−y·N) takes fewer operations than the library's own loss.
    signs: tf.tensor2d(labels.slice(index * batch, (index + 1) * batch).map((label) => (label ? -1 : 1)), [batch, 1]),
  }));
  let turn = 0;
  const loss = () => {
    const { inputs, signs } = batches[turn++ % batches.length];
    return tf.softplus(forward(network, inputs).mul(signs)).mean();
  };
  const optimizer = (isFlat ? flatAdam : stockAdam)(network.flatMap(({ weights, bias }) => [weights, bias]), loss, rate);
  optimizer.step(1);
  const start = performance.now();
  for (let count = 2; count <= steps; count++) optimizer.step(count);
  const milliseconds = (performance.now() - start) / (steps - 1);
  const trained = tf.tidy(() => network.map(({ weights, bias }) => ({ weights: weights.transpose().arraySync(), bias: bias.arraySync() })));
  tf.dispose([network, batches]);
  optimizer.dispose();
  return { milliseconds, layers: trained };
}

/**
 * The forward pass alone on a grid's pixel centres. Making the inputs is not timed.
 * @type {(model: import("./work.js").Model, side: number, chunk: number) => {milliseconds: number, trueShare: number}}
 */
export function grid({ layers, domain: { min, max } }, side, chunk) {
  const network = load(layers);
  const points = Float32Array.from({ length: 2 * side * side }, (_, index) => {
    const axis = index % 2;
    const place = axis ? Math.floor(index / 2 / side) : (index / 2) % side;
    return min[axis] + ((place + 0.5) / side) * (max[axis] - min[axis]);
  });
  const chunks = Array.from({ length: (side * side) / chunk }, (_, index) => tf.tensor2d(points.slice(2 * index * chunk, 2 * (index + 1) * chunk), [chunk, 2]));
  const start = performance.now();
  /** @type {Float32Array[]} */
  const outputs = chunks.map((inputs) => tf.tidy(() => forward(network, inputs).dataSync()));
  const milliseconds = performance.now() - start;
  tf.dispose([network, chunks]);
  const trues = outputs.reduce((count, values) => count + values.filter((value) => value >= 0).length, 0);
  return { milliseconds, trueShare: trues / side / side };
}
