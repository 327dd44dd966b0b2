// A member enters his own rule book in the guide.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  downloaded,
  LAPTOP,
  MARKUP,
  onBench,
  PHONE,
  press,
  see,
  shoot,
  tap,
  type,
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

void test("the tables change the worked shot, a mistake stays at its field, and the file is a house rule", () =>
  onBench(async (bench) => {
    const page = await openEditor(bench, "Starter: hit, wound and save");
    await see(page, "Carbine, 7 dice: to hit 4+, to wound 3+, save 5+", ".worked");
    await type(page, "The rules' name", `Tuesday ${MARKUP}`);
    await type(page, "Name of Troopers", "Line Infantry");
    await type(page, "Line infantry: Aim", "3+");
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
    await see(page, /Line infantry, Veterans, Jägers still carry it/, "#toast");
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
    assert.equal(await page.getByLabel("Line infantry: Aim").inputValue(), "3");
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
