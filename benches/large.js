// The command line on large networks, beside affinitree.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../scripts/site.js";
import { figure, printTable, runPeer } from "./support.js";

const FILES = ["2-500.json", "2-1000.json", "4-16-16.json", "5-16.json", "4-32.json", "6-16.json", "5-16-16.json", "trained-classifier.onnx", "6-32.json"];
/** Affinitree finishes these in under a minute. */
const WITH_PEER = ["4-16-16.json", "5-16.json", "4-32.json", "6-16.json"];
/** Runs a command, and adds its CPU seconds and peak kilobytes to standard error. */
const MEASURE = `import os, subprocess, sys
usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2]
print("\\n", usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)`;

/** @type {(file: string) => {report: any, seconds: number, cpu: number, megabytes: number}} */
function analyse(file) {
  const start = performance.now();
  const command = ["-c", MEASURE, join(ROOT, "target", "release", "sigma-zero"), "analyze", join(ROOT, "tests", "large", file), "--circuit", "minimal"];
  const { stdout, stderr } = spawnSync("python3", command, { encoding: "utf8", maxBuffer: 1e9 });
  const [cpu, kilobytes] = stderr.trim().split(/\s+/).slice(-2).map(Number);
  return { report: JSON.parse(stdout), seconds: (performance.now() - start) / 1000, cpu, megabytes: kilobytes / 1000 };
}

/** @type {(file: string, ours: ReturnType<typeof analyse>) => (string | number)[]} */
function besidePeer(file, ours) {
  const theirs = runPeer("affinitree_regions.py", join(ROOT, "tests", "large", file));
  assert.equal(ours.report.regions, theirs.regions, `${file}'s counts differ`);
  return [file, theirs.regions, figure(ours.cpu), figure(theirs.cpu), `${figure(theirs.cpu / ours.cpu)}×`];
}

export async function large() {
  execFileSync("cargo", ["build", "--quiet", "--locked", "--release", "--bin", "sigma-zero", "--target-dir", "target"], { cwd: ROOT, stdio: "inherit" });
  const rows = [];
  const peerRows = [];
  for (const file of FILES) {
    const ours = analyse(file);
    const { report, seconds, cpu, megabytes } = ours;
    if (WITH_PEER.includes(file)) peerRows.push(besidePeer(file, ours));
    const circuit = report.circuits.minimal?.verdict ?? "counts only";
    rows.push([file, report.regions, report.boundary_states, circuit, ...[seconds, cpu, megabytes].map(figure)]);
  }
  const head = ["Network", "Σ", "Σ₀", "Circuit", "Seconds", "CPU seconds", "MB"];
  printTable("analyze --circuit minimal, one run each", head, rows);
  const peerHead = ["Network", "Σ, both tools", "Sigma Zero's regions and verified circuit", "Affinitree's regions alone", "Ratio"];
  printTable("Four to six inputs, CPU seconds of one run each", peerHead, peerRows);
}
