// Builds the command line, and measures one run of it.

import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../scripts/site.js";

/** Runs a command, and adds its CPU seconds and peak kilobytes to standard error. */
const MEASURE = `import os, subprocess, sys
usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2]
print("\\n", usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)`;

export function buildCommand() {
  execFileSync("cargo", ["build", "--quiet", "--locked", "--release", "--bin", "sigma-zero", "--target-dir", "target"], { cwd: ROOT, stdio: "inherit" });
}

/** @type {(...args: string[]) => {printed: any, seconds: number, cpu: number, megabytes: number}} */
export function measureCommand(...args) {
  const start = performance.now();
  const command = ["-c", MEASURE, join(ROOT, "target", "release", "sigma-zero"), ...args];
  const { stdout, stderr } = spawnSync("python3", command, { encoding: "utf8", maxBuffer: 1e9 });
  const [cpu, kilobytes] = stderr.trim().split(/\s+/).slice(-2).map(Number);
  return { printed: JSON.parse(stdout), seconds: (performance.now() - start) / 1000, cpu, megabytes: kilobytes / 1000 };
}
