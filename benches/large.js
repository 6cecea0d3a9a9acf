// The command line on large networks, beside affinitree.

import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../scripts/site.js";
import { buildCommand, measureCommand } from "./command.js";
import { figure, printTable, runPeer } from "./support.js";

const FILES = ["2-500.json", "2-1000.json", "4-16-16.json", "5-16.json", "4-32.json", "6-16.json", "5-16-16.json", "trained-classifier.onnx", "6-32.json"];
/** Affinitree finishes these in under a minute. */
const WITH_PEER = ["4-16-16.json", "5-16.json", "4-32.json", "6-16.json"];

/** @type {(file: string) => ReturnType<typeof measureCommand>} */
const analyse = (file) => measureCommand("analyze", join(ROOT, "tests", "large", file), "--circuit", "minimal");

/** @type {(file: string, ours: ReturnType<typeof analyse>) => (string | number)[]} */
function besidePeer(file, ours) {
  const theirs = runPeer("affinitree_regions.py", join(ROOT, "tests", "large", file));
  assert.equal(ours.printed.regions, theirs.regions, `${file}'s counts differ`);
  return [file, theirs.regions, figure(ours.cpu), figure(theirs.cpu), `${figure(theirs.cpu / ours.cpu)}×`];
}

export async function large() {
  buildCommand();
  const rows = [];
  const peerRows = [];
  for (const file of FILES) {
    const ours = analyse(file);
    const { printed: report, seconds, cpu, megabytes } = ours;
    if (WITH_PEER.includes(file)) peerRows.push(besidePeer(file, ours));
    const circuit = report.circuits.minimal?.verdict ?? "counts only";
    rows.push([file, report.regions, report.boundary_states, circuit, ...[seconds, cpu, megabytes].map(figure)]);
  }
  const head = ["Network", "Σ", "Σ₀", "Circuit", "Seconds", "CPU seconds", "MB"];
  printTable("analyze --circuit minimal, one run each", head, rows);
  const peerHead = ["Network", "Σ, both tools", "Sigma Zero's regions and verified circuit", "Affinitree's regions alone", "Ratio"];
  printTable("Four to six inputs, CPU seconds of one run each", peerHead, peerRows);
}
