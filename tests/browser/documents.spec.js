// Work is never lost, and never shown under another's address.

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { LabPage, reworded, SHORT } from "./lab-page.js";
import { openView, recentWork } from "./views.js";

const linkIn = (name) => `#${readFileSync(`tests/links/${name}.txt`, "utf8").trim().replace(/^#/, "")}`;
const [EVERY_PART, HANDED_IN] = [linkIn("v1-every-part"), linkIn("challenge-ring")];
const CUT = EVERY_PART.slice(0, 700);

const paste = (lab, link) => lab.page.evaluate((hash) => (location.hash = hash), link);
const expectStep = (lab, step) => expect(lab.headline).toHaveAttribute("data-step", String(step));
const refusal = (lab) => lab.page.getByRole("heading", { name: "This link cannot be opened" });
const verdict = (lab) => lab.page.locator(".verdict .badge");

async function reload(lab) {
  await lab.page.reload();
  await lab.settle();
}

test("a cut link, with or without a reload, leads back to the run", async ({ lab }) => {
  await lab.press("One step");
  for (const reloads of [false, true]) {
    await paste(lab, `${CUT}&title=Cut`);
    await expect(refusal(lab)).toBeVisible();
    if (reloads) await lab.page.reload();
    await expect(refusal(lab)).toBeVisible();
    await expect(lab.headline).toBeHidden();
    await lab.press("Back to my run");
    await expect(lab.page).toHaveTitle("Sigma Zero");
    await reload(lab);
    await expectStep(lab, 401);
  }
});

test("a link that is opened again starts afresh, and the training is put aside", async ({ openLab }) => {
  const lab = await openLab(SHORT);
  await lab.press("One step");
  await lab.page.goto(lab.page.url());
  await expectStep(lab, 103);
  await lab.press("Bring it back");
  await reload(lab);
  await expectStep(lab, 104);
});

test("a replay shows no other network after a reload, and cancelling it leaves its address", async ({ lab }) => {
  await lab.press("One step");
  await paste(lab, reworded(",154,103,", ",154,1000000,"));
  await expect(lab.headline).toContainText("of 1,000,000");
  await lab.page.reload();
  await expect(lab.headline).toContainText("of 1,000,000");
  await expect(lab.nodes).toHaveCount(0);
  await lab.press("Cancel");
  await expectStep(lab, 401);
  expect(lab.page.url()).not.toContain("r.v1");
});

test("two links with another page between them keep their own work, and so do two embeds", async ({ openLab, site }) => {
  const lab = await openLab(`${SHORT}&title=One`);
  await lab.press("One step");
  await lab.page.goto(`${site.url}bench/blank.html`);
  await lab.page.goto(`${site.url}${HANDED_IN.split("&")[0]}&title=Two`);
  await lab.settle();
  const other = await lab.step();
  await lab.page.goBack();
  await lab.page.goBack();
  await expectStep(lab, 104);
  await expect(lab.page).toHaveTitle(/^One/);

  const html = [SHORT, HANDED_IN.split("&")[0]].map((link) => `<iframe width="900" height="660" src="${site.url}${link}&embed=1"></iframe>`);
  await lab.page.route("**/two.html", (route) => route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,">${html.join("")}` }));
  await lab.page.goto(`${site.url}two.html`);
  const embeds = [0, 1].map((index) => new LabPage(lab.page.frameLocator("iframe").nth(index)));
  for (const name of ["Settings", "One step"]) await embeds[0].button(name).click();
  for (const reloads of [false, true]) {
    if (reloads) for (const frame of lab.page.mainFrame().childFrames()) await Promise.all([frame.waitForNavigation(), frame.evaluate(() => location.reload())]);
    await expectStep(embeds[0], 104);
    await expectStep(embeds[1], other);
  }
});

test("a verdict is of the run on show, and a hand-in never becomes the attempt", async ({ openLab }) => {
  const lab = await openLab(HANDED_IN);
  await expect(verdict(lab)).toContainText("Solved at step");
  await paste(lab, "#lab&lesson=ring");
  await expect(verdict(lab)).toHaveText("Not solved at step 0");
  await lab.press("One step");
  await paste(lab, HANDED_IN);
  await expect(verdict(lab)).toContainText("Solved at step");
  await lab.page.goBack();
  await expect(verdict(lab)).toHaveText("Not solved at step 1");
  await lab.button("Share").click();
  await expect(lab.page.getByRole("textbox", { name: "Link" })).toHaveValue(/#v1\..*&lesson=ring$/);
  await lab.button("Close").click();

  await lab.page.goForward();
  await expect(verdict(lab)).toContainText("Solved at step");
  await lab.button("Play").click();
  await expect(verdict(lab)).toHaveText("Not checked yet");
  await lab.press("Pause");
  await expect(verdict(lab)).toContainText("olved at step");
  await paste(lab, `${CUT}&lesson=ring`);
  await expect(lab.page.getByRole("heading", { name: "This link cannot be opened" })).toBeVisible();
  await expect(verdict(lab)).toHaveCount(0);
});

async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

test("a table's rule outlasts reloads, a refused file and Back, and stays out of the address", async ({ lab }) => {
  const { page } = lab;
  const rule = page.locator("#rule");
  await paste(lab, "#files.iris");
  await page.locator(".files summary").filter({ hasText: "The network" }).click();
  const steps = page.locator(".files").getByRole("textbox", { name: "Steps" });
  await steps.fill("10k");
  await lab.button("Train and explain").click();
  await expect(steps).toBeFocused();
  await steps.fill("300");
  await lab.button("Train and explain").click();
  await expect(rule).toContainText("petal");
  await openView(page, "Lab");
  await reload(lab);
  await dropFile(page, "one.csv", "a,b,label\n1.5,2.5,p\n3.5,4.5,p\n5.5,1.5,p\n");
  await expect(page.locator(".files").getByRole("alert")).toContainText("one class");
  await expect(rule).toContainText("petal");

  const rows = Array.from({ length: 22_000 }, (_, row) => [...[97, 89, 83, 79].map((prime) => (row % prime) + 0.5), row % 97 > 48 ? "yes" : "no"]);
  await dropFile(page, "large.csv", [["width", "b", "c", "d", "label"], ...rows].join("\n"));
  await expect(rule).toBeHidden();
  await lab.button("Train and explain").click();
  await expect(rule).toContainText("width");
  await page.goBack();
  await page.goForward();
  await expect(await recentWork(page)).toContainText(/large\.csv.*iris/s);
  await page.reload();
  await expect(rule).toContainText("width");
  expect(page.url()).toMatch(/#files$/);
});

test("a reload at once keeps the timeline, the view, the undo history and the pinned run", async ({ lab }) => {
  await lab.press("Pin to compare", "ArchI", "One step", "One step", "Whole plane");
  await reload(lab);
  await expect(lab.headline).toContainText("on the whole plane");
  await expect(lab.page.locator(".compare h3").first()).toContainText("Pinned: ArchIII on DataII, seed 154, step 400");
  await lab.timeline.press("Home");
  await expectStep(lab, 0);
  await lab.press("Undo");
  await expectStep(lab, 400);
});

test("a run comes back with its own view, and a pinned run has its own result", async ({ lab }) => {
  await lab.press("Pin to compare");
  const own = await lab.contents();
  await lab.press("ArchI", "Whole plane", "Undo");
  expect(await lab.contents()).toEqual(own);
  await lab.press("Redo", "Open the pinned run");
  expect(await lab.contents()).toEqual(own);

  // Both in one task, so that no analysis comes between them.
  const buttons = await Promise.all(["ArchI", "Pin to compare"].map((name) => lab.button(name).elementHandle()));
  await lab.page.evaluate((buttons) => buttons.forEach((button) => button.click()), buttons);
  await expect(lab.page.locator(".compare .card").first()).toContainText(/Pinned: ArchI on .*107 parameters/s);
});

test("a pinned run stays with its own document", async ({ lab }) => {
  const compare = lab.page.locator(".compare");
  const fromBuild = async () => {
    await openView(lab.page, "Build");
    await lab.press("Turn into a network");
  };
  for (const leave of [() => paste(lab, SHORT), () => paste(lab, EVERY_PART), fromBuild]) {
    await lab.press("Pin to compare");
    await leave();
    await expect(lab.notice).toContainText("put aside");
    await expect(compare).toHaveCount(0);
    await lab.press("Bring it back");
    await expect(compare).toContainText("Pinned: ArchIII");
  }
});

test("undo keeps out of the Share dialog, and goes to the step of a circuit's edit", async ({ lab }) => {
  await lab.nodes.first().press("Enter");
  await lab.press("Force True", "One step");
  await lab.button("Share").click();
  await lab.page.getByText("For a class").click();
  await lab.page.getByLabel("Note").press("Control+z");
  await lab.press("Close");
  await expectStep(lab, 401);
  await lab.press("Undo");
  await expectStep(lab, 400);
  await lab.press("Redo");
  await expect(lab.headline).toContainText("no longer this network");
});

test("the first Run after a correction counts, and Capacity's results outlast a reload", async ({ visit }) => {
  const page = await visit("#capacity");
  const sweep = page.getByRole("region", { name: "Your sweep", exact: true });
  const field = (name) => sweep.getByRole("textbox", { name });
  for (const [name, text] of [["Architectures", "ArchI"], ["Seeds", "1"], ["Steps", "10k"]]) await field(name).fill(text);
  await field("Steps").press("Enter");
  await expect(sweep.getByRole("alert")).toContainText("not a whole number");
  await field("Steps").fill("10");
  await sweep.getByRole("button", { name: "Run", exact: true }).click({ delay: 100 });
  await expect(sweep.getByRole("status")).toHaveText(/^Finished (\d+) of \1 run/);
  const status = await sweep.getByRole("status").textContent();
  await (await recentWork(page)).getByText(/Results of/).waitFor();
  await page.reload();
  await expect(sweep.getByRole("status")).toHaveText(status);
});

test("a challenge whose lessons do not load says so", async ({ openLab }) => {
  const prepare = (page) => page.route(/whole_bg\.wasm/, (route) => route.abort(), { times: 1 });
  const lab = await openLab("", { prepare, allow: /Failed to load resource/ });
  await paste(lab, "#lab&lesson=ring");
  await expect(lab.page.getByRole("alert").filter({ hasText: "Lessons could not be loaded" })).toBeVisible();
  await lab.button("Try again").click();
  await expect(verdict(lab)).toHaveText("Not solved at step 0");
});

test("a link opens with what a chat program left after it", async ({ lab }) => {
  for (const tail of ["!", ">", "%20"]) {
    await paste(lab, SHORT + tail);
    await expectStep(lab, 103);
    await lab.press("One step");
  }
});

test("a link to an AND of 5,000 atoms opens, and the page goes on answering", async ({ openLab }) => {
  const lab = await openLab(linkIn("wide-gate"));
  await expect(lab.note).toContainText(/atoms|limit|more than/);
  expect((await lab.inspector.textContent()).length).toBeLessThan(2000);
  await lab.press("XOR");
  await expectStep(lab, 0);
});

test("Recent work reopens a run after its tab is closed, and can be cleared", async ({ lab, site }) => {
  await lab.press("XOR", "One step");
  const before = await lab.contents();
  await expect(await recentWork(lab.page)).toContainText("on XOR");
  const later = new LabPage(await lab.page.context().newPage());
  await lab.page.close();
  await later.page.goto(site.url);
  await expectStep(later, 400);
  await (await recentWork(later.page)).getByRole("button", { name: /on XOR, seed 154, step 1/ }).click();
  await expectStep(later, 1);
  expect(await later.contents()).toEqual(before);
  const dialog = await recentWork(later.page);
  later.page.once("dialog", (question) => question.accept());
  await later.button("Clear all").click();
  await expect(dialog).toContainText("Nothing is kept yet");
});

test("a random walk of links, steps, views, Back, Forward and reloads shows each entry's own work", async ({ lab }) => {
  let seed = 7;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const entries = [{ run: { step: 400 }, title: "" }];
  let at = 0;
  const push = (entry) => entries.splice(++at, Infinity, entry);
  const link = async (turn) => {
    await paste(lab, `${SHORT}&title=T${turn}`);
    push({ run: { step: 103 }, title: `T${turn} · ` });
  };
  const step = async () => {
    await lab.press("One step");
    entries[at].run.step++;
  };
  const back = async () => at > 0 && (at--, await lab.page.goBack());
  const forward = async () => at + 1 < entries.length && (at++, await lab.page.goForward());
  const cutLink = async () => {
    await paste(lab, CUT);
    await lab.press("Back to my run");
    push(entries[at]);
  };
  const visit = async () => {
    await openView(lab.page, "Shattering");
    await lab.page.goBack();
    entries.splice(at + 1);
  };
  const actions = [link, link, step, step, back, back, forward, cutLink, visit, () => lab.page.reload()];
  for (let turn = 0; turn < 25; turn++) {
    await actions[below(actions.length)](turn);
    await expect(lab.page).toHaveTitle(`${entries[at].title}Sigma Zero`);
    await lab.settle();
    await expectStep(lab, entries[at].run.step);
  }
});
