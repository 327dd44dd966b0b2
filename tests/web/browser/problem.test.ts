import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { buttonOf, downloaded, LAPTOP, onBench, PHONE, press, see, shoot, type, until } from "./support";

interface Codes {
  codes: { kind: string; link: string }[];
}

/** The page is told that phones may join, though the server stays on loopback, where none can. */
async function pretendToBeOnWifi(page: Page): Promise<void> {
  await page.route(/\/api\/codes/, async (route) => {
    const codes = (await (await route.fetch()).json()) as Codes;
    await route.fulfill({ json: { ...codes, on_network: true } });
  });
}

void test("a problem is reported from the guide and the game, a blocked phone is helped, and Vedette quits", () =>
  onBench(async (bench) => {
    const vedette = bench.start(
      "setup",
      join(bench.folder, "games"),
      "--no-browser",
      "--http",
      "127.0.0.1:0",
    );
    const link = await vedette.link();
    const laptop = await bench.open(link, LAPTOP);
    await buttonOf(laptop, "Quit Vedette").waitFor();
    await shoot(laptop, "problem-welcome");
    await press(laptop, "Try a made-up table");
    await see(laptop, /found the table/i);
    await shoot(laptop, "problem-guide");

    await press(laptop, "Report a problem");
    await type(laptop, "What went wrong?", "The guns jump.");
    await see(laptop, "both sides’ secrets");
    await laptop.locator("dialog img").first().waitFor();
    await shoot(laptop, "problem-sheet");
    await laptop.getByLabel("Include these pictures").click();
    const zip = await downloaded(laptop, "Save the file");
    assert.ok(zip.includes("game.json") && !zip.includes(".png"));
    await see(laptop, "Nothing has been sent");

    await pretendToBeOnWifi(laptop);
    await press(laptop, "Phones");
    await laptop.locator(".qr").waitFor();
    assert.equal(await laptop.getByText("No phone has reached").count(), 0);
    await laptop.clock.setSystemTime(Date.now() + 31_000);
    await see(laptop, /firewall/);
    await shoot(laptop, "problem-firewall");
    await press(laptop, "Close", "Play", "Start the game");
    await buttonOf(laptop, "More").waitFor();

    const { codes } = (await (await fetch(`${link}api/codes`)).json()) as Codes;
    const umpire = await bench.open(codes.find(({ kind }) => kind === "umpire")?.link ?? "", PHONE);
    await until("the table", () => vedette.said.includes("Found the table"));
    await press(umpire, "More", "Report a problem");
    await umpire.locator("dialog img").first().waitFor();
    await shoot(umpire, "problem-phone");
    assert.equal(await umpire.getByRole("button", { name: "Quit", includeHidden: true }).count(), 0);
    await umpire.route(/\/api\/problem\/file/, (route) =>
      route.fulfill({ status: 400, json: { error: "Ambush!" } }),
    );
    await press(umpire, "Save the file");
    const log = (): string => readFileSync(join(bench.folder, "settings/vedette/vedette.log"), "utf8");
    await until("the page's error in the log", () => log().includes("page showed an error"));

    await shoot(laptop, "problem-game");
    await press(laptop, "Quit");
    await see(laptop, "Quit Vedette?");
    await press(laptop, "Quit");
    await see(laptop, "Vedette has stopped.");
    await see(laptop, "Your games are kept.");
    await shoot(laptop, "problem-stopped");
    assert.equal(await vedette.stop(), 0);
  }));
