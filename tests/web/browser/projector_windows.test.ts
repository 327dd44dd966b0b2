import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { onBench, PHONE, press, see, shoot, tap, until } from "./support";

const BEAM = { viewport: { width: 640, height: 360 }, screen: { width: 640, height: 360 } };

/** What a projector's window shows once it is out of the way of any lining up. */
async function pictureOf(beam: Page): Promise<string> {
  const canvas = beam.locator('canvas[data-shown*="doing=nothing"]');
  await canvas.waitFor();
  const address = new URL((await canvas.getAttribute("data-shown")) ?? "", beam.url());
  return Buffer.from(await (await fetch(address)).arrayBuffer()).toString("base64");
}

void test("each window has its own aim and keeps it, and the grid goes with the sheet", () =>
  onBench(async (bench) => {
    const vedette = bench.run("127.0.0.1:0");
    const link = await vedette.link();
    await until("the table's last position", () => vedette.said.includes("The source has ended"));
    const left = await bench.open(`${link}projector`, BEAM);
    const unaimed = await pictureOf(left);
    const right = await bench.open(`${link}projector`, BEAM);
    assert.equal(await pictureOf(right), unaimed);

    const openGrid = async (phone: Page): Promise<void> => {
      await press(phone, "More", "Projector");
      await tap(phone.getByLabel("Projector 2").getByRole("button", { name: "Line up by hand" }));
      await right.locator(".corner-pad").waitFor();
    };
    const phone = await bench.open(link, PHONE);
    await openGrid(phone);
    assert.equal(await left.locator(".corner-pad").count(), 0);
    await press(phone, "Turn it", "Done");
    await see(phone, "lined up by hand", '[aria-label="Projector 2"]');
    await see(phone, "not been lined up", '[aria-label="Projector 1"]');
    await shoot(phone, "phone-two-projectors");
    await press(phone, "Close");
    const aimed = await pictureOf(right);
    assert.notEqual(aimed, unaimed);

    for (const beam of [right, left]) await beam.reload();
    assert.equal(await pictureOf(right), aimed);
    assert.equal(await pictureOf(left), unaimed);

    const leavings: Record<string, (page: Page) => Promise<unknown>> = {
      "the cross": (page) => press(page, "Close"),
      Back: (page) => page.goBack(),
      "a lost phone": (page) => page.context().setOffline(true),
      "a closed tab": (page) => page.close(),
    };
    for (const [how, leave] of Object.entries(leavings)) {
      const page = await bench.open(link, PHONE);
      await openGrid(page);
      await leave(page);
      await until(
        `the grid to go after ${how}`,
        async () => (await right.locator(".corner-pad").count()) === 0,
      );
      assert.equal(await pictureOf(right), aimed);
      await page.close();
    }
  }));
