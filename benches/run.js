// Measures the release build in dist/ beside its peers, and prints medians and ratios. `./dev bench` runs it.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { CHROMIUM_OPTIONS, serveSite } from "../scripts/site.js";
import { ask } from "./ask.js";
import { digits } from "./digits.js";
import { large } from "./large.js";
import { load } from "./load.js";
import { classroom, memory, size, smoothness } from "./page.js";
import { grid, regions, training } from "./peers.js";
import { proofs, rules } from "./rules.js";
import { scale } from "./scale.js";

/** @type {Record<string, (bench: import("./support.js").Bench) => Promise<void>>} */
const PARTS = { training, regions, grid, digits, proofs, rules, smoothness, classroom, size, load, large, ask, scale, memory };

// The memory part takes ten minutes, so it runs only when it is named.
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS).filter((part) => part !== "memory");
const unknown = chosen.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) {
  console.error(`bench: there is no part "${unknown}": choose from ${Object.keys(PARTS).join(", ")}`);
  process.exit(2);
}

const site = await serveSite();
const browser = await chromium.launch(CHROMIUM_OPTIONS);
try {
  console.log(`${cpus().length} cores of ${cpus()[0].model.trim()}, headless Chromium ${browser.version()} without a GPU`);
  for (const part of chosen) await PARTS[part]({ browser, url: site.url });
} finally {
  await browser.close();
  site.close();
}
