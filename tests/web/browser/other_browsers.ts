// The pages' main paths in Firefox and in WebKit, which Playwright cannot drive as Debian builds them.
// .ci/browsers runs it.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder, By, error, type WebDriver, type WebElement } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote";
import { BadLink } from "./bad_link";
import { logged, until, Vedette } from "./support";

interface Engine {
  driver: string;
  capabilities: (downloads: string) => object;
}

const ENGINES: Record<string, Engine> = {
  Firefox: {
    driver: "geckodriver",
    capabilities: (downloads) => ({
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: "/usr/bin/firefox-esr",
        prefs: {
          "browser.download.folderList": 2,
          "browser.download.dir": downloads,
          "browser.download.alwaysOpenPanel": false,
        },
      },
    }),
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: () => ({ browserName: "MiniBrowser" }) },
};

/** Within the sheet, if one is open. */
const FRONT = "(//dialog[@open] | //body[not(dialog[@open])])";

class Player {
  constructor(
    readonly driver: WebDriver,
    private readonly name: string,
  ) {}

  async visit(link: string): Promise<void> {
    await this.driver.get(link);
    await this.driver.executeScript(`window.faults = [];
      for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) => faults.push(String(event.message ?? event.reason ?? event.blockedURI)));`);
  }

  async has(selector: string): Promise<boolean> {
    return (await this.driver.findElements(By.css(selector))).length > 0;
  }

  textOf(selector: string): Promise<string> {
    return this.driver.executeScript(
      "return document.querySelector(arguments[0])?.innerText ?? ''",
      selector,
    );
  }

  see(words: RegExp, within = "body"): Promise<void> {
    return until(`${String(words)} in ${within}`, async () => words.test(await this.textOf(within)));
  }

  /** Presses buttons in turn, by the start of their words. */
  async press(...labels: string[]): Promise<void> {
    for (const label of labels) {
      const named = `.//text()[starts-with(., "${label}")] or @aria-label="${label}"`;
      await this.act(`${FRONT}//button[not(@disabled)][${named}]`, (button) => button.click());
    }
  }

  type(text: string): Promise<void> {
    return this.act(`${FRONT}//textarea`, (field) => field.sendKeys(text));
  }

  /** Also checks that no script has failed, and that nothing is wider than the screen. */
  async shoot(name: string): Promise<void> {
    assert.deepEqual(await this.driver.executeScript("return faults"), []);
    const spill = "return document.documentElement.scrollWidth - document.documentElement.clientWidth";
    assert.equal(await this.driver.executeScript(spill), 0, name);
    const folder = process.env.VEDETTE_SCREENSHOTS;
    if (folder === undefined) return;
    await sleep(900);
    writeFileSync(join(folder, `${this.name}-${name}.png`), await this.driver.takeScreenshot(), "base64");
  }

  private act(path: string, action: (element: WebElement) => Promise<void>): Promise<void> {
    return until(path, async () => {
      if (await this.has("[data-just-sent], [aria-busy]")) return false;
      const [element] = await this.driver.findElements(By.xpath(path));
      try {
        if (element) await action(element);
        return element !== undefined;
      } catch (failure) {
        if (failure instanceof error.ElementClickInterceptedError && (await this.has("#toast button")))
          await this.driver.findElement(By.css("#toast button")).click();
        else if (!(failure instanceof error.StaleElementReferenceError)) throw failure;
        return false;
      }
    });
  }
}

async function setUp(player: Player): Promise<void> {
  await player.press("Try a made-up table");
  await player.see(/It has found the table/);
  await player.shoot("guide-camera");
  await player.press("Armies");
  await player.see(/44th Foot/);
  await player.shoot("guide-armies");
  await player.press("Play", "Start the game");
  await player.see(/Turn 1/, "h1");
}

async function fire(player: Player, direct: string): Promise<void> {
  await player.press("Grenadiers");
  await until("the unit's picture", () => player.has('canvas[data-shown*="unit=grenadiers"]'));
  await player.see(/\d+\.\d″/, ".unit .entry");
  await player.shoot("unit");
  await player.press("Béarn", "Fire");
  await player.see(/hits expected/, "dialog");
  await player.shoot("fire");
  await player.press("2");
  await player.see(/Grenadiers fired at Béarn.*2 hits/, "#toast");
  await player.shoot("fired");
  assert.equal((await logged(direct, "volley")).filter((text) => text.startsWith("Grenadiers")).length, 1);
  await player.driver.navigate().back();
  await until("the list", () => player.has(".army"));
}

async function keepTheLog(player: Player, direct: string): Promise<void> {
  await player.press("Log", "Note");
  await player.type("Tea is served.");
  await player.driver.navigate().back();
  await player.see(/is not saved/, "dialog");
  await player.press("Add the note");
  await player.see(/Tea is served/, ".log");
  assert.equal((await logged(direct, "note")).length, 1);
  await player.press("Undo");
  await player.see(/Tea is served/, ".log s");
  await player.press("More", "End the turn");
  // The made-up table plays on meanwhile, so a slow run may have fighting to confirm.
  const ending = /End it anyway|Confirm and end the turn/;
  await player.see(ending, "dialog");
  const label = ending.exec(await player.textOf("body"))?.[0] ?? "";
  await player.press(label);
  // A stand that was in the made-up hand may have been put down since.
  await player.see(/Turn 2|have changed: look again/);
  if (await player.has("dialog[open] [role=alert]")) await player.press(label);
  await player.see(/Turn 2/, "h1");
  await player.press("Log");
  await player.see(/Turn 2/, ".log");
  assert.equal((await logged(direct, "turn")).length, 1);
  await player.shoot("log");
}

async function fetchTheReport(player: Player, downloads: string): Promise<void> {
  await player.press("Report", "The battle report");
  const isWhole = (name: string): boolean =>
    name.endsWith(".html") && /Grenadiers[^]*<\/html>/.test(readFileSync(join(downloads, name), "utf8"));
  await until("the report", () => readdirSync(downloads).some(isWhole));
}

async function play(player: Player, link: string, direct: string, downloads: string): Promise<void> {
  await player.visit(link);
  await setUp(player);
  await player.driver.manage().window().setRect({ width: 450, height: 800 });
  await fire(player, direct);
  await keepTheLog(player, direct);
  await fetchTheReport(player, downloads);
  await player.driver.manage().window().setRect({ width: 1280, height: 800 });
  await player.visit(`${link}tv`);
  await player.see(/Turn 2[^]*Béarn/, "aside");
  await until(
    "the picture",
    async () => (await player.has("canvas[data-shown]")) && !(await player.has(".stale")),
  );
  await player.shoot("tv");
}

async function tryIn(name: string, engine: Engine, isLinkBad: boolean): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "vedette-pages-"));
  const vedette = new Vedette(folder, [
    "setup",
    join(folder, "games"),
    "--no-browser",
    "--http",
    "127.0.0.1:0",
  ]);
  // WebKit puts what it downloads in the home folder.
  const service = new DriverService.Builder(engine.driver)
    .setEnvironment({ ...process.env, HOME: folder })
    .setLoopback(true)
    .build();
  let link: BadLink | undefined;
  let player: Player | undefined;
  try {
    const direct = await vedette.link();
    link = isLinkBad ? new BadLink(direct, 1) : undefined;
    link?.planned.set("POST /api/setup/start", ["request", "reply"]);
    const builder = new Builder().usingServer(await service.start());
    player = new Player(await builder.withCapabilities(engine.capabilities(folder)).build(), name);
    await play(player, (await link?.start()) ?? direct, direct, folder);
  } catch (failure) {
    console.error(await player?.textOf("body"), vedette.said);
    throw failure;
  } finally {
    await player?.driver.quit();
    await service.kill();
    link?.close();
    await vedette.stop("SIGKILL");
    rmSync(folder, { recursive: true });
  }
}

for (const [name, engine] of Object.entries(ENGINES)) {
  void test(`${name} plays a game`, () => tryIn(name, engine, false));
  void test(`${name} plays a game over a slow and lossy link`, () => tryIn(name, engine, true));
}
