import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  LAPTOP,
  onBench,
  onLoopback,
  PHONE,
  PHOTOGRAPH,
  press,
  see,
  shoot,
  tap,
  type,
  until,
  type Bench,
  type Vedette,
} from "./support";

const isOnNetwork = Object.values(networkInterfaces()).some((links) =>
  links?.some(({ internal, family }) => !internal && family === "IPv4"),
);
const NEEDS_NETWORK = { skip: !isOnNetwork && "This computer is on no network, so phones cannot be let in." };

/** A browser whose camera films the made-up table. */
function withFakeCamera(work: (bench: Bench) => Promise<void>): Promise<void> {
  copyFileSync(PHOTOGRAPH, "table.mjpeg");
  return onBench(work, [
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-video-capture=${resolve("table.mjpeg")}`,
  ]);
}

function startGuide(bench: Bench): Vedette {
  const folder = join(bench.folder, "games");
  if (!existsSync(folder)) {
    mkdirSync(folder);
    copyFileSync("game.json", join(folder, "ford.json"));
  }
  return bench.start("setup", folder, "--no-browser", "--http", "127.0.0.1:0");
}

async function openCameraStep(bench: Bench, vedette: Vedette): Promise<Page> {
  const host = await bench.open(await vedette.link(), LAPTOP);
  await tap(host.getByRole("button", { name: "Set up", exact: true }));
  await press(host, "Camera");
  return host;
}

/** Scans a camera's code, and goes past the browser's own warning as the page says. */
async function standPhone(bench: Bench, link: string): Promise<Page> {
  const phone = await bench.open(onLoopback(link), PHONE);
  for (const browser of ["Safari", "Firefox", "Chrome"]) {
    await press(phone, browser);
    await shoot(phone, `camera-warning-${browser}`);
  }
  await phone.getByRole("link", { name: "Go on" }).click();
  await phone.getByRole("button", { name: "Advanced" }).click();
  await phone.getByRole("link", { name: /^Proceed to/ }).click();
  return phone;
}

async function playersLink(host: Page): Promise<string> {
  const { codes } = (await (await fetch(new URL("/api/codes", host.url()))).json()) as {
    codes: { link: string }[];
  };
  return onLoopback(codes[0]?.link ?? "");
}

async function isListening(link: string): Promise<boolean> {
  return fetch(link).then(
    () => true,
    () => false,
  );
}

void test(
  "a phone is a camera from the guide on, and every phone is back after a restart",
  NEEDS_NETWORK,
  () =>
    withFakeCamera(async (bench) => {
      let vedette = startGuide(bench);
      const host = await openCameraStep(bench, vedette);
      await press(host, "A phone on a stand", "Let phones join");
      await host.locator("dialog .qr").waitFor();
      await shoot(host, "camera-code");
      const phone = await standPhone(
        bench,
        (await host.getByRole("link", { name: "Use this device" }).getAttribute("href")) ?? "",
      );
      await see(phone, "It sees the table:");
      await type(host, "Name", "north");
      await press(host, "Done");
      await see(phone, "Camera north");
      await see(host, /It sees \d+% of the table/);
      await press(host, "A phone on a stand", "Done");
      await see(host, "Together they see");
      await see(host, "44th Foot: 4 of 4");
      await shoot(host, "camera-guide");
      await shoot(phone, "camera-phone");

      const player = await bench.open(await playersLink(host), PHONE);
      await press(host, "Play", "Start the game", "More", "Cameras");
      await see(host, /It sees \d+% of the table/, "dialog");
      await shoot(host, "camera-during-play");
      await press(host, "Camera 1", "Drop it");
      await see(host, "Add another", "dialog");
      await see(player, "Next phase");

      await phone.reload();
      await see(phone, "It sees the table:");
      // A call takes the camera away.
      const track = (): Promise<string | undefined> =>
        phone.evaluate(
          () => (document.querySelector("video")?.srcObject as MediaStream).getVideoTracks()[0]?.id,
        );
      const before = await track();
      await phone.evaluate(() =>
        (document.querySelector("video")?.srcObject as MediaStream).getVideoTracks()[0]?.stop(),
      );
      await until("the camera to be opened again", async () => (await track()) !== before);
      await see(phone, "It sees the table:");

      await vedette.stop("SIGKILL");
      await see(phone, "Vedette does not answer");
      vedette = startGuide(bench);
      await host.goto(await vedette.link());
      await see(phone, "not using this camera just now");
      await press(host, "Carry on");
      await see(phone, "It sees the table:");
      await press(player, "Next phase");
      await press(host, "More", "Cameras");
      await see(host, "Camera north", "dialog");
      assert.equal(await host.locator("dialog .entry").count(), 1);
    }),
);

void test("a phone streams to `run`, and its late frames do not pass for fresh", () =>
  withFakeCamera(async (bench) => {
    const vedette = bench.start(
      "run",
      "live-phone:east",
      "--game",
      "game.json",
      "--headless",
      "--http",
      "127.0.0.1:0",
    );
    const host = await bench.open(await vedette.link(), LAPTOP);
    const phone = await standPhone(bench, await vedette.link("camera east[^\\n]*:"));
    await see(phone, "It sees the table:");
    await until("the stands", () => /Found the table, with \d\d stands/.test(vedette.said));
    await phone.route("**/api/stream?*after=*", (route) =>
      setTimeout(() => void route.continue().catch(() => undefined), 2600),
    );
    await see(phone, "The Wi-Fi is too slow");
    await see(host, "No picture is coming from the phone");
    await phone.unrouteAll({ behavior: "ignoreErrors" });
    await see(phone, "It sees the table:");
  }));

void test(
  "the guide finds the table in a phone's photograph, and lets phones back in only where it was asked",
  NEEDS_NETWORK,
  () =>
    onBench(async (bench) => {
      let vedette = startGuide(bench);
      const host = await openCameraStep(bench, vedette);
      await press(host, "Photograph the table with a phone", "Let phones join");
      await host.locator(".qr").waitFor();
      const link = await playersLink(host);
      const phone = await bench.open(link, PHONE);
      const photograph = (file: string): Promise<void> =>
        phone.locator("input[type=file]").setInputFiles(file);
      await photograph("game.json");
      await see(phone, "The photograph", "#toast");
      await photograph(PHOTOGRAPH);
      await see(phone, "Vedette has found the table.");
      await see(host, "44th Foot: 4 of 4");
      await shoot(host, "camera-photograph-guide");
      await shoot(phone, "camera-photograph-phone");
      await press(host, "Terrain");
      await see(host, "The near edge is at the bottom.");
      assert.equal((await fetch(new URL("/api/frames", link), { method: "POST", body: "" })).status, 403);

      const restart = async (): Promise<string> => {
        await vedette.stop();
        vedette = startGuide(bench);
        return vedette.link();
      };
      const own = await restart();
      await host.goto(own);
      await tap(host.getByRole("button", { name: "Set up", exact: true }));
      await press(host, "Camera");
      await see(phone, "No photograph has come yet.");

      const notes = join(bench.folder, "settings", "vedette", "phones");
      const note = join(notes, readdirSync(notes).find((name) => name.endsWith(".json")) ?? "");
      const atTheClub = readFileSync(note, "utf8");
      writeFileSync(note, atTheClub.replace(/"address":"[^"]*"/, '"address":"elsewhere"'));
      await restart();
      assert.equal(await isListening(link), false);
      writeFileSync(note, atTheClub);
      await fetch(new URL("/api/network?again=0", await restart()), { method: "POST", body: "{}" });
      assert.equal(await isListening(link), true);
      await restart();
      assert.equal(await isListening(link), false);
    }),
);
