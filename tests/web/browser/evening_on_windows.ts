// One game, begun from the installed launcher under Wine, killed, carried on, and taken to Linux and back.
// .ci/windows runs this: LAUNCHER is Vedette.exe, GAMES its folder in Documents, and VEDETTE the Linux program.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  downloaded,
  LAPTOP,
  logged,
  onBench,
  photograph,
  press,
  readGame,
  see,
  sheetCloses,
  tap,
  until,
} from "./support";

const { LAUNCHER = "", GAMES = "" } = process.env;
const NAME = "Бой у брода 戦";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function answers(link: string): Promise<boolean> {
  return fetch(link).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** Returns the pages' link. */
async function launch(): Promise<string> {
  const address = `127.0.0.1:${await freePort()}`;
  const words = [LAUNCHER, "--no-browser", "--http", address, "--publish", "tcp://127.0.0.1:*"];
  spawn("wine", words, { stdio: "ignore" }).unref();
  await until("the pages", () => answers(`http://${address}/`));
  return `http://${address}/`;
}

async function fire(page: Page, unit: string): Promise<void> {
  await press(page, unit, "Béarn");
  await see(page, /hits expected/);
  await press(page, "1");
  await sheetCloses(page);
}

/** Also checks that the game has so many volleys in it. */
async function carryOn(page: Page, link: string, volleys: number): Promise<void> {
  await page.goto(link);
  await see(page, NAME);
  await press(page, "Carry on");
  await see(page, "Turn 1", "h1");
  assert.equal((await logged(link, "volley")).length, volleys);
}

void test("a game on Windows outlasts a kill, and goes to Linux and back", () =>
  onBench(async (bench) => {
    mkdirSync(GAMES, { recursive: true });
    writeFileSync(join(GAMES, "брод.json"), JSON.stringify({ ...readGame("game.json"), name: NAME }));
    let link = await launch();
    const page = await bench.open(link, LAPTOP);
    await tap(page.getByRole("button", { name: "Set up", exact: true }));
    await press(page, "Camera", "Photograph the table with a phone");
    await photograph(page, "first.jpg");
    await see(page, "Table markers: 8 of 8");
    await press(page, "Play", "Start the game");
    await see(page, "Turn 1", "h1");
    await photograph(page, "first.jpg");
    await see(page, "Every unit is read.", "#toast");
    await photograph(page, "table.jpg");
    await see(page, /^Moved /);
    await fire(page, "Grenadiers");
    const moves = await logged(link, "move");

    execFileSync("wine", ["taskkill", "/F", "/IM", "Vedette.exe"]);
    await until("the end of Vedette", async () => !(await answers(link)));
    link = await launch();
    await carryOn(page, link, 1);
    execFileSync("wine", [LAUNCHER, "--quit"]);
    assert.equal(await answers(link), false);

    const onLinux = bench.start("setup", GAMES, "--no-browser", "--http", "127.0.0.1:0");
    await carryOn(page, await onLinux.link(), 1);
    await fire(page, "44th Foot");
    assert.equal(await onLinux.stop(), 0);

    link = await launch();
    await carryOn(page, link, 2);
    assert.deepEqual(await logged(link, "move"), moves);
    await press(page, "More", "Close this game", "Close the game", "Report", "Read and correct", "Share");
    assert.ok((await downloaded(page, "The battle report")).toString().includes(NAME));
    execFileSync("wine", [LAUNCHER, "--quit"]);
    assert.match(readFileSync(join(GAMES, "../../AppData/Local/Vedette/vedette.log"), "utf8"), /Windows/);
  }));
