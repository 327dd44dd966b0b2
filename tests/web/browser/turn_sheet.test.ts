// The sheet of guesses that ends a turn, on two phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import {
  command,
  logged,
  onBench,
  PHONE,
  press,
  readGame,
  see,
  sheetCloses,
  shoot,
  until,
  vanishes,
  type Bench,
} from "./support";

interface Pose {
  marker: number;
  x_mm: number;
  y_mm: number;
  heading_deg: number;
}

async function sitDown(bench: Bench): Promise<[string, Page, Page]> {
  const vedette = bench.run("127.0.0.1:0");
  await until("the table", () => vedette.said.includes("Found the table"));
  const link = await vedette.link();
  return [link, await bench.open(link, PHONE), await bench.open(link, PHONE)];
}

/** The photograph stands still, so the moves are told as the tracker would tell them. */
async function chargeAndRout(link: string): Promise<void> {
  const { stands } = (await (await fetch(`${link}api/state`)).json()) as { stands: Pose[] };
  const { units } = readGame("game.json");
  const standsOf = (name: string): [string, Pose[]] => {
    const unit = units.find((each) => each.name === name);
    assert.ok(unit);
    return [unit.id, stands.filter(({ marker }) => unit.stands.some((stand) => stand.marker === marker))];
  };
  const [charger, target] = [standsOf("44th Foot"), standsOf("Béarn")];
  const centre = (poses: Pose[], axis: "x_mm" | "y_mm"): number =>
    poses.reduce((sum, pose) => sum + pose[axis], 0) / poses.length;
  const [x, y] = (["x_mm", "y_mm"] as const).map(
    (axis) => centre(target[1], axis) - centre(charger[1], axis),
  ) as [number, number];
  const apart = Math.hypot(x, y);
  for (const [[unit, from], distance_mm] of [
    [charger, apart - 15],
    [target, 260],
  ] as const) {
    const to = from.map((pose) => ({
      ...pose,
      x_mm: pose.x_mm + (x * distance_mm) / apart,
      y_mm: pose.y_mm + (y * distance_mm) / apart,
    }));
    await command(link, { command: "move", unit, distance_mm, from, to });
    await sleep(300);
  }
}

void test("a turn ends with its guesses, which two phones confirm once", () =>
  onBench(async (bench) => {
    const [link, british, french] = await sitDown(bench);
    await press(british, "More", "End the turn");
    await see(british, "Turn 2", "h1");
    await sheetCloses(british);

    await chargeAndRout(link);
    for (const phone of [french, british]) {
      await press(phone, "More", "End the turn");
      await see(phone, "44th Foot against Béarn", "dialog");
    }
    await see(british, "It ran far back.", "dialog");
    await shoot(british, "phone-turn-sheet");
    await press(
      british,
      "5 lost: Béarn",
      "More: 44th Foot",
      "Add a loss or a rout of any unit",
      "2 lost: Grenadiers",
    );
    await shoot(british, "phone-turn-sheet-all");
    await press(british, "Confirm and end the turn");
    await see(british, "Turn 3", "h1");
    await press(french, "Confirm");
    await see(french, /was not entered/);
    await see(french, "Add this as well", "dialog");
    await shoot(french, "phone-turn-sheet-overtaken");
    assert.deepEqual(await logged(link, "melee"), ["44th Foot beat Béarn."]);
    assert.deepEqual(await logged(link, "roll"), ["Béarn routed."]);
    assert.deepEqual((await logged(link, "casualty")).sort(), [
      "44th Foot lost 1 figure.",
      "Béarn lost 5 figures.",
      "Grenadiers lost 2 figures.",
    ]);
    assert.equal((await logged(link, "turn")).length, 2);
  }));

void test("a stand that is put back while the sheet is open leaves it, and the rest is kept", () =>
  onBench(async (bench) => {
    const [link, british] = await sitDown(bench);
    await chargeAndRout(link);
    const grenadiers = readGame("game.json").units.find(({ name }) => name === "Grenadiers");
    assert.ok(grenadiers);
    // The photograph stands still, so it is the first guesses that have the stand in a player's hand.
    await british.route(
      "**/api/guesses*",
      async (route) => {
        const json = (await (await route.fetch()).json()) as { units: { id: string }[] };
        const lifted = { melee: null, markers_gone: [grenadiers.stands[0]?.marker], figures_gone: 3 };
        const guess = { id: grenadiers.id, shooters: [], figures_counted: 0, fate: "", ...lifted };
        json.units = [...json.units.filter(({ id }) => id !== grenadiers.id), guess];
        await route.fulfill({ json });
      },
      { times: 1 },
    );
    await press(british, "More", "End the turn");
    await see(british, "Grenadiers lost 3", "dialog");
    await press(british, "5 lost: Béarn", "Confirm and end the turn");
    await see(british, /The losses of Grenadiers have changed/, "dialog");
    await vanishes(british, "1 stand lost");
    await shoot(british, "phone-turn-sheet-put-back");
    assert.deepEqual(await logged(link, "casualty"), []);
    await press(british, "Confirm and end the turn");
    await see(british, "Turn 2", "h1");
    assert.deepEqual(await logged(link, "casualty"), ["Béarn lost 5 figures."]);
  }));

void test("the guesses stay on offer after the token has ended the turn, and can be undone", () =>
  onBench(async (bench) => {
    const [link, british, french] = await sitDown(bench);
    await chargeAndRout(link);
    await command(link, { command: "next_turn" });
    await see(british, "Turn 1 seems to have had fighting.");
    await shoot(british, "phone-turn-offer");
    await press(french, "Check it", "Routed: Béarn", "Drawn", "Confirm");
    await vanishes(british, "Turn 1 seems to have had fighting.");
    assert.deepEqual(await logged(link, "melee"), ["44th Foot drew with Béarn."]);
    assert.deepEqual(await logged(link, "roll"), []);
    await press(french, "Undo");
    await until("the undo", async () => (await logged(link, "melee")).length === 0);
    await see(french, "Turn 1 seems to have had fighting.");
  }));
