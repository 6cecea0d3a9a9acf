import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.js";

async function firstScreenBytes(openLab, site) {
  const files = new Set();
  // The prover never arrives, which shows that the first screen does without it.
  const note = (address) => !/views_worker/.test(address) && address.startsWith(site.url) && files.add(address.slice(site.url.length).split("?")[0] || "index.html");
  const prepare = (page) => page.context().on("request", (request) => note(request.url())).route(/views_worker/, () => {});
  await expect((await openLab("", { prepare, drawers: "" })).headline).toContainText("✓ verified in this box");
  expect([...files].filter((file) => file.endsWith(".wasm"))).toHaveLength(2);
  expect([...files].filter((file) => file.endsWith(".css"))).toEqual([]);
  const sizes = [...files].map((file) => gzipSync(readFileSync(`dist/${file}`)).length);
  return sizes.reduce((sum, size) => sum + size);
}

// The target is missed: see docs/performance.md. Once it is met this fails the run, until `.fail` is taken off.
test.fail("the first screen loads under 700 kB, gzipped", async ({ openLab, site }) => {
  expect(await firstScreenBytes(openLab, site)).toBeLessThan(700_000);
});

test("the first screen does without the prover, and gets no further from its target", async ({ openLab, site }) => {
  expect(await firstScreenBytes(openLab, site)).toBeLessThan(750_000);
});
