import { expect, test } from "./fixtures.js";

/** Reads "0.6x − 0.8y ≥ 2" as a function that is positive on the True side. */
function halfPlane(text) {
  const [left, right] = text.replaceAll("−", "-").replaceAll(" ", "").split("≥");
  const factor = (name) => Number(left.match(new RegExp(`([+-]?[\\d.]*)${name}`))[1].replace(/^([+-]?)$/, "$11"));
  return ([x, y]) => factor("x") * x + factor("y") * y - Number(right);
}

async function probePoint(lab) {
  const [, x, y] = (await lab.inspector.textContent()).replaceAll("−", "-").match(/probe at \(([-\d.]+), ([-\d.]+)\)/);
  return [Number(x), Number(y)];
}

async function trainHardCase(lab) {
  await lab.press("DataIII");
  await lab.trainPast(600);
}

test("hover and focus shade just the True set of an atom's formula", async ({ lab }) => {
  const places = [[0.1, 0.1], [0.8, 0.2], [0.9, 0.9], [0.1, 0.9], [0.5, 0.05], [0.03, 0.5]];
  const points = [];
  for (const place of places) {
    await lab.dragProbeTo(...place);
    points.push(await probePoint(lab));
  }
  for (const [index, point] of [[0, "hover"], [7, "focus"]]) {
    await lab.atoms.nth(index)[point]();
    await expect(lab.inspector).toContainText(/True (above|below|left of|right of) the line/);
    const side = halfPlane(await lab.inspector.locator(".formula").textContent());
    const shaded = (await lab.pixels("lit", places)).map(([red, , blue]) => blue > red + 30);
    expect(shaded).toEqual(points.map((point) => side(point) >= 0));
    expect(new Set(shaded).size).toBe(2);
  }
});

test("the probe lights the wires, and gets its deciding atoms and the nearest other label", async ({ lab }) => {
  const litWires = async () => (await lab.page.locator(".board .wires.true").getAttribute("d")).split("M").length - 1;
  await lab.dragProbeTo(0.5, 0.43);
  await expect(lab.inspector).toContainText(/says False.*atoms decide it.*The nearest True point in the box is/);
  expect(await litWires()).toBe(0);
  await lab.dragProbeTo(0.1, 0.8);
  await expect(lab.inspector).toContainText(/says True.*One atom decides it.*The nearest False point/);
  expect([(await litWires()) > 0, await lab.litNodes()]).toEqual([true, 1]);
  const [x] = await probePoint(lab);
  await lab.probe.press("ArrowRight");
  await expect.poll(async () => (await probePoint(lab))[0]).toBeGreaterThan(x);
});

test("the circuit pans, zooms, collapses and expands", async ({ lab }) => {
  const place = () => lab.gates.first().boundingBox();
  const [start, count] = [await place(), await lab.nodes.count()];
  await lab.drag([start.x - 150, start.y], [start.x - 100, start.y + 30]);
  expect((await place()).x - start.x).toBeCloseTo(50, 0);
  await lab.page.keyboard.down("Control");
  await lab.page.mouse.wheel(0, -100);
  await lab.page.keyboard.up("Control");
  await expect.poll(async () => (await place()).width).toBeGreaterThan(1.2 * start.width);
  await lab.press("Fit the circuit");
  expect(await place()).toEqual(start);

  await lab.gates.first().locator(".tag").click();
  await expect(lab.nodes).toHaveCount(1);
  await expect(lab.gates.first()).toHaveText(`OR ${count - 1}`);
  await lab.gates.first().press("Space");
  await expect(lab.nodes).toHaveCount(count);
  await lab.page.keyboard.press("ArrowDown");
  await lab.page.keyboard.press("ArrowRight");
  await expect(lab.atoms.nth(1)).toBeFocused();
});

test("the circuit and a neuron keep the keyboard's focus while training redraws them", async ({ lab }) => {
  await lab.button("Play").click();
  for (const holder of [lab.nodes.first(), lab.neurons.first()]) {
    await holder.focus();
    const step = await lab.step();
    await expect.poll(() => lab.step()).toBeGreaterThan(step + 50);
    await expect(holder).toBeFocused();
  }
});

test("a large circuit opens collapsed and legible, and the paper's is one click away", async ({ lab }) => {
  await trainHardCase(lab);
  await lab.press("Exact");
  const [atoms, [, boundary]] = [await lab.atomCount(), await lab.counts("exact")];
  expect(atoms).toBeLessThanOrEqual(boundary);
  await expect(lab.headline).toContainText(`${atoms} straight lines`);
  const isLegible = async () => (await lab.atoms.or(lab.gates).last().locator("use").first().boundingBox()).width >= 30;
  expect([(await lab.atoms.count()) < atoms, await isLegible()]).toEqual([true, true]);
  await lab.press("Expand");
  await expect(lab.atoms).toHaveCount(atoms);

  await lab.press("Paper");
  await expect(lab.note).toContainText(/Algorithm 2's [\d,]+ leaves/);
  await expect(lab.headline).toContainText(/✓ (verified|proven) in this box/);
  expect([(await lab.atomCount()) > 3 * atoms, await isLegible()]).toEqual([true, true]);
  await lab.press("Expand");
  expect(await lab.nodes.count()).toBeGreaterThan(500);
});

test("a large circuit has its short form in front, which keeps every training label and travels by link", async ({ lab, openLab }) => {
  await trainHardCase(lab);
  const [slider, short] = [lab.page.locator(".simplify input"), await lab.atomCount()];
  await expect(lab.headline).toContainText(/It is exactly .* \d+ straight lines.*proven in this box/);
  await expect(lab.page.locator(".lab .circuit")).toContainText(`With ${short} lines, every point keeps its label.`);
  await expect(lab.note).toContainText(/refitted.* on [\d.]+% of the box and on 0 training points/);
  expect(short).toBeLessThan(12);
  await expect(lab.page.locator(".circuit")).toHaveAttribute("data-sign", "≈");
  await expect(lab.page.locator(".plot").getByText("the circuit differs")).toBeVisible();
  await lab.atoms.first().click();
  await expect(lab.inspector).toContainText(/\d+ pieces? of the boundary/);
  const other = await openLab(await lab.share());
  await expect(other.note).toHaveText(await lab.note.textContent());
  await expect(other.inspector).toHaveText(await lab.inspector.textContent());

  await slider.scrollIntoViewIfNeeded();
  const place = await slider.boundingBox();
  await slider.press("Home");
  await expect(lab.page.locator(".lab .circuit")).toContainText(/With 1 line, \d+ points would change label/);
  expect(await slider.boundingBox()).toEqual(place);
  await expect(lab.note).toContainText(/^1 atom and 0 gates.* on [1-9]\d+ training points/);
  await lab.press("Exact");
  expect(await lab.atomCount()).toBeGreaterThan(2 * short);
  await expect(slider).toBeHidden();
  await expect(lab.page.getByText("the circuit differs")).toHaveCount(0);
});

test("an edited circuit is neither Short nor Exact, and either leads back from it", async ({ lab }) => {
  const [panel, pressed] = [lab.page.locator(".lab .circuit"), lab.page.locator('.forms [aria-pressed="true"]')];
  await lab.press("Short");
  for (const [name, sign] of [["Short", "≈"], ["Exact", "="]]) {
    await lab.nodes.first().press("Enter");
    await lab.press("Force True");
    await expect(panel).toHaveAttribute("data-sign", "≠");
    await expect(pressed).toHaveCount(0);
    await lab.page.keyboard.press("Escape");
    await lab.press(name);
    await expect(panel).toHaveAttribute("data-sign", sign);
    await expect(pressed).toHaveText(name);
  }
  await lab.enter("Widths", "1");
  await expect(lab.button("Short")).toBeDisabled();
});

test("forcing a gate or deleting an atom shows the harm, and can be undone", async ({ lab, openLab }) => {
  const atoms = await lab.atomCount();
  await lab.gates.first().locator("use").first().click();
  await lab.press("Force True");
  await expect(lab.headline).toContainText("The edited circuit is no longer this network.");
  await expect(lab.note).toContainText("on 80 training points. Accuracy: train 100% → 60%");
  await lab.press("Force False");
  await expect(lab.note).toContainText("train 100% → 40%");
  await lab.press("Undo", "Undo");
  await expect(lab.headline).toContainText(/✓ (verified|proven) in this box/);

  await lab.atoms.first().click();
  await lab.press("Delete atom");
  await expect(lab.atoms.first()).toHaveText("deleted");
  expect(await lab.atomCount()).toBe(atoms - 1);
  await expect((await openLab(await lab.share())).note).toHaveText(await lab.note.textContent());
  await lab.press("Undo");
  expect(await lab.atomCount()).toBe(atoms);
  await lab.page.keyboard.press("Control+Shift+Z");
  await expect(lab.headline).toContainText("edited");
  await lab.press("Remove all edits");
  await expect(lab.headline).toContainText(/✓ (verified|proven) in this box/);
});

test("the tree over Σ is the network, and the tree over Σ₀ has only its sign", async ({ lab }) => {
  await lab.page.getByText("Why it works").click();
  const verdict = lab.page.locator("#tree-verdict");
  const difference = async () => Number((await verdict.textContent()).replace("−", "-").match(/difference is ([\d.e-]+)/)[1]);
  await expect(verdict).toContainText("the label differs on 0.");
  expect(await difference()).toBeGreaterThan(1);
  await lab.press("Over Σ (Numeric)");
  expect(await difference()).toBeLessThan(1e-9);
  const [network, tree, gap] = await lab.page.locator(".figures canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  expect([tree === network, gap === network]).toEqual([true, false]);
});

test("a prosthetic takes a gate's place, travels in a link, and can be undone", async ({ lab, openLab }) => {
  await lab.press("Ring", "ArchI");
  await lab.trainPast(0, "10 steps/s");
  const before = await lab.headline.textContent();
  await lab.nodes.first().press("Enter");
  await lab.page.getByText("Replace with a prosthetic").click();
  await lab.press("Train and splice");
  await expect(lab.notice).toContainText("The prosthetic is in");
  await expect(lab.headline).toContainText("no longer this network");
  const [, was, now] = (await lab.note.textContent()).match(/test ([\d.]+)% → ([\d.]+)%/).map(Number);
  expect(now).toBeGreaterThan(Math.max(was + 10, 90));
  const note = await lab.note.textContent();
  await expect((await openLab(await lab.share())).note).toHaveText(note);
  await lab.nodes.first().press("Enter");
  await lab.press("Force True", "Force True");
  await expect(lab.note).toHaveText(note);
  await lab.press("Undo", "Undo", "Undo");
  await expect(lab.headline).toHaveText(before);
});

test("the circuit stays in the middle of its panel when only the height changes", async ({ openLab }) => {
  const lab = await openLab("", { drawers: "" });
  // The drawing keeps room for names under its tiles, so they sit a little high.
  const offset = async () => {
    const [panel, drawing] = await Promise.all([".board", ".board .nodes"].map((part) => lab.page.locator(part).boundingBox()));
    return (panel.y + panel.height / 2 - drawing.y) / drawing.height - 0.5;
  };
  const first = await offset();
  expect(Math.abs(first)).toBeLessThan(0.05);
  for (const drawer of ["Tools", "Curves"]) {
    await lab.press(drawer);
    await expect.poll(offset).toBeCloseTo(first, 2);
  }
});
