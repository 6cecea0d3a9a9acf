// Questions about ACAS Xu, beside maraboupy.

import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../scripts/site.js";
import { buildCommand, measureCommand } from "./command.js";
import { against, figure, median, printTable, runPeer } from "./support.js";

const PEER_SECONDS = 5;

/**
 * Each a model and a property. If ACAS_XU names a folder with the 45 networks, as 1_1.onnx to 5_9.onnx, they are 20
 * spread over the 180 questions of properties 1 to 4. Otherwise they are those of the two networks in the repository.
 * @type {() => [string, number][]}
 */
function questions() {
  const folder = process.env.ACAS_XU;
  if (!folder) {
    const models = ["assets/acas/1_2.onnx", "tests/imports/models/public_acasxu_1_1.onnx"];
    return Array.from({ length: 8 }, (_, index) => [join(ROOT, models[index >> 2]), 1 + (index % 4)]);
  }
  return Array.from({ length: 20 }, (_, index) => {
    const network = (9 * index) >> 2;
    return [join(folder, `${1 + Math.floor(network / 9)}_${1 + (network % 9)}.onnx`), 1 + (index % 4)];
  });
}

export async function ask() {
  buildCommand();
  const ratios = [];
  const rows = [];
  for (const [model, property] of questions()) {
    const spec = join(ROOT, "tests", "acas", `property_${property}.vnnlib`);
    const { printed, cpu } = measureCommand("ask", model, "--spec", spec, "--threads", "1");
    const theirs = runPeer("marabou_answer.py", model, spec, String(PEER_SECONDS));
    assert.equal(printed.possible, theirs.possible ?? Boolean(printed.possible), `${model}, property ${property}: the answers differ`);
    ratios.push(theirs.cpu / cpu);
    const over = theirs.possible === null ? "over " : "";
    rows.push([model.slice(-8, -5), property, printed.possible, figure(cpu), over + figure(theirs.cpu), `${over}${figure(theirs.cpu / cpu)}×`]);
  }
  const title = `ask, CPU seconds of one run each on one thread. The peer is stopped after ${PEER_SECONDS} CPU seconds`;
  printTable(title, ["Network", "Property", "Possible", "Sigma Zero, the whole command", "maraboupy, solving alone", "Ratio"], rows);
  // Their number is even, so it is halfway between the two in the middle.
  const middle = (median(ratios) - median(ratios.map((ratio) => -ratio))) / 2;
  console.log(`\nThe median ratio is at least ${against(middle, 30)}.`);
}
