// Links as docs/formats.md describes them, for tests, screenshots and benchmarks.

import { crc32, deflateRawSync } from "node:zlib";

const SHAPES = [[3], [4], [8, 8], [3], [5], [2], [3, 3], [6], [4, 6, 8], [3, 4]];

/**
 * Some bytes in a link's envelope.
 * @type {(payload: string | Uint8Array) => string}
 */
export function sealed(payload) {
  const packed = deflateRawSync(payload);
  return `v1.${Buffer.concat([packed, Buffer.from(Uint32Array.of(crc32(packed)).buffer)]).toString("base64url")}z`;
}

/**
 * A class's short links for the ring challenge, each of another network after 1,000 to 3,000 steps.
 * @type {(browser: import("@playwright/test").Browser, url: string, count: number) => Promise<string[]>}
 */
export async function handIns(browser, url, count) {
  const page = await browser.newPage();
  await page.goto(`${url}bench/blank.html`);
  const links = [];
  for (let seed = 1; seed <= count; seed++) {
    const [shape, steps] = [SHAPES[seed % SHAPES.length], 1000 + ((seed * 737) % 2000)];
    const work = { address: `${url}bench/work.js`, settings: [shape, steps, seed, 200] };
    /** @type {{weights: number[][], bias: number[]}[]} */
    const layers = await page.evaluate(async ({ address, settings }) => (await import(address)).trainedNetwork(...settings), work);
    const parameters = layers.flatMap(({ weights, bias }) => weights.flatMap((row, neuron) => [...row, bias[neuron]]));
    const view = ["box", "minimal", null, 0, null, null, null, 0, null, "normal"];
    const list = [["ring", 200, 0, 0, 1], shape, ["adam", 0.005, null, "scaled"], seed, steps, crc32(Buffer.from(Float64Array.from(parameters).buffer)), view];
    links.push(`${url}#r.${sealed(JSON.stringify(list))}&by=Student+${seed}&lesson=ring`);
  }
  await page.close();
  return links;
}
