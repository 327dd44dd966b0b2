// Correcting the report from a phone, during the game and on the next day.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  command,
  downloaded,
  MARKUP,
  onBench,
  PHONE,
  PHOTOGRAPH,
  press,
  see,
  settled,
  sheetCloses,
  shoot,
  tap,
  type,
  until,
  vanishes,
} from "./support";

async function tapInReport(page: Page, words: string | RegExp): Promise<void> {
  for (const list of await page.locator("#paper details:not([open]) summary").all()) await tap(list);
  await page
    .locator("#toast > div")
    .evaluateAll((messages) => messages.forEach((each) => (each as HTMLElement).click()));
  await tap(page.locator("#paper .correctable").filter({ hasText: words }).last());
}

async function save(page: Page, ...labels: string[]): Promise<void> {
  await press(page, ...labels);
  await sheetCloses(page);
}

async function correctInTheLog(phone: Page): Promise<void> {
  await press(phone, "Log");
  await see(phone, "44th Foot: Short of powder.", ".log");
  await tap(phone.locator(".kind-volley"));
  await press(phone, "Fewer: Hits by 44th Foot", "Fewer: Hits by 44th Foot");
  await shoot(phone, "log-steppers");
  await save(phone, "Save");
  await see(phone, /In the report: .*: 1 hit\./, ".kind-volley");
  await see(phone, /In the report: .*lost 1 figure\./, ".kind-casualty");

  await tap(phone.locator(".kind-note"));
  await save(phone, "Leave it out");
  await see(phone, "Left out of the report", ".kind-note");
  await settled(phone);
  await phone.locator("input[type=file]").setInputFiles(PHOTOGRAPH);
  await save(phone, "Add the photograph");
  await phone.locator(".log img[src^='blob:']").waitFor();
  await shoot(phone, "log-corrected");
  await tap(phone.locator(".kind-note"));
  await save(phone, "Bring it back");
  await phone.locator(".kind-note .verdict").waitFor({ state: "detached" });
}

async function addToATurn(phone: Page): Promise<void> {
  await tap(phone.locator("#tools-1").getByText("Add a note"));
  await type(phone, "What happened?", `Tea ${MARKUP}`);
  await save(phone, "Add the note");
  await see(phone, `Tea ${MARKUP}`, "#turn-1 blockquote");
  await settled(phone);
  await phone.locator("#tools-1 input[type=file]").setInputFiles(PHOTOGRAPH);
  await type(phone, "Caption", "The colours");
  await save(phone, "Add the photograph");
  await tapInReport(phone, "The colours");
  await type(phone, "Caption", "Drawn up");
  await phone.getByLabel("It belongs in").selectOption("0");
  await shoot(phone, "report-photograph");
  await save(phone, "Save");
  await phone.locator("#deployment img[alt='Drawn up'][src^='blob:']").waitFor();
}

async function writeAtOnce(one: Page, other: Page): Promise<void> {
  for (const [page, title] of [
    [one, "Bloody Ford"],
    [other, "A walk in the woods"],
  ] as const) {
    await tap(page.locator("#paper h1"));
    await type(page, "Its words", title);
  }
  await save(one, "Save");
  await press(other, "Save");
  await see(other, "Bloody Ford", "dialog .theirs");
  await shoot(other, "report-crossed");
  await save(other, "Save");
  await see(one, "A walk in the woods", "#paper");
  await tap(one.locator("#paper h1"));
  await tap(one.getByText("Earlier words"));
  await save(one, "Bloody Ford", "Save");
  await see(other, "Bloody Ford", "#paper");
}

void test("a report is corrected in the Log, and next day on its own page with no camera", () =>
  onBench(async (bench) => {
    const evening = bench.run("127.0.0.1:0");
    const link = await evening.link();
    await until("the table", () => evening.said.includes("Found the table"));
    await command(link, { command: "fire", unit: "44th", target: "bearn", hits: 3 });
    await command(link, { command: "note", unit: "44th", text: "Short of powder." });
    await command(link, { command: "melee", unit: "grenadiers", target: "marines", hits: 1, target_hits: 2 });
    const phone = await bench.open(link, PHONE);
    await correctInTheLog(phone);
    await press(phone, "Report", "Read and correct it");
    await see(phone, "Short of powder.", "#turn-1");
    await evening.stop();

    const elsewhere = join(bench.folder, "elsewhere");
    mkdirSync(elsewhere);
    copyFileSync(join(bench.folder, "game.vedette"), join(elsewhere, "last week.vedette"));
    const visit = bench.start("setup", elsewhere, "--no-browser", "--http", "127.0.0.1:0");
    await phone.goto(await visit.link());
    await press(phone, "Report", "Read and correct");
    await see(phone, "Short of powder.", "#turn-1");
    await visit.stop();

    const morning = bench.start("setup", bench.folder, "--no-browser", "--http", "127.0.0.1:0");
    await phone.goto(await morning.link());
    await press(phone, "Report", "Read and correct");
    await see(phone, "Orders of battle", "#paper");
    await shoot(phone, "report-top");
    await tapInReport(phone, /by \d hits? to \d/);
    await press(phone, "More: Hits by Grenadiers", "More: Hits by Grenadiers");
    await shoot(phone, "report-melee");
    await save(phone, "Save");
    await see(phone, /by (3 hits to 2|2 hits to 3)/, "#turn-1 li");
    await tapInReport(phone, /Béarn lost 1 figure/);
    await save(phone, "Leave it out");
    await see(phone, /Béarn lost 1 figure/, "#tools-1");
    await shoot(phone, "report-left-out");
    await press(phone, "Changes");
    await shoot(phone, "report-changes");
    await tap(phone.locator("dialog .entry").filter({ hasText: "Left out" }));
    await save(phone, "Bring it back");
    await vanishes(phone, "Left out");

    await addToATurn(phone);
    await writeAtOnce(phone, await bench.open(phone.url(), PHONE));
    await press(phone, "Share");
    await shoot(phone, "report-exports");
    const saving = phone.waitForEvent("download");
    const published = (await downloaded(phone, "The battle report")).toString();
    assert.match((await saving).suggestedFilename(), /^Bloody Ford/);
    for (const words of ["Bloody Ford", "Drawn up", ": 1 hit."]) assert.ok(published.includes(words), words);
    await press(phone, "Share");
    assert.match((await downloaded(phone, "For a forum")).toString("latin1"), /^PK[^]*report\.bbcode/);
    await press(phone, "Share");
    // So short a film can be made between two looks at the page, so it waits until its bar has been seen.
    const barSeen = phone.locator("dialog progress").waitFor();
    await phone.route(/as=mp4/, (route) => barSeen.then(() => route.continue()));
    const [film] = await Promise.all([downloaded(phone, "A time-lapse"), barSeen]);
    assert.match(film.toString("latin1", 0, 12), /ftyp/);
  }));
