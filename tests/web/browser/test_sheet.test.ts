import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  downloaded,
  LAPTOP,
  onBench,
  PHONE,
  press,
  see,
  settled,
  shoot,
  tap,
  type,
  vanishes,
} from "./support";

/** Each pair of cards, and the true millimetres between their crosses. */
function truth(folder: string): [string, string, number][] {
  const crosses = JSON.parse(readFileSync(join(folder, "cards.json"), "utf8")) as number[][];
  return crosses.flatMap((from, first) =>
    crosses
      .slice(first + 1)
      .map((to, step): [string, string, number] => [
        "ABCD".charAt(first),
        "ABCD".charAt(first + 1 + step),
        Math.hypot(...to.map((mm, axis) => mm - (from[axis] ?? 0))),
      ]),
  );
}

void test("a photograph of the test cards is checked against a tape, in the guide and by the command", () =>
  onBench(async (bench) => {
    const folder = join(bench.folder, "games");
    const [game, picture] = [join(folder, "game.json"), join(bench.folder, "cards.jpg")];
    mkdirSync(folder);
    copyFileSync("game.json", game);
    execFileSync(process.env.MADE_UP_TABLE ?? "", [bench.folder, "--cards"]);
    const link = await bench.start("setup", folder, "--no-browser", "--http", "127.0.0.1:0").link();
    const host = await bench.open(link, LAPTOP);
    await tap(host.getByRole("button", { name: "Set up", exact: true }));
    await press(host, "Camera", "Photograph the table with a phone");
    await settled(host);
    await host.locator("input[capture]").setInputFiles("table.jpg");
    await press(host, "Check it with a tape");
    assert.equal((await downloaded(host, "Download the sheet")).toString("latin1", 0, 4), "%PDF");
    await press(host, "Compare");
    await see(host, "Cards A, B, C, D were not seen");

    await host.locator("dialog input[capture]").setInputFiles(picture);
    const pairs = truth(bench.folder);
    for (const [from, to, mm] of pairs) await type(host, `${from} to ${to}`, (mm / 10).toFixed(1));
    await press(host, "Compare");
    await see(host, "as if inches and centimetres had been mixed up");
    await host.getByLabel("In", { exact: true }).selectOption("cm");
    await vanishes(host, "mixed up");
    await press(host, "Compare");
    await see(host, /^Good\. Going by these 6 distances/);
    await shoot(host, "test-sheet");
    await host.setViewportSize(PHONE.viewport);
    await type(host, "A to B", "127");
    await press(host, "Compare");
    await see(host, "Only A to B is at odds");
    await shoot(host, "test-sheet-slip");
    assert.match(readFileSync(join(folder, "test-sheet.json"), "utf8"), /"cause":"one_pair"/);
    await press(host, "Close");
    await vanishes(host, "In view, but not in this game");

    const check = (...taped: string[]): string => {
      const words = ["test-sheet", picture, "--game", game, "--taped", ...taped];
      const { stdout, stderr } = spawnSync(process.env.VEDETTE ?? "", words, { encoding: "utf8" });
      return stdout + stderr;
    };
    assert.match(check(...pairs.map(([from, to, mm]) => `${from}${to}=${mm / 25.4}in`)), /Good\..*″/);
    assert.match(check("60in"), /like AB=60.5in/);
  }));
