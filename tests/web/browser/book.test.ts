// A member enters his own rule book in the guide.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  buttonOf,
  downloaded,
  LAPTOP,
  MARKUP,
  onBench,
  PHONE,
  press,
  see,
  settled,
  shoot,
  tap,
  type,
  until,
  type Bench,
} from "./support";

async function openEditor(bench: Bench, set: string, screen = LAPTOP): Promise<Page> {
  const page = await bench.open(
    await bench.start("setup", bench.folder, "--http", "127.0.0.1:0", "--no-browser").link(),
    screen,
  );
  await press(page, "Set up a new game");
  await type(page, "What is it called?", "A trial");
  await press(page, "Begin", set);
  await page.locator(".options [aria-pressed=true]").getByText(set).waitFor();
  if (set.startsWith("Starter")) await press(page, "Use its example armies");
  await press(page, "Enter my own rules");
  await see(page, /Fire from the attacker|cannot fire|to the target/, ".worked");
  return page;
}

async function pick(page: Page, label: string, choice: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).selectOption({ label: choice });
}

async function isRefused(page: Page, label: string, typed: string, why: RegExp): Promise<void> {
  const before = await page.getByLabel(label, { exact: true }).inputValue();
  await type(page, label, typed);
  await see(page, why, "td:has([aria-invalid])");
  await press(page, "Undo");
  await page.locator("[aria-invalid]").waitFor({ state: "detached" });
  assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), before);
}

void test("the tables change the worked shot, a mistake stays at its field, and the file is a house rule", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "Starter: hit, wound and save");
    await see(page, "Carbine, 7 dice: to hit 4+, to wound 3+, save 5+", ".worked");
    await type(page, "The rules' name", `Tuesday ${MARKUP}`);
    await type(page, "Name of Troopers", "Line Infantry");
    await type(page, "Line Infantry: Aim", "3+");
    await see(page, "7 dice: to hit 3+", ".worked");
    await shoot(page, "book-troops");

    await type(page, "Veterans: Armour", "thick");
    await see(page, /plain number/, "td:has([aria-invalid])");
    await press(page, "Save and use");
    await see(page, "Mend this first", "#toast");
    await page.reload();
    await see(page, /plain number/, "td:has([aria-invalid])");
    await shoot(page, "book-mistake");
    await type(page, "Veterans: Armour", "2");
    await press(page, "Remove Marksmen", "Add a troop type");
    await type(page, "Name", "Jägers");
    await press(page, "Add it", "Weapons");
    await type(page, "Carbine: close range", "4½");
    await see(page, "7 dice: to hit 4+", ".worked");
    await press(page, "Remove Carbine");
    await see(page, /Line Infantry, Veterans, Jägers still carry it/, "#toast");
    await shoot(page, "book-weapons");

    await press(page, "Shooting", "Add a line: To hit: modifiers");
    await type(page, "To hit: modifiers, my rule: amount", "-1");
    await pick(page, "To hit: modifiers, my rule: when", "The target is in cover");
    await tap(page.getByLabel("The target is in cover"));
    await see(page, "7 dice: to hit 5+", ".worked");
    await type(page, "Dice, its Shots, for each that fires: amount", "firing * shots + target's Grit");
    await see(page, "9 dice: to hit 5+", ".worked");
    await shoot(page, "book-shooting");

    await press(page, "Moves");
    await shoot(page, "book-moves");
    const given = (await downloaded(page, "Save a file for your club")).toString();
    await press(page, "Save and use");
    await see(page, /This game now uses it/, "#toast");
    const files = readdirSync(bench.folder).filter((name) => name.startsWith("tuesday"));
    assert.equal(files.length, 1);
    assert.equal(readFileSync(join(bench.folder, files[0] ?? ""), "utf8"), given);
    assert.match(given, /"extends": "starter-hit-and-save"/);
    assert.doesNotMatch(given, /rolls|sequence/);
    await press(page, "Armies");
    await see(page, /Line infantry/i, ".army");

    await press(page, "Rules", "Change “Tuesday");
    assert.equal(await page.getByLabel("Line Infantry: Aim").inputValue(), "3");
    await press(page, "‹ Rules");
    await page.locator("input[type=file]").setInputFiles({
      name: "a.json",
      mimeType: "text/plain",
      buffer: Buffer.from(given.replace("Tuesday", "Friday")),
    });
    await page
      .locator(".options [aria-pressed=true]")
      .getByText(/^Friday/)
      .waitFor();
  }));

void test("a line that sets a number goes before those that add to it", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "Starter: ranks and flanks");
    await press(page, "Melee");
    await see(page, "The attacker: 4 dice", ".worked");
    await press(page, "Add a line: Dice");
    await type(page, "Dice, my rule: amount", "9");
    await type(page, "Dice, each rank behind the first, up to two: amount", "2");
    await pick(page, "Dice, my rule: does", "is");
    await see(page, "The attacker: 11 dice", ".worked");
  }));

void test("every set opens in every table, fits a phone, and is saved unchanged as a sound file", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "No rules", PHONE);
    await press(page, "‹ Rules");
    const sets = await page.locator(".options > button").allInnerTexts();
    for (const [place, set] of sets.entries()) {
      await press(page, set);
      await page.locator(".options [aria-pressed=true]").getByText(set).waitFor();
      await press(page, "Enter my own rules");
      for (const tab of ["Tests", "Melee", "Shooting", "Moves", "Weapons", "Troops"]) await press(page, tab);
      await page.locator(".worked .summary").waitFor();
      assert.equal(await page.locator(".problem").count(), 0, set);
      await shoot(page, `book-phone-${place}`);
      assert.deepEqual(
        Object.keys(JSON.parse((await downloaded(page, "Save a file")).toString()) as object),
        ["format", "extends", "name"],
      );
      await press(page, "‹ Rules");
    }
  }));

void test("dashes, signs and runs of faces mean what they do in a book, and slips are caught", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "Starter: hit, wound and save");
    await settled(page);
    await buttonOf(page, "Remove Veterans").dblclick({ delay: 60 });
    await settled(page);
    assert.equal(await page.getByLabel(/^Name of (Veterans|Raiders)/).count(), 1);
    await press(page, "Undo");
    await isRefused(page, "Veterans: Aim", "15cm", /no length/);
    await type(page, "Name of the column Brawl", "aim");
    await see(page, "There is a column “Aim” already", "#toast");

    await press(page, "Add a troop type");
    await type(page, "Name", "PDF (Militia)");
    await press(page, "Add it", "Remove PDF (Militia), repeater");
    await pick(page, "Target", "PDF (Militia)");
    await type(page, "PDF (Militia): Armour", "-");
    await see(page, /8 dice: to hit 4\+, to wound 3\+, save none/, ".worked");
    await type(page, "PDF (Militia): Aim", "–");
    await see(page, "It has no Aim", ".worked");
    await type(page, "PDF (Militia): Brawl", "-");
    await press(page, "A melee");
    await see(page, /The attacker: 0 dice/, ".worked");
    await pick(page, "Attacker", "Troopers");
    await pick(page, "Target", "Veterans");
    await tap(page.getByLabel("Veterans: Machine"));
    await shoot(page, "book-dashes");

    await press(page, "Weapons");
    await type(page, "Carbine: Pierce", "-1");
    await see(page, "7 dice: to hit 4+, to wound 4+, save 4+", ".worked");
    await isRefused(page, "Carbine: far range", "24-12", /only the far end/);
    await isRefused(page, "Carbine: far range", "1,200", /without the comma/);
    await isRefused(page, "Carbine: far range", "0", /type a dash if the weapon lacks this band/);
    await isRefused(page, "Carbine: far range", "zzzzzz", /or the name of a column/);
    await isRefused(page, "Carbine: close range", "22", /Far must reach farther than Close/);
    await isRefused(page, "Carbine: Shots", "D6", /its average, 3.5/);
    await press(page, "Remove a column", "Remove “Power”");
    await see(page, /Power is used by/, "dialog");
    await press(page, "Close");
    await type(page, "Range", "30cm");
    await see(page, "Carbine, 7 dice: to hit 5+", ".worked");
    await press(page, "Remove a column", "Remove “Far”");
    await see(page, "cannot fire", ".worked");
    await type(page, "Range", "24-12");
    await see(page, "The range is one length", ".worked");
    await type(page, "Range", "6");

    await press(page, "Shooting");
    await type(page, "To hit: natural rolls, a repeater's burst: faces", "5+");
    await see(page, /a natural 5 or 6 counts as 2/, ".worked");
    await type(page, "Sides of a die", "D8");
    await see(page, /a natural 5 or 6 or 7 or 8 counts as 2/, ".worked");
    await type(page, "Dice, its Shots, for each that fires: amount", "firing x Shots x 2");
    await see(page, "14 dice", ".worked");
    await press(page, "Moves");
    await type(page, "Ground, bad going: speed", "25%");
    await see(page, /0.25 of speed/, ".worked");
    await tap(page.getByLabel("It is charging"));
    await see(page, "may charge D6", ".worked");

    await press(page, "Save and use", "Change “My rules");
    await page.getByLabel("PDF (Militia): Aim").waitFor();
    assert.equal(await page.getByLabel("PDF (Militia), repeater").count(), 0);
    await press(page, "Save as a copy");
    await see(page, /This game now uses it/, "#toast");
  }));

void test("a roster's stats follow their column through renames", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "Starter: hit, wound and save");
    await type(page, "Name of the column Aim", "BS");
    await see(page, "Its BS", ".worked");
    await press(page, "Save and use", "Armies");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({
        name: "a.csv",
        mimeType: "text/plain",
        buffer: Buffer.from("Side,Unit,Type,BS\nGreen,Boyz,raiders,2+\n"),
      });
    await press(page, "Import");
    const saved = (name: string): string => readFileSync(join(bench.folder, name), "utf8");
    await until("the roster", () => /"bs": ?"2\+"/.test(saved("a-trial.json")));
    writeFileSync(join(bench.folder, "other.json"), saved("my-rules.json").replace("BS", "Eye"));
    await press(page, "Rules", "Change “My rules");
    await type(page, "Name of the column Aim", "Shoot");
    await press(page, "Save and use");
    await see(page, "My rules (other.json)", ".options");
    assert.match(saved("my-rules.json"), /"also_called": ?\["BS"\]/);
    await press(page, "Armies", "Boyz");
    assert.equal(await page.getByLabel("Shoot").inputValue(), "2+");
  }));

void test("bands are in order, and a new band or a new attack is asked its number to hit", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "One Brain Cell", PHONE);
    await press(page, "Weapons", "Add a range band");
    await type(page, "Name", "Extreme");
    await pick(page, "For", "Musket");
    await type(page, "Its far end", "24");
    await press(page, "Add it");
    await see(page, "what a die needs to hit", "dialog");
    await type(page, "A die hits on", "6+");
    await press(page, "Add it");
    await type(page, "Range", "22");
    await see(page, "4 dice hitting on 6", ".worked");
    const bands = await page.getByLabel(/^Name of the .* band/).all();
    assert.deepEqual(await Promise.all(bands.map((band) => band.inputValue())), [
      "Short",
      "Medium",
      "Long",
      "Extreme",
    ]);

    await press(page, "Shooting");
    const amount = page.getByLabel("To hit, extreme range: amount");
    await amount.fill("5");
    await see(page, "4 dice hitting on 5", ".glance");
    const [field, glance] = [await amount.boundingBox(), await page.locator(".glance").boundingBox()];
    assert.ok(field && field.x + field.width <= PHONE.viewport.width && glance && glance.y >= 0);
    await shoot(page, "book-phone-lines");
    await press(page, "Remove To hit, extreme range");
    await see(page, /need to hit at extreme range/, ".lines");

    await press(page, "‹ Rules", "Throw it away", "No rules");
    await page.locator(".options [aria-pressed=true]").getByText("No rules").waitFor();
    await press(page, "Enter my own rules");
    await type(page, "Troops: figures", "12");
    await press(page, "Melee", "Add a line: Dice");
    await type(page, "Dice, my rule: amount", "figures/4");
    await see(page, /need to hit in a melee/, ".lines");
    await press(page, "Add a line: To hit");
    await type(page, "To hit, my rule: amount", "5+");
    await see(page, "The attacker: 3 dice: to hit 5+", ".worked");
    await press(page, "Tests", "Add a test");
    await type(page, "Name", "Morale");
    await press(page, "Add it");
    await type(page, "Morale: against, usually: amount", "7");
    await shoot(page, "book-phone-test");
    await press(page, "Save and use");
    await see(page, /This game now uses it/, "#toast");
  }));
