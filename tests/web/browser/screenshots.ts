// The pictures of docs/tour.md, taken while doing what it says. scripts/screenshots runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import {
  type Bench,
  buttonOf,
  downloaded,
  onBench,
  PHONE,
  photograph,
  press,
  readGame,
  see,
  settled,
  sheetCloses,
  tap,
  type,
} from "./support";

const PICTURES = process.argv[2] ?? "pictures";
/** Narrow, so that the lettering can be read on a page of the manual, and tall, so that nothing scrolls. */
const TALL_LAPTOP = { viewport: { width: 1100, height: 1100 }, locale: "en-GB" };
const WIDE_LAPTOP = { width: 1200, height: 660 };
const SMALL_PHONE = { ...PHONE, deviceScaleFactor: 1, locale: "en-GB" };
const MARGIN_PX = 6;

/** Saves the screen, or what lies round some parts of it. A JPEG's name is for one with a photograph in it. */
async function picture(page: Page, name: string, ...parts: Locator[]): Promise<void> {
  await settled(page);
  await page.evaluate(() => document.querySelector<HTMLElement>("#toast > div")?.click());
  await page.mouse.move(0, 0);
  await sleep(2000); // The map is drawn by the program, and comes after the page.
  const boxes = (await Promise.all(parts.map((part) => part.boundingBox()))).flatMap((box) => box ?? []);
  assert.equal(boxes.length, parts.length, `A part of ${name} is not on the screen.`);
  const x = Math.max(0, Math.min(...boxes.map((box) => box.x)) - MARGIN_PX);
  const y = Math.max(0, Math.min(...boxes.map((box) => box.y)) - MARGIN_PX);
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN_PX - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN_PX - y;
  await page.screenshot({
    path: join(PICTURES, name),
    clip: parts.length > 0 ? { x, y, width, height } : undefined,
    quality: name.endsWith(".jpg") ? 82 : undefined,
  });
}

async function openGuide(bench: Bench, folder: string): Promise<Page> {
  const vedette = bench.start("setup", folder, "--no-browser", "--http", "127.0.0.1:0");
  return bench.open(await vedette.link(), TALL_LAPTOP);
}

/** The head of the first page, at 110 dots to the inch. */
function pictureOfMarkers(pdf: Buffer): void {
  const crop = ["-r", "110", "-y", "35", "-W", "910", "-H", "195"];
  execFileSync("pdftoppm", ["-png", "-singlefile", ...crop, "-", join(PICTURES, "tabs")], { input: pdf });
}

/** From the first page to the printed markers. */
async function setUp(bench: Bench): Promise<void> {
  const laptop = await openGuide(bench, join(bench.folder, "first"));
  await see(laptop, "Set up a new game");
  await picture(
    laptop,
    "welcome.png",
    laptop.locator(".welcome > header"),
    laptop.locator(".welcome > .row"),
  );
  await press(laptop, "Set up a new game");
  await type(laptop, "What is it called?", "The ford");
  await press(laptop, "Begin", "One Brain Cell");
  await picture(laptop, "rules.png", laptop.locator("nav"), laptop.locator(".card", { hasText: "Rule set" }));

  await press(laptop, "Next", "6 × 4 ft", "Next", "Add an army");
  await type(laptop, "Side", "British");
  await press(laptop, "Build it here");
  await type(laptop, "Name", "44th Foot");
  await picture(
    laptop,
    "unit.png",
    laptop.locator("dialog[open] header"),
    laptop.getByLabel("Where they go"),
  );
  await press(laptop, "Save the unit");
  for (const name of ["Grenadiers", "Rangers"]) {
    await sheetCloses(laptop);
    await press(laptop, "Add a unit");
    await type(laptop, "Name", name);
    await press(laptop, "Save the unit");
  }
  await sheetCloses(laptop);

  await press(laptop, "Next");
  pictureOfMarkers(await downloaded(laptop, "Download them all"));
  await type(laptop, "The 4-inch ruler measures", "3 7/8");
  await see(laptop, "The markers were printed at");
  await picture(laptop, "scale.png", laptop.locator(".card", { hasText: "One measurement" }));
}

/** As if it had scanned the players' code. */
async function joinPhone(bench: Bench, laptop: Page): Promise<Page> {
  const { codes } = (await (await fetch(new URL("/api/codes", laptop.url()))).json()) as {
    codes: { link: string }[];
  };
  return bench.open(codes[0]?.link ?? "", SMALL_PHONE);
}

async function findTable(laptop: Page, phone: Page): Promise<void> {
  await tap(laptop.getByRole("button", { name: "Set up", exact: true }));
  await press(laptop, "Camera", "Photograph the table with a phone");
  await see(laptop, "Let phones join");
  await photograph(laptop, "first.jpg");
  await see(laptop, "Table markers: 8 of 8");
  const cards = ["The simplest way", "What it sees"].map((hasText) => laptop.locator(".card", { hasText }));
  await picture(laptop, "camera.jpg", ...cards);

  await laptop.setViewportSize({ width: 1300, height: 1100 });
  await press(laptop, "Next");
  await laptop.locator("canvas[data-shown]").waitFor();
  await picture(
    laptop,
    "terrain.jpg",
    laptop.locator(".cloth"),
    buttonOf(laptop, "Scan"),
    buttonOf(laptop, "Woods"),
  );
  await press(laptop, "Play", "Start the game");
  await see(phone, "Turn 1", "h1");
}

async function playTurn(laptop: Page, phone: Page): Promise<void> {
  await photograph(phone, "first.jpg");
  await see(phone, "Every unit is read.", "#toast");
  await photograph(phone, "table.jpg");
  await see(phone, /^Moved /);
  await press(phone, "Grenadiers");
  await see(phone, "Béarn", ".unit");
  await picture(phone, "phone-targets.png");

  await laptop.setViewportSize(WIDE_LAPTOP);
  await press(laptop, "Grenadiers");
  await picture(laptop, "game.png");

  await press(phone, "Béarn");
  await see(phone, /hits expected/);
  await picture(phone, "phone-odds.png");
  await press(phone, "2");
  await sheetCloses(phone);

  // A stand has gone once two pictures have missed it.
  await photograph(phone, "casualty.jpg");
  await photograph(phone, "casualty.jpg");
  await press(phone, "All units", "More", "End the turn");
  await see(phone, "The fighting of turn 1");
  await picture(phone, "phone-turn.png");
  await press(phone, "Confirm and end the turn");
  await see(phone, "Turn 2", "h1");
}

async function postReport(laptop: Page): Promise<void> {
  await laptop.setViewportSize(TALL_LAPTOP.viewport);
  await press(laptop, "More", "Close this game", "Close the game");
  await see(laptop, "Carry on");
  await picture(laptop, "next-week.png", laptop.locator(".welcome > .row"), laptop.getByLabel("The ford"));

  await press(laptop, "Report", "Read and correct");
  await see(laptop, "Tap any words");
  await laptop.setViewportSize({ width: 720, height: 860 });
  await tap(laptop.getByRole("link", { name: "Turn 1", exact: true }));
  await picture(laptop, "report.jpg");
  await press(laptop, "Share");
  await picture(
    laptop,
    "share.png",
    laptop.locator("dialog[open] header"),
    buttonOf(laptop, "Tall pictures"),
  );
}

void onBench(async (bench) => {
  mkdirSync(PICTURES, { recursive: true });
  await setUp(bench);

  // The photographs are of the demo's armies, so the rest is played with those.
  const folder = join(bench.folder, "second");
  mkdirSync(folder);
  writeFileSync(join(folder, "ford.json"), JSON.stringify({ ...readGame("game.json"), name: "The ford" }));
  const laptop = await openGuide(bench, folder);
  const phone = await joinPhone(bench, laptop);
  await findTable(laptop, phone);
  await playTurn(laptop, phone);
  await postReport(laptop);
});
