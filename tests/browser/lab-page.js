// The Lab as a user handles it.

import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { expect } from "@playwright/test";
import { sealed } from "../../scripts/links.js";

export { sealed };

export const SHORT = `#${readFileSync("tests/links/v1-short.txt", "utf8").trim()}`;

/** The kept short link with a part of its text replaced, and sealed again. */
export function reworded(from, to) {
  const text = inflateRawSync(Buffer.from(SHORT.slice("#r.v1.".length, -1), "base64url").subarray(0, -4)).toString();
  expect(text).toContain(from);
  return `#r.${sealed(text.replace(from, to))}`;
}

export class LabPage {
  constructor(page) {
    this.page = page;
    this.headline = page.locator("main.lab > .headline");
    this.note = page.locator("#circuit-note");
    this.inspector = page.getByRole("region", { name: "The selection" });
    this.notice = page.locator(".notices");
    this.nodes = page.locator(".board .node");
    this.atoms = page.locator(".board .atom");
    this.gates = page.locator(".board .gate");
    this.neurons = page.locator(".neurons .neuron");
    this.litNeurons = page.locator(".neurons .lit");
    this.surface = page.locator(".surface");
    this.probe = page.locator(".probe");
    this.timeline = page.getByRole("slider", { name: "Training step" });
  }

  button(name) {
    if (/^ArchI+$/.test(name)) return this.page.getByRole("button", { name: `(${name})` });
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  /** Waits until the page shows the run as it now stands. */
  async settle() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await expect(this.headline).toHaveAttribute("aria-busy", "false");
  }

  async press(...names) {
    for (const name of names) {
      await this.button(name).click();
      await this.settle();
    }
  }

  async enter(label, text) {
    const field = this.page.getByRole("textbox", { name: label, exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** Chooses from the data sets that are not on the first screen. */
  async chooseMore(name) {
    await this.page.getByLabel("More data").click();
    await this.press(name);
  }

  async fromMenu(name) {
    await this.page.getByLabel("Menu", { exact: true }).click();
    await this.page.locator(".display").getByText(name, { exact: true }).click();
  }

  async step() {
    return Number(await this.headline.getAttribute("data-step"));
  }

  async trainPast(step, speed = "1,000 steps/s") {
    if (await this.page.getByLabel("Speed").isHidden()) await this.press("Settings");
    await this.page.getByLabel("Speed").selectOption({ label: speed });
    await this.button("Play").click();
    await expect.poll(() => this.step(), { intervals: [50] }).toBeGreaterThan(step);
    await this.press("Pause");
  }

  /** Shares, and gives what is then on the clipboard. */
  async share({ withRows = false } = {}) {
    await this.button("Share").click();
    const copied = this.page.getByRole("heading", { name: "Link copied" });
    await expect(copied).toBeVisible();
    const rows = this.page.getByLabel("Include the table's rows");
    if (withRows && (await rows.isVisible())) await rows.check();
    await expect(copied).toBeVisible();
    const link = await this.page.evaluate(() => navigator.clipboard.readText());
    await this.button("Close").click();
    return link;
  }

  /** The header and the weights of the link, read as docs/formats.md says. */
  async contents() {
    return readLink(await this.share({ withRows: true }));
  }

  /** The screen position at shares of the input space's width and height, from the top left. */
  async spot(across, down) {
    await this.surface.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await this.surface.boundingBox();
    return [x + across * width, y + down * height];
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 8 });
    await this.page.mouse.up();
    await this.settle();
  }

  async dragProbeTo(across, down) {
    const { x, y, width, height } = await this.probe.boundingBox();
    await this.drag([x + width / 2, y + height / 2], await this.spot(across, down));
  }

  /** One of the input space's canvases: "network", "lit" or "points". */
  picture(layer) {
    return this.page.locator(`.surface canvas.${layer}`).evaluate((canvas) => canvas.toDataURL());
  }

  /** A canvas's RGBA pixels at some shares of its width and height. */
  pixels(layer, places) {
    return this.page.locator(`.surface canvas.${layer}`).evaluate((canvas, places) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return places.map(([across, down]) => {
        const start = 4 * (Math.floor(down * canvas.height) * canvas.width + Math.floor(across * canvas.width));
        return [...data.slice(start, start + 4)];
      });
    }, places);
  }

  /** How many nodes of the circuit are lit. */
  async litNodes() {
    return ((await this.page.locator(".board .frames").getAttribute("d")) ?? "").split("M").length - 1;
  }

  async counts(method) {
    const cells = await this.page.locator(`#${method}-counts td`).allTextContents();
    return cells.map((text) => Number(text.replaceAll(",", "")));
  }

  async atomCount() {
    return Number((await this.note.textContent()).match(/^[\d,]+/)[0].replaceAll(",", ""));
  }
}

export function readLink(link) {
  const bytes = Buffer.from(link.slice(link.indexOf("#v1.") + 4, -1), "base64url");
  const payload = inflateRawSync(bytes.subarray(0, -4));
  const end = payload.indexOf(0);
  return { ...JSON.parse(payload.subarray(0, end)), weights: payload.subarray(end + 1).toString("hex") };
}
