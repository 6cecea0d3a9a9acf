// A teacher's own lessons, the article, and the wall.

import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { expect, test } from "./fixtures.js";
import { LabPage, sealed } from "./lab-page.js";
import { PHONE, openView, recentWork } from "./views.js";

const EXAMPLE = readFileSync("docs/teaching.md", "utf8").split("````markdown\n")[1].split("````")[0];
const SOLVED = readFileSync("tests/links/challenge-ring.txt", "utf8").split("&")[0];

const bar = (page) => page.getByRole("region", { name: "Lesson" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const card = (page, number) => page.getByRole("listitem", { name: `Step ${number}` });
const unsealed = (text) => inflateRawSync(Buffer.from(text.slice("v1.".length, -1), "base64url").subarray(0, -4)).toString();
const lessonLink = (text, step = 1) => `#lab&lesson=own.${step}&text=${sealed(text)}`;
const isSet = (page) => expect(bar(page).locator(".words")).toHaveAttribute("aria-busy", "false");

async function addStep(page, number, heading) {
  await new LabPage(page).fromMenu("Add this as a step");
  await card(page, number).getByLabel("Heading").fill(heading);
}

async function sharedLink(page) {
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await press(page, "Close");
  return link;
}

async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path(), "utf8");
}

function drop(page, name, text) {
  const dispatch = ([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  return page.evaluate(dispatch, [name, text]);
}

test("a teacher makes a lesson by hand, a student solves it on a phone, and the wall shows the result", async ({ lab, visit }) => {
  const { page } = lab;
  await addStep(page, 1, "A deep network");
  await card(page, 1).getByLabel("Words").fill("It is an OR of lines, each $ax + by \\ge c$.\n# <b>Not</b> a title");
  await card(page, 1).getByText("A question").click();
  await card(page, 1).getByLabel("Question").fill("How many lines?");
  await card(page, 1).getByLabel("Answer").fill("Twelve.");
  await card(page, 1).getByText("Panels").click();
  await card(page, 1).getByLabel("Network").uncheck();
  await page.getByLabel("Title").fill("Week 3");

  await openView(page, "Lab");
  await lab.press("Ring");
  await lab.enter("Widths", "8");
  await lab.trainPast(200);
  await addStep(page, 2, "Your fence");
  await card(page, 2).getByLabel("A challenge").check();
  await card(page, 2).getByLabel("Most atoms").fill("6");
  await page.keyboard.press("Enter");
  await expect(card(page, 2)).toContainText("Fit the Ring data with at most 6 atoms.");

  await openView(page, "Build");
  await addStep(page, 3, "By hand");
  await card(page, 3).getByRole("button", { name: "Move up" }).click();
  await page.reload();
  await expect(card(page, 2).getByLabel("Heading")).toHaveValue("By hand");
  await press(page, "Share");
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  const lesson = await sharedLink(page);

  const phone = await visit(lesson, { ...PHONE, drawers: "" });
  const student = new LabPage(phone);
  await isSet(phone);
  await expect(bar(phone)).toContainText("# <b>Not</b> a title");
  await expect(bar(phone).locator("math")).toBeVisible();
  await expect(student.atoms).toHaveCount(12);
  await expect(phone.locator(".neurons")).toBeHidden();
  await expect(phone.getByText("Twelve.")).toBeHidden();
  await phone.getByText("Show the answer").tap();
  await expect(phone.getByText("Twelve.")).toBeVisible();
  await phone.getByRole("link", { name: "Next" }).tap();
  await expect(phone.locator(".build .headline")).toContainText("2 lines");
  await phone.getByRole("link", { name: "Next" }).tap();
  await expect(bar(phone).locator(".badge")).toHaveText("Not solved at step 0");
  await student.enter("Widths", "3");
  await student.trainPast(2500);
  await expect(bar(phone).locator(".badge")).toContainText("Solved at step");
  await phone.reload();
  await student.button("Hand in").tap();
  await phone.getByLabel("Your name").fill("=Student 1");
  const handIn = await sharedLink(phone);
  expect(handIn.length).toBeLessThan(280);

  // One student loosens the limits in the lesson's link, and another swaps the data for an easier set.
  const text = unsealed(lesson.split("&text=")[1]);
  const cheats = [];
  const loosened = text.replace("most atoms: 6", "most atoms: 99");
  const swapped = text.replace(/link: \S+(?=\n```\n\n```challenge)/, "data: data-i");
  for (const [altered, widths, atoms] of [[loosened, "16,16", /atoms: \d\d in the exact/], [swapped, "2", /atoms: [1-6] in the exact/]]) {
    const cheat = new LabPage(await visit(lessonLink(altered, 3)));
    await expect(bar(cheat.page).locator(".badge")).toHaveText("Not solved at step 0");
    await cheat.enter("Widths", widths);
    await cheat.trainPast(2000);
    await expect(bar(cheat.page).locator(".badge")).toContainText("Solved at step");
    await expect(bar(cheat.page)).toContainText(atoms);
    await cheat.button("Hand in").click();
    await cheat.page.getByLabel("Your name").fill(`Student ${cheats.length + 2}`);
    cheats.push(`${await sharedLink(cheat.page)}&text=${sealed(altered)}`);
  }

  await page.getByRole("link", { name: "The wall" }).click();
  await page.getByLabel("Links").fill(`10:02 mine (${cheats.join("),\nand ")}. Done: ${handIn}! And ${handIn.slice(0, 120)}`);
  await expect(page.locator(".tally")).toHaveText("1 of 3 solved");
  const answers = page.locator(".wall li");
  await expect(answers).toHaveText([/=Student 1.*Solved \d atoms/, /Student 2.*needs at most 6 atoms/, /Student 3.*other data/, /Damaged link/]);
  await expect(answers.locator("canvas")).toHaveCount(3);
  expect((await saved(page, "Save as CSV")).split("\n")[1]).toMatch(/^"'=Student 1","Your fence",true,/);
  await page.getByLabel("Hide names").check();
  await expect(page.locator(".wall")).not.toContainText("Student");
  await answers.nth(1).getByRole("button").click();
  await expect(bar(page).locator(".badge")).toContainText("Not solved at step");
  await expect(bar(page)).not.toContainText("Student");
  await page.goBack();
  await page.reload();
  await expect(page.locator(".tally")).toHaveText("1 of 3 solved");
  await expect(page.locator(".wall")).not.toContainText("Student");

  // A corrected lesson keeps the student's attempt, and a new tab offers the teacher's work.
  await phone.evaluate((link) => (location.hash = link), lessonLink(text.replace("Week 3", "Week 4"), 3));
  await expect(bar(phone)).toContainText("Week 4");
  await expect(bar(phone).locator(".badge")).toContainText("Solved at step");
  const tab = await page.context().newPage();
  await tab.goto(`${page.url().split("#")[0]}#lessons.wall`);
  await tab.getByRole("button", { name: "Week 3" }).click();
  await expect(tab.locator(".tally")).toHaveText("1 of 3 solved");
});

test("a step is taken from every view, and shows the same to the class", async ({ visit }) => {
  const page = await visit("#files.iris");
  await press(page, "Train and explain");
  const rule = await page.getByRole("list", { name: "The rule in words" }).textContent();
  await addStep(page, 1, "Your files");
  for (const [index, view] of ["Digits", "Capacity", "Shattering"].entries()) {
    await openView(page, view);
    await addStep(page, index + 2, view);
  }
  await press(page, "Share");
  const student = await visit(await sharedLink(page));
  await expect(student.getByRole("list", { name: "The rule in words" })).toHaveText(rule);
  for (const view of ["Digits", "Capacity", "Shattering"]) {
    await student.getByRole("link", { name: "Next" }).click();
    await isSet(student);
    await expect(student.locator(".tabs [aria-current]")).toHaveText(view);
  }
});

test("one of the page's lessons is copied and translated, and its file opens again", async ({ visit }) => {
  const page = await visit("#lab&lesson=bend.2");
  await bar(page).getByText("More").click();
  await page.getByRole("link", { name: "Copy and change it" }).click();
  await page.getByLabel("Title").fill("Schichten biegen Geraden");
  await card(page, 2).getByLabel("Words").fill("Größer, und gebogen.");
  await card(page, 1).getByRole("button", { name: "Delete" }).click();
  await page.getByLabel("Summary").fill("Ein Irrtum");
  await press(page, "Undo");
  await expect(page.locator(".steps > li")).toHaveCount(3);
  await press(page, "Undo");
  await card(page, 2).getByRole("button", { name: "Preview this step" }).click();
  await isSet(page);
  await expect(bar(page)).toContainText("Größer, und gebogen.");
  await expect(page.locator("#sheet-view canvas")).toBeVisible();
  await bar(page).getByText("More").click();
  await page.getByRole("link", { name: "Go on writing it" }).click();
  const file = await saved(page, "Save its file");
  await expect((await recentWork(page)).locator(".open span")).toHaveText(["Schichten biegen Geraden"]);

  const other = await visit("");
  await new LabPage(other).settle();
  await drop(other, "kaputt.md", file.replace("layers: 2", "layers: zwei"));
  const line = file.split("\n").indexOf("layers: 2") + 1;
  await expect(other.getByRole("alert")).toContainText(`“kaputt.md” was not opened: line ${line}: "zwei" is not a whole number`);
  await drop(other, "schichten.md", file.replaceAll("\n", "\r\n"));
  await expect(card(other, 2).getByLabel("Words")).toHaveValue("Größer, und gebogen.");
  expect(await saved(other, "Save its file")).toBe(file);
});

test("Export in a lesson is of the step's own run", async ({ visit }) => {
  const page = await visit("#lab&lesson=classes.4");
  await isSet(page);
  await new LabPage(page).fromMenu("Export");
  await expect(page.locator("#files-view")).toContainText("on Blobs");
});

test("a lesson loads nothing and runs nothing, and a cut link says so", async ({ visit }) => {
  const text = "# T\n## S\n<img src=\"https://example.org/a.png\" onerror=\"console.error(1)\">\n\n![b](https://example.org/b.png) [c](javascript:console.error(2))";
  const page = await visit(lessonLink(text));
  await isSet(page);
  await expect(bar(page).locator(".words")).toContainText("<img src=");
  await expect(bar(page).locator(".words :is(img, a)")).toHaveCount(0);
  await expect(bar(await visit(lessonLink(EXAMPLE).slice(0, -20)))).toContainText("cut short");
});

test("a wall takes a lesson's file and a form's export, and marks 100 hand-ins with their copies", async ({ visit }) => {
  const page = await visit("#lessons.wall");
  await page.getByLabel("Links").fill("no link here");
  await expect(page.getByRole("alert")).toContainText("No link from Hand in");
  const rows = Array.from({ length: 100 }, (_, index) => `${index},"https://example.org/#${SOLVED}&by=Student+${index}&lesson=ring"`);
  await drop(page, "responses.csv", ["Number,Link", ...rows].join("\r\n"));
  await expect(page.locator(".tally")).toHaveText("100 of 100 solved");
  await expect(page.locator(".wall .copy").first()).toHaveText("Same as Student 1 and 98 more");
  await drop(page, "strict.md", readFileSync("assets/lessons/ring.md", "utf8").replace("most atoms: 6", "most atoms: 3"));
  await expect(page.locator(".tally")).toHaveText("0 of 100 solved");
  await press(page, "The page's challenges");
  await expect(page.locator(".tally")).toHaveText("100 of 100 solved");
});

for (const [size, options] of [["a laptop", {}], ["a phone", PHONE]]) {
  test(`the article's figure follows its text on ${size}`, async ({ visit }) => {
    test.slow();
    const page = await visit("#lab&lesson=ramp.1&read=all", { ...options, drawers: "" });
    const sections = page.locator(".article section");
    await expect(sections.first()).toHaveAttribute("aria-current", "step");
    const entries = await page.evaluate(() => history.length);
    for (const section of await sections.all()) {
      await section.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - document.querySelector(".reading-line").getBoundingClientRect().top + 5));
      await expect(section).toHaveAttribute("aria-current", "step");
      await expect(section).toHaveAttribute("aria-busy", "false");
      await expect(section.locator("h3")).toBeInViewport();
      const figure = page.locator(".screen > main:visible");
      expect(await figure.evaluate((main) => main.scrollWidth <= main.clientWidth && document.documentElement.scrollWidth <= innerWidth), page.url()).toBe(true);
    }
    await expect(page).toHaveURL(/lesson=promise\.4&read=all$/);
    expect(await page.evaluate(() => history.length)).toBe(entries);
    await page.reload();
    await expect(sections.last().locator("h3")).toBeInViewport();
    await expect(new LabPage(page).atoms).toHaveCount(8);
  });
}

test("an article is printed with a picture for each step, and without its hidden answers", async ({ visit }) => {
  const prepare = (page) => page.addInitScript(() => (window.print = () => (document.title = "printed")));
  const page = await visit(`${lessonLink(EXAMPLE)}&read=1`, { prepare });
  await press(page, "Print");
  await expect(page).toHaveTitle("printed");
  await page.emulateMedia({ media: "print" });
  for (const section of await page.locator(".article section").all()) await expect(section.locator("img").first()).toBeVisible();
  for (const hidden of [page.locator("main.lab"), page.getByText("Show the answer")]) await expect(hidden).toBeHidden();
  await page.emulateMedia({ media: "screen" });
  await page.getByRole("link", { name: "Try the challenge" }).click();
  await expect(bar(page).locator(".badge")).toHaveText("Not solved at step 0");
});
