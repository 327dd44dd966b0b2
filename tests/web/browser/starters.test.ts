// A turn of each starter set's example game, on two sides' phones.

import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { onBench, PHONE, press, see, shoot, tap, until, type Bench } from "./support";

/** `stands` are laid out in place of the example's own start. */
async function sitDown(
  bench: Bench,
  id: string,
  sides: [string, string],
  stands?: object[],
): Promise<[Page, Page]> {
  let game = join(process.env.EXAMPLE_GAMES ?? "", `${id}.json`);
  if (stands) {
    copyFileSync(game, join(bench.folder, `${id}.json`));
    game = join(bench.folder, `${id}.json`);
    writeFileSync(join(bench.folder, `${id}-start.json`), JSON.stringify({ stands }));
  }
  execFileSync(process.env.MADE_UP_TABLE ?? "", [bench.folder, game]);
  const vedette = bench.run("0.0.0.0:0", undefined, join(bench.folder, `${id}.jpg`), game);
  await until("the table", () => vedette.said.includes("Found the table"));
  const open = async (side: string): Promise<Page> => bench.open(await vedette.link(`${side}:`), PHONE);
  return [await open(sides[0]), await open(sides[1])];
}

async function tapDie(page: Page, pad: string, face: string): Promise<void> {
  await tap(page.getByRole("group", { name: pad }).getByRole("button", { name: face }));
}

async function endTurn(page: Page, other: Page): Promise<void> {
  await press(page, "All units", "More", "End the turn");
  await see(other, "Turn 2", "h1");
}

void test("hit, wound and save", () =>
  onBench(async (bench) => {
    const [garrison, raiders] = await sitDown(bench, "starter-hit-and-save", ["Garrison", "Raiders"]);
    await press(garrison, "Initiative", "Garrison", "First Squad");
    await see(garrison, "10 dice, ≈3.7 hits", ".unit");
    await shoot(garrison, "starter-squad");
    await press(garrison, "Red Band");
    await see(garrison, "Carbine, 7 dice: to hit 4+, to wound 3+, save none", "dialog");
    await shoot(garrison, "starter-stages");
    await press(garrison, "3");
    await see(garrison, "Red Band lost 3 figures.", "#toast");
    await press(raiders, "Roll it", "9");
    await see(raiders, /is cowed/, "#toast");
    await press(garrison, "Next phase");
    await press(raiders, "Long Eyes", "Strider", "Roll for me");
    await see(raiders, /fired at Strider .*\(to hit \d, to wound \d, save \d\)/, "#toast");
    await endTurn(raiders, garrison);
  }));

void test("ranks and flanks", () =>
  onBench(async (bench) => {
    const [crown, rebels] = await sitDown(bench, "starter-ranks", ["Crown", "Rebels"]);
    await press(rebels, "Hill Bowmen", "Wood Archers");
    await see(rebels, /The target is screened/i, "dialog");
    await press(rebels, "1");
    await press(crown, "Household Riders");
    await see(crown, "In its flank", ".unit");
    await shoot(crown, "starter-flank");
    await press(crown, "Iron Guards", "Charge", "Declare this charge", "Melee");
    await see(crown, "12 dice: to hit 3+, guard 5+", "dialog");
    await shoot(crown, "starter-ranks-melee");
    await press(crown, "More: Hits by Household Riders", "Fight");
    await press(rebels, "Roll it", "2");
    await see(rebels, /Heart for Iron Guards, scoring 3: stands/, "#toast");
    await endTurn(crown, rebels);
  }));

void test("a melee of several takes each unit's hits against each enemy", () =>
  onBench(async (bench) => {
    const stands = [
      { marker: 1, x_mm: 520, y_mm: 459, heading_deg: 90 },
      { marker: 3, x_mm: 611, y_mm: 540, heading_deg: 180 },
      { marker: 5, x_mm: 520, y_mm: 540, heading_deg: 270 },
    ];
    const [, rebels] = await sitDown(bench, "starter-ranks", ["Crown", "Rebels"], stands);
    await press(rebels, "Iron Guards");
    await see(rebels, "In contact", ".unit");
    await shoot(rebels, "starter-locked");
    await press(rebels, "Valley Spears");
    await see(rebels, "Iron Guards against Household Riders:", "dialog");
    await press(rebels, "More: Hits by Iron Guards against Household Riders");
    await shoot(rebels, "starter-several");
    await press(rebels, "Fight");
    await see(rebels, "Household Riders took 1 hit.", "#toast");
  }));

void test("elements", () =>
  onBench(async (bench) => {
    const [town, hills] = await sitDown(bench, "starter-elements", ["Town", "Hills"]);
    await press(town, "Town Archers", "Outriders");
    await see(town, "D8+5 against D8+2", "dialog");
    await tapDie(town, "Dice of Town Archers", "3");
    await tapDie(town, "Dice of Outriders", "3");
    await shoot(town, "starter-opposed-shot");
    await tap(town.locator("dialog button.main"));
    await see(town, "Outriders: is driven back.", "#toast");
    await press(hills, "Wolf Band", "Left Shieldwall", "Wolf Band");
    await see(hills, "D8+8 against D8+5", "dialog");
    await tapDie(hills, "Dice of Wolf Band", "1");
    await tapDie(hills, "Dice of Left Shieldwall", "4");
    await shoot(hills, "starter-opposed-melee");
    await press(hills, "Fight");
    await see(hills, "Wolf Band: is doubled, and destroyed.", "#toast");
    await press(town, "All units", "More", "End the turn", "End it anyway");
    await see(hills, "Turn 2", "h1");
  }));

void test("skirmish", () =>
  onBench(async (bench) => {
    const [patrol, partisans] = await sitDown(bench, "starter-skirmish", ["Patrol", "Partisans"]);
    await press(patrol, "Assault Team");
    await shoot(patrol, "starter-team");
    await press(patrol, "Lane Party");
    await see(patrol, /The template covers \d bases of Lane Party/, "dialog");
    await see(patrol, /Machine pistol: .*out of range/, "dialog");
    await shoot(patrol, "starter-figures");
    await press(patrol, "2");
    await see(partisans, "Strain 2");
    await press(partisans, "Farm Guard", "First Section");
    await see(partisans, /\(on markers \d+/, "dialog");
    await shoot(partisans, "starter-whose-dice");
    await press(partisans, "Roll for me");
    await see(partisans, /Farm Guard fired at First Section/, "#toast");
    await endTurn(partisans, patrol);
    await press(partisans, "Units");
    await see(partisans, "Rally due");
  }));

void test("ships", () =>
  onBench(async (bench) => {
    const [blue, red] = await sitDown(bench, "starter-ships", ["Blue squadron", "Red squadron"]);
    await press(red, "The wind");
    await shoot(red, "starter-wind");
    await press(red, "Left");
    await see(blue, "Towards the left edge");
    await press(blue, "Kestrel");
    await shoot(blue, "starter-broadsides");
    await press(blue, "Old Bulwark");
    await see(blue, "Port, 6 dice: to hit 2+", "dialog");
    await press(blue, "5");
    await see(blue, "Has fired", ".unit");
    await press(blue, "Old Bulwark");
    await see(blue, /fired already this turn/, "dialog");
    await shoot(blue, "starter-fired");
    await press(blue, "6");
    await press(red, "Old Bulwark");
    await see(red, "Crippled", ".unit");
    await press(red, "Casualties");
    await red.getByText("Give some back").click();
    await shoot(red, "starter-give-back");
    await tapDie(red, "Hits to give back", "6");
    await see(red, "Taken back: Old Bulwark is crippled.", "#toast");
    await press(blue, "Wasp");
    await see(blue, /Starboard, 6 dice/, "dialog");
    await press(blue, "4");
    await see(blue, "Wasp: strikes her colours.", "#toast");
    await endTurn(blue, red);
  }));
