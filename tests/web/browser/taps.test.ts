import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { buttonOf, onBench, PHONE, press, see, settled, sheetCloses, shoot, until } from "./support";

/** The way from a page to the game, which notes each command and can keep it waiting. */
class SlowRoute {
  private readonly commands: string[] = [];
  private held = Promise.resolve();
  release = (): void => undefined;

  async lay(page: Page): Promise<this> {
    await page.route("**/api/commands*", async (route) => {
      this.commands.push((route.request().postDataJSON() as { command: string }).command);
      await this.held;
      await route.continue();
    });
    return this;
  }

  hold(): void {
    this.held = new Promise((resolve) => (this.release = resolve));
  }

  /** Those since the last call. */
  take(): string[] {
    return this.commands.splice(0);
  }
}

/** Touches the middle of `target`. The function touches that spot again, as if so long after, however slow the machine. */
async function touch(target: Locator): Promise<(afterS: number) => Promise<void>> {
  await settled(target.page());
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  assert.ok(box);
  const screen = await target.page().context().newCDPSession(target.page());
  const startS = Date.now() / 1000;
  const again = async (afterS: number): Promise<void> => {
    const timestamp = startS + afterS;
    const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await target.page().evaluate(() => new Promise(requestAnimationFrame));
  };
  await again(0);
  return again;
}

function isStriped(button: Locator): Promise<boolean> {
  return button.evaluate((element) => getComputedStyle(element).backgroundImage !== "none");
}

async function waitsVisibly(phone: Page, route: SlowRoute): Promise<void> {
  route.hold();
  const next = buttonOf(phone, "Next phase");
  const again = await touch(next);
  assert.equal(await next.getAttribute("aria-busy"), "true");
  await until("the stripes", () => isStriped(next));
  await shoot(phone, "phone-waiting");
  await again(0.7);
  route.release();
  await settled(phone);
  await see(phone, "Movement", ".phase");
  assert.equal(await isStriped(next), false);
  assert.deepEqual(route.take(), ["next_phase"]);

  await phone.route(
    "**/api/commands*",
    (refused) => refused.fulfill({ status: 400, json: { error: "Not now." } }),
    { times: 1 },
  );
  await press(phone, "Undo");
  await see(phone, "Not now.", "#toast");
  await press(phone, "Undo");
  await settled(phone);
  assert.deepEqual(route.take(), ["undo"]);
}

async function countsOnce(phone: Page, route: SlowRoute): Promise<void> {
  const answered = (): Promise<void> => phone.locator("[aria-busy]").waitFor({ state: "detached" });
  let again = await touch(buttonOf(phone, "Next phase"));
  await answered();
  await again(0.5);
  await answered();
  assert.deepEqual(route.take(), ["next_phase"]);
  await again(0.7);
  await settled(phone);
  assert.deepEqual(route.take(), ["next_phase"]);

  // The sheet opens under the finger, and a tap on its backdrop would close it.
  again = await touch(buttonOf(phone, "Phones"));
  await see(phone, "Phones and seats", "dialog");
  await again(0.3);
  assert.equal(await phone.locator("dialog[open]").count(), 1);

  await press(phone, "Close", "More");
  again = await touch(phone.getByLabel("Terrain outlines"));
  await answered();
  await again(0.3);
  await settled(phone);
  assert.deepEqual(route.take(), ["show_terrain"]);

  // "Next phase" lies under this button.
  await press(phone, "Log", "Note");
  await phone.getByLabel("What happened?").fill("Tea.");
  again = await touch(buttonOf(phone, "Add the note"));
  await sheetCloses(phone);
  await again(0.3);
  await settled(phone);
  assert.deepEqual(route.take(), ["note"]);
}

async function takesEveryTap(phone: Page, route: SlowRoute): Promise<void> {
  const thrice = async (target: Locator): Promise<void> => {
    const again = await touch(target);
    for (const afterS of [0.1, 0.2]) await again(afterS);
  };
  await press(phone, "Units", "44th Foot", "Béarn", "Enter each die");
  await thrice(buttonOf(phone, "6"));
  assert.deepEqual(await phone.locator(".die:not(.empty)").allInnerTexts(), ["6", "6", "6"]);
  await press(phone, "Enter hits", "Melee");
  await thrice(buttonOf(phone, "More: Hits by Béarn"));
  assert.equal(await phone.locator("output").last().innerText(), "3");

  await press(phone, "Close", "Other", "Change its state");
  const marks = phone.locator(".stepper", { hasText: "Has lost its order" });
  route.hold();
  await thrice(marks.getByText("+"));
  assert.equal(await marks.locator("output").innerText(), "3");
  await shoot(phone, "phone-stepper-waiting");
  route.release();
  await press(phone, "Close");
  await see(phone, "Disordered 3", ".unit");
}

void test("a tap shows that it is waiting, and a double tap counts once unless each tap is meant", () =>
  onBench(async (bench) => {
    const phone = await bench.open(await bench.run("127.0.0.1:0").link(), PHONE);
    const route = await new SlowRoute().lay(phone);
    await phone.locator("canvas[data-shown]").waitFor();
    await waitsVisibly(phone, route);
    await countsOnce(phone, route);
    await takesEveryTap(phone, route);
  }));

void test("news from the game leaves a pressed button, and a field that is being typed in, as they are", () =>
  onBench(async (bench) => {
    const link = await bench.run("127.0.0.1:0").link();
    const phone = await bench.open(link, PHONE);
    const send = (id: string, members: object): Promise<Response> =>
      fetch(`${link}api/commands`, { method: "POST", body: JSON.stringify({ id, ...members }) });

    await phone.locator("canvas[data-shown]").waitFor();
    const next = await buttonOf(phone, "Next phase").elementHandle();
    await next?.hover();
    await phone.mouse.down();
    await send("a", { command: "stage", stage: "paused" });
    await see(phone, "Paused: moves do not count.");
    await phone.mouse.up();
    await see(phone, "Movement", ".phase");
    assert.ok(await next?.evaluate((button) => button.isConnected));

    await press(phone, "Log", "Note");
    await phone.keyboard.type("Te");
    await phone.keyboard.press("ArrowLeft");
    await send("b", { command: "next_turn" });
    await see(phone, "Turn 2", "h1");
    await phone.keyboard.type("h");
    assert.equal(await phone.getByLabel("What happened?").inputValue(), "The");
  }));
