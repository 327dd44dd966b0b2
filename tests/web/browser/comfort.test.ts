// A phone's page at its smallest, with large text, and under a clumsy thumb.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { MjpegServer } from "./mjpeg_server";
import {
  buttonOf,
  command,
  logged,
  onBench,
  PHONE,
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

const SCREENS = [
  [360, 550],
  [360, 640],
  [390, 844],
  [640, 360],
  [844, 390],
] as const;

const EVERY_NOTICE = {
  approximate: true,
  warning:
    "The camera was knocked, and has found the table again; look at the map before you trust a close range.",
  missing: [{ marker: 2, unit: "44th", may_be_the_unit: true }],
  unseen: [{ marker: 3, unit: "44th" }],
  unread: {
    markers: [9],
    cause: "hidden",
    text: "One stand of the Grenadiers cannot be read, as something hides its marker. Move the figure, or turn the stand a little.",
  },
};

/** Whether a thumb would find its top and its bottom, without scrolling. */
function isInSight(target: Locator): Promise<boolean> {
  return target.evaluate((element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      element.contains(document.elementFromPoint(left + width / 2, y)),
    );
  });
}

/** As a browser's setting for the size of text does. */
async function textSizer(page: Page): Promise<(sizePx: number) => Promise<unknown>> {
  const session = await page.context().newCDPSession(page);
  return (standard) => session.send("Page.setFontSizes", { fontSizes: { standard } });
}

void test("a unit's best target is in sight on any phone, with any size of text and every notice", () =>
  onBench(async (bench) => {
    const link = await bench.run("127.0.0.1:0").link();
    const page = await bench.open(link, PHONE);
    await press(page, "44th Foot");
    await see(page, /^\d+\.\d″/);
    await command(link, { command: "fire", unit: "44th", target: "bearn", hits: 2 });
    await command(link, { command: "fire", unit: "bearn", target: "44th", hits: 2 });
    const state = (await (await fetch(`${link}api/state`)).json()) as { play: { units: { id: string }[] } };
    await page.route("**/api/state*", (route) => route.fulfill({ json: { ...state, ...EVERY_NOTICE } }));
    await see(page, "is due", ".unit");
    await buttonOf(page, "All notices").waitFor();

    const setTextSize = await textSizer(page);
    for (const textPx of [16, 24, 32]) {
      await setTextSize(textPx);
      for (const [width, height] of SCREENS) {
        await page.setViewportSize({ width, height });
        const name = `targets-${width}x${height}-${textPx}`;
        await until(name, () => isInSight(page.locator(".unit .entry").first()));
        assert.ok(await isInSight(buttonOf(page, "All notices")), name);
        await shoot(page, name);
      }
    }

    await page.setViewportSize({ width: 360, height: 640 });
    await press(page, "All notices");
    for (const words of [EVERY_NOTICE.warning, EVERY_NOTICE.unread.text, "has left its unit", "Roll it"])
      await see(page, words, "dialog");
    await shoot(page, "large-notices");
    await press(page, "Close", "Béarn");
    await see(page, /hits expected/);
    await shoot(page, "large-fire");
    for (const label of ["Close", "All units", "Log", "More"]) {
      await press(page, label);
      await shoot(page, `large-after-${label}`);
    }
    await setTextSize(16);
    await press(page, "Units");
    await shoot(page, "small-list");

    // The tallest notice comes first.
    await press(page, "Béarn");
    await page.route("**/api/state*", (route) =>
      route.fulfill({
        json: {
          ...state,
          ...EVERY_NOTICE,
          warning: "",
          play: {
            ...state.play,
            units: state.play.units.map((unit) => (unit.id === "44th" ? { ...unit, rolls_due: [] } : unit)),
          },
        },
      }),
    );
    await see(page, "The unit is there");
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await until(`the target at ${width}x${height}`, () => isInSight(page.locator(".unit .entry").first()));
      await shoot(page, `offer-${width}x${height}`);
    }
  }));

void test("Back closes one thing at a time, and neither it nor a stray tap loses a note or a message", () =>
  onBench(async (bench) => {
    const link = await bench.run("127.0.0.1:0").link();
    const page = await bench.open(link, PHONE);
    await press(page, "44th Foot", "Béarn");
    await page.reload();

    await press(page, "44th Foot", "Béarn");
    // A real browser passes over entries that are made after Back and before the next tap.
    await page.evaluate(() => (history.pushState = () => alert("An entry was made with no tap.")));
    await page.goBack();
    await sheetCloses(page);
    await see(page, "44th Foot", ".unit h2");
    await page.goBack();
    await see(page, "Grenadiers", ".army");
    await page.goBack();
    await see(page, "Press Back again", "#toast");
    await page.reload();

    for (const tab of ["More", "Log"]) {
      await press(page, tab, "Report");
      await page.goBack();
      await sheetCloses(page);
      await page.goBack();
      await see(page, "Grenadiers", ".army");
    }

    // The tap that closes a sheet does not go on to what lay beneath it.
    await press(page, "Log", "Note");
    const phones = await page.locator(".top button").first().boundingBox();
    assert.ok(phones);
    const tapBeside = (): Promise<void> => page.touchscreen.tap(phones.x + 20, phones.y + 20);
    await tapBeside();
    await sheetCloses(page);

    const note = "The colonel's horse bolts across the whole front of the brigade. ".repeat(12).trim();
    await press(page, "Note");
    await type(page, "What happened?", note);
    await tapBeside();
    await see(page, "is not saved", "dialog");
    await page.goBack();
    await page.goBack();
    assert.equal(await page.locator("dialog[open] textarea").inputValue(), note);
    await page.clock.install();
    await press(page, "Add the note");
    await see(page, note, "#toast");
    await page.clock.fastForward("10:00");
    await see(page, note, "#toast");
    await shoot(page, "phone-long-message");
    await press(page, "Dismiss");

    // A late reply does not close a sheet that has been opened since.
    let answer = (): void => undefined;
    const answered = new Promise<void>((resolve) => (answer = resolve));
    await page.route("**/api/commands*", (route) => answered.then(() => route.continue()));
    await press(page, "Next phase");
    await buttonOf(page, "Note").click();
    await page.getByLabel("What happened?").fill("Half a thought");
    answer();
    await settled(page);
    assert.equal(await page.locator("dialog[open] textarea").inputValue(), "Half a thought");
    assert.equal((await logged(link, "note")).length, 1);

    await press(page, "Close", "Units");
    await page.goBack();
    await see(page, "Press Back again", "#toast");
    await page.evaluate(() => history.back());
    await page.waitForURL("about:blank");
  }));

void test("a hidden unit's lifted stand is offered to its owner, who may say that it is not a casualty", () =>
  onBench(async (bench) => {
    const camera = new MjpegServer();
    let photograph = "table.jpg";
    const filming = setInterval(() => camera.send(readFileSync(photograph)), 250);
    try {
      const vedette = bench.run(
        "0.0.0.0:0",
        (game) => Object.assign(game.units.find(({ id }) => id === "44th") ?? {}, { hidden: true }),
        await camera.start(),
      );
      const [owner, umpire, enemy] = [
        await bench.open(await vedette.link("British:"), PHONE),
        await bench.open(await vedette.link("Umpire:"), PHONE),
        await bench.open(await vedette.link("French:"), PHONE),
      ];
      await until("the table", () => vedette.said.includes("Found the table"));
      await press(enemy, "Next phase");
      await vanishes(owner, "Not seen");
      photograph = "casualty.jpg";
      for (const page of [owner, umpire])
        await see(page, "A stand of 44th Foot (marker 1) has left its unit");
      await shoot(owner, "phone-offer");
      assert.doesNotMatch(await enemy.content(), /44th|casualty/);

      await press(owner, "It is not a casualty");
      await vanishes(umpire, "has left its unit");
      await owner.reload();
      await see(owner, "12 of 12", ".army");
      assert.equal(await owner.getByText("has left its unit").count(), 0);
      await press(owner, "Undo");
      await press(umpire, "It is not a casualty", "More", "Lifted stands");
      await see(umpire, "Said not to be casualties", "dialog");
      await shoot(umpire, "phone-lifted");
      await tap(buttonOf(umpire, "It is a casualty"));
      await see(owner, "9 of 12", ".army");
      await press(enemy, "Log");
      await see(enemy, "Movement", ".log");
      assert.doesNotMatch(await enemy.content(), /44th|casualty/);
    } finally {
      clearInterval(filming);
      camera.close();
    }
  }));
