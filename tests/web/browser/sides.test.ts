// Two phones at one game, each on its own side's link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { MjpegServer } from "./mjpeg_server";
import {
  buttonOf,
  onBench,
  PHONE,
  press,
  see,
  sheetCloses,
  shoot,
  tap,
  until,
  vanishes,
  type Bench,
  type Vedette,
} from "./support";

interface Table {
  vedette: Vedette;
  british: Page;
  french: Page;
}

/** The Abenaki are hidden. */
async function sitDown(bench: Bench, source?: string): Promise<Table> {
  const vedette = bench.run(
    "0.0.0.0:0",
    (game) => {
      for (const unit of game.units) unit.hidden = unit.id === "abenaki";
    },
    source,
  );
  await until("the table", () => vedette.said.includes("Found the table"));
  const british = await bench.open(await vedette.link("British:"), PHONE);
  const french = await bench.open(await vedette.link("French:"), PHONE);
  return { vedette, british, french };
}

/** Two hits, which call for a morale test. */
async function fireAtBearn(british: Page): Promise<void> {
  await press(british, "44th Foot", "Béarn", "Enter each die", "6", "6", "1", "2");
  await tap(british.locator("dialog button.main"));
  await see(british, /44th Foot fired at Béarn.*2 hits/, "#toast");
}

async function holdWithAFive(page: Page): Promise<void> {
  await press(page, "5");
  await see(page, /scoring 5: holds/, "#toast");
}

void test("Undo on the British page leaves a secret French order alone", () =>
  onBench(async (bench) => {
    const { british, french } = await sitDown(bench);
    await press(british, "44th Foot", "Casualties", "1");
    await see(british, "11 of 12", ".strength");
    await press(french, "Abenaki", "Formation", "Column");
    await see(french, ", column", ".unit");

    await press(british, "Undo");
    await see(british, "12 of 12", ".strength");
    await press(british, "Undo");
    await see(british, "You have entered nothing that is left to undo", "#toast");
    await press(british, "All units", "Log");
    await see(british, "44th Foot", ".log s");
    assert.doesNotMatch(await british.content(), /abenaki/i);

    await press(french, "All units", "Log");
    await see(french, "44th Foot", ".log s");
    await see(french, /Abenaki.*column/, ".log span");
    await press(french, "Units", "Abenaki");
    await see(french, ", column", ".unit");
  }));

void test("a stand that was called a casualty is given back by Undo", () =>
  onBench(async (bench) => {
    const camera = new MjpegServer();
    let photograph = "table.jpg";
    const filming = setInterval(() => camera.send(readFileSync(photograph)), 250);
    try {
      const { british, french } = await sitDown(bench, await camera.start());
      await press(british, "Next phase");
      await see(french, "Movement", ".phase");
      photograph = "casualty.jpg";
      await press(british, "It is a casualty");
      for (const page of [british, french]) await see(page, "9 of 12", ".army");
      await vanishes(british, "has left its unit");

      await press(british, "Undo");
      for (const page of [british, french]) await vanishes(page, "9 of 12");
      await see(british, "has left its unit");
      await see(british, "Movement", ".phase");
      await shoot(british, "phone-casualty-undone");
    } finally {
      clearInterval(filming);
      camera.close();
    }
  }));

void test("a volley is undone with its morale test only on agreement, and the Log names who entered each", () =>
  onBench(async (bench) => {
    const { british, french } = await sitDown(bench);
    await fireAtBearn(british);
    await press(french, "Roll it");
    await holdWithAFive(french);
    await press(french, "Log");
    await see(french, "British", ".log .kind-volley small");
    await see(french, "French", ".log .kind-roll small");
    await shoot(french, "phone-log-names");
    const log = await french.innerText(".log");

    await press(british, "All units", "Undo");
    await see(british, /44th Foot fired at Béarn/, "dialog");
    await see(british, /scoring 5: holds/, "dialog li");
    await shoot(british, "phone-undo-sheet");
    await press(british, "Keep them");
    await sheetCloses(british);
    await french.reload();
    await see(french, "10 of 12", ".army");
    await press(french, "Log");
    await see(french, /scoring 5: holds/, ".log");
    assert.equal(await french.innerText(".log"), log);

    await press(british, "Undo", "Undo them all");
    await vanishes(british, "10 of 12");
    await see(french, /44th Foot fired at Béarn/, ".log s");
    await see(french, /scoring 5: holds/, ".log s");
    assert.equal(await buttonOf(british, "Roll it").count(), 0);
    await see(french, /Undone by British\..*scoring 5: holds/, ".notices");
    await shoot(french, "phone-log-undone");
    await press(french, "OK");
    await vanishes(french, "Undone by");
  }));

void test("two phones with the same morale sheet open count one roll, and the second is told why", () =>
  onBench(async (bench) => {
    const { british, french } = await sitDown(bench);
    await fireAtBearn(british);
    for (const page of [british, french]) {
      await press(page, "Roll it");
      await see(page, /passes with a chance/);
    }
    await holdWithAFive(french);
    await vanishes(british, "morale is due");
    await see(british, "What the dice made", "dialog");
    await press(british, "12");
    await see(british, /not entered, since this came first \(from French\).*scoring 5: holds/, "#toast");
    await sheetCloses(british);
    await shoot(british, "phone-second-roll");
    await press(british, "All units", "Log");
    await see(british, /scoring 5: holds/, ".log");
    assert.equal(await british.locator(".log .kind-roll").count(), 1);
  }));

void test("an enemy unit's panel offers no move, formation or hiding", () =>
  onBench(async (bench) => {
    const { british, french } = await sitDown(bench);
    for (const page of [british, french]) {
      await press(page, "Béarn");
      await see(page, "Béarn", ".unit h2");
    }
    const offered = (page: Page): Promise<string[]> => page.locator(".unit .actions button").allInnerTexts();
    assert.deepEqual(await offered(british), ["Casualties", "Note"]);
    assert.deepEqual(await offered(french), ["Move", "Casualties", "Formation", "Other"]);
    await shoot(british, "phone-enemy");
    await press(french, "Other", "Change its state");
    await see(french, "Hidden from the enemy", "dialog");
  }));

void test("voiding the codes takes the seats away at once, and the umpire keeps his", () =>
  onBench(async (bench) => {
    const { vedette, british, french } = await sitDown(bench);
    const umpire = await bench.open(await vedette.link("Umpire:"), PHONE);
    await press(french, "Abenaki");
    await see(french, "Hidden", ".unit");
    await press(umpire, "Phones");
    await buttonOf(umpire, "Void these codes").scrollIntoViewIfNeeded();
    await shoot(umpire, "phone-codes-void");
    await press(umpire, "Void these codes");
    await shoot(umpire, "phone-void-sheet");
    await press(umpire, "Void the codes");

    for (const page of [british, french]) {
      await see(page, "Watching", ".top");
      await see(page, "This link no longer gives a seat");
      assert.equal(await buttonOf(page, "Next phase").count(), 0);
      assert.doesNotMatch(await page.content(), /abenaki/i);
    }
    await shoot(french, "phone-voided");
    await press(umpire, "Next phase");
    await see(french, "Movement", ".phase");
    await see(umpire, "Umpire", ".top");
    await see(umpire, "Abenaki");
    await shoot(umpire, "phone-umpire-after-voiding");
  }));
