// Armies that are marked once, and a guide that loses nothing.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  chooseList,
  downloaded,
  LAPTOP,
  onBench,
  PHONE,
  photograph,
  press,
  readGame,
  see,
  settled,
  sheetCloses,
  shoot,
  tap,
  tapTable,
  type,
  until,
  vanishes,
  type Bench,
} from "./support";

const HEADINGS = "Unit,Type,Figures,Stands,Base\n";
const BRITISH = `${HEADINGS}44th Foot,regulars,12,4,60x40\nRangers,lights,6,2,50x40\nTotal,,18,6,\n`;

async function newGame(bench: Bench, size: typeof LAPTOP): Promise<Page> {
  const vedette = bench.start("setup", bench.folder, "--no-browser", "--http", "127.0.0.1:0");
  const page = await bench.open(await vedette.link(), size);
  await press(page, "Set up a new game");
  await type(page, "What is it called?", "Ford");
  await press(page, "Begin");
  await see(page, "Rule set");
  return page;
}

async function offer(page: Page, side: string, name: string, text: string): Promise<void> {
  await press(page, "Add an army");
  await type(page, "Side", side);
  await chooseList(page, name, text);
}

void test("a photograph of another game is called so, and the printer is not blamed", () =>
  onBench(async (bench) => {
    const page = await newGame(bench, LAPTOP);
    await press(page, "Armies");
    await offer(page, "Français", "armée.csv", BRITISH);
    await press(page, "Import");
    await sheetCloses(page);
    await press(page, "Camera", "Photograph the table with a phone");
    await photograph(page, "table.jpg");
    await see(page, "Most of the markers in view are not this game's");
    await vanishes(page, "actual size");
    await shoot(page, "own-other-game");
    await press(page, "‹ Games", "Set up a new game");
    await see(page, "Français: 2 units");
  }));

void test("an army is printed once, imported again, met by a visitor and played next week", () =>
  onBench(async (bench) => {
    const markers = (file: string): unknown[] =>
      readGame(join(bench.folder, file)).units[0]?.stands.map(({ marker }) => marker) ?? [];
    const page = await newGame(bench, LAPTOP);
    await press(page, "Armies");
    await offer(page, "British", "british.csv", BRITISH);
    await see(page, "It has 4 markers. This game will have 15 to print.");
    await shoot(page, "own-import");
    await press(page, "Import");
    await sheetCloses(page);
    await press(page, "Print");
    await downloaded(page, "Download them all");
    await see(page, "None is new");
    const printed = markers("ford.json");

    await press(page, "Armies");
    await offer(
      page,
      "British",
      "british.csv",
      `${BRITISH.replace(/Total.*\n/, "")}Gun,artillery,4,1,60x80\n`,
    );
    await see(page, "Gun is new.");
    await shoot(page, "own-edition");
    await press(page, "Update the army");
    await sheetCloses(page);
    await press(page, "Print");
    await page.reload();
    await see(page, "Only the 1 new");

    const visitor = {
      format: "vedette-army/1",
      name: "Visitor",
      units: [{ id: "Béarn", stands: [{ marker: printed[0] }] }],
    };
    await press(page, "Armies");
    await offer(page, "French", "visitor.json", JSON.stringify(visitor));
    await see(page, `44th Foot, stand 1: marker ${String(printed[0])} becomes`, "dialog");
    await press(page, "Import");
    await sheetCloses(page);
    await page.reload();
    await see(page, "Markers to swap");
    await shoot(page, "own-swaps");
    await press(page, "Print");
    await downloaded(page, "Only the 2 new");
    await settled(page);
    await see(page, "Only the 1 new");
    await press(page, "Undo");
    await page.getByRole("button", { name: "Go ahead" }).click();
    await vanishes(page, "Markers to swap");
    assert.deepEqual(markers("ford.json"), printed);

    await press(page, "‹ Games", "Set up a new game");
    await type(page, "What is it called?", "Next week");
    await tap(page.getByLabel(/british/i));
    await press(page, "Begin", "Armies", "Choose units");
    await tap(page.getByLabel("Rangers"));
    await shoot(page, "own-part");
    await press(page, "Use these");
    await see(page, "2 of the 3");
    assert.deepEqual(markers("next-week.json"), printed);

    await press(page, "‹ Games");
    await tap(page.getByRole("region", { name: "Ford" }).getByRole("button", { name: "Put away" }));
    await page.getByRole("region", { name: "Ford" }).waitFor({ state: "detached" });
    await tap(page.locator("summary"));
    await shoot(page, "own-shelf");
    await press(page, "Bring back");
    await page.getByRole("region", { name: "Ford" }).waitFor();
  }));

void test("lengths are read as they are typed, and no stray tap loses a form or hides a piece", () =>
  onBench(async (bench) => {
    const game = (): ReturnType<typeof readGame> => readGame(join(bench.folder, "ford.json"));
    const page = await newGame(bench, PHONE);
    await press(page, "Table");
    await type(page, "Width", "8");
    await see(page, "If you meant feet, type “8 ft”", "#toast");
    await type(page, "Width", "8ft");
    await until("the width", () => game().table.width_mm === 2438.4);
    await type(page, "Depth", "47 1/2");
    await until("the depth", () => game().table.depth_mm === 1206.5);
    await shoot(page, "own-table");
    await press(page, "Undo", "Undo");
    await until("the old width", () => game().table.width_mm === 1828.8);

    await press(page, "Armies", "Add an army");
    await type(page, "Side", "British");
    await press(page, "Build it here");
    await type(page, "Name", "44th Foot");
    await type(page, "Frontage of each, mm", "2");
    await press(page, "Save the unit");
    await see(page, "cannot be 2 millimetres", "dialog");
    await type(page, "Frontage of each, mm", '2"');
    await page.mouse.click(5, 5);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await page.goBack();
    await see(page, "is not saved", "dialog");
    await shoot(page, "own-kept");
    await press(page, "Save the unit");
    await sheetCloses(page);
    assert.equal(game().units[0]?.stands[0]?.width_mm, 50.8);
    await page.goBack();
    await see(page, "Table markers");

    await press(page, "Terrain");
    for (const [kind, reach] of [
      ["Building", 100],
      ["Woods", 400],
    ] as const) {
      await press(page, kind);
      for (const [x, y] of [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ] as const)
        await tapTable(page, 900 + x * reach, 600 + y * reach);
      await press(page, "Finish", "Done");
    }
    await tapTable(page, 900, 600);
    await see(page, "Fortified");
  }));

void test("a game in progress is edited and carried on, and its report needs no camera", () =>
  onBench(async (bench) => {
    const vedette = bench.start("setup", bench.folder, "--no-browser", "--http", "127.0.0.1:0");
    const page = await bench.open(await vedette.link(), LAPTOP);
    await press(page, "Try a made-up table", "Play", "Start the game");
    await until("the table", () => vedette.said.includes("Found the table"));
    await press(page, "Next phase", "More", "Close this game", "Close the game");
    await tap(page.getByRole("button", { name: "Set up", exact: true }));
    await type(page, "The game's name", "Renamed");
    await press(page, "Armies", "44th Foot", "Fewer: Stands", "Save the unit");
    await sheetCloses(page);
    await press(page, "Play", "Carry on", "More", "Close this game", "Close the game");
    await see(page, "Set up a new game");
    await press(page, "Report");
    await shoot(page, "own-recordings");
    await press(page, "Share");
    assert.match((await downloaded(page, "The battle report")).toString(), /Renamed/);
  }));
