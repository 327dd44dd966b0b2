// Starts the built program and a browser. With VEDETTE_SCREENSHOTS set to a folder, `shoot` keeps pictures there.

import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from "playwright-core";

export const PHONE = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
/** What made_up_table wrote. */
export const PHOTOGRAPH = resolve("table.jpg");
/** A name that would run, or show, as markup if it were ever taken for any. */
export const MARKUP = `<img src=x onerror="alert(1)"><b>&amp;`;

const PATIENCE_MS = 1000 * Number(process.env.VEDETTE_PATIENCE_S ?? 120);

export interface GameFile {
  name: string;
  table: {
    markers: { id: number; x_mm?: number }[];
    width_mm?: number;
    depth_mm?: number;
    ruler_mm?: number;
    known_length?: { length_mm: number };
  };
  terrain: { name: string; kind: string; outline_mm?: number[][] }[];
  units: {
    id: string;
    name: string;
    hidden?: boolean;
    stands: { marker?: number | "none"; width_mm?: number }[];
  }[];
}

export function readGame(path: string): GameFile {
  return JSON.parse(readFileSync(path, "utf8")) as GameFile;
}

export async function until(what: string, holds: () => Promise<boolean> | boolean): Promise<void> {
  const end = Date.now() + PATIENCE_MS;
  while (Date.now() < end) {
    if (await holds()) return;
    await sleep(50);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

// A game asks the desktop to stay awake, and no test may reach the real one.
process.env.DBUS_SESSION_BUS_ADDRESS = process.env.DBUS_SYSTEM_BUS_ADDRESS = "unix:path=/dev/null/none";

export class Vedette {
  said = "";
  private readonly process: ChildProcess;

  constructor(folder: string, words: string[]) {
    const env = { ...process.env, XDG_CONFIG_HOME: join(folder, "settings") };
    this.process = spawn(process.env.VEDETTE ?? "vedette", [...words, "--publish", "tcp://127.0.0.1:*"], {
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.process.stderr?.on("data", (text: Buffer) => (this.said += text.toString()));
  }

  /** The link that it printed after these words, by way of loopback whatever address it gave. */
  async link(after = "The page is at"): Promise<string> {
    const printed = new RegExp(`${after} (http://\\S+)\n`);
    await until(`the link after "${after}"`, () => {
      assert.equal(this.process.exitCode, null, this.said);
      return printed.test(this.said);
    });
    return onLoopback(printed.exec(this.said)?.[1] ?? "");
  }

  /** Returns its exit status. */
  async stop(signal: NodeJS.Signals = "SIGINT"): Promise<number | null> {
    if (this.process.exitCode === null && this.process.signalCode === null) {
      this.process.kill(signal);
      await once(this.process, "exit");
    }
    return this.process.exitCode;
  }
}

export function onLoopback(link: string): string {
  return Object.assign(new URL(link), { hostname: "127.0.0.1" }).href;
}

/** All that one test starts. */
export class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), "vedette-pages-"));
  readonly faults: string[] = [];
  private readonly programs: Vedette[] = [];

  constructor(readonly browser: Browser) {}

  start(...words: string[]): Vedette {
    const program = new Vedette(this.folder, words);
    this.programs.push(program);
    return program;
  }

  /** Plays the demo's last position, as changed. */
  run(
    address: string,
    change: (game: GameFile) => void = () => undefined,
    source = PHOTOGRAPH,
    from = "game.json",
  ): Vedette {
    const game = readGame(from);
    change(game);
    const [file, recording] = [join(this.folder, "game.json"), join(this.folder, "game.vedette")];
    writeFileSync(file, JSON.stringify(game));
    return this.start(
      "run",
      source,
      "--game",
      file,
      "--record",
      recording,
      "--hold",
      "--headless",
      "--http",
      address,
    );
  }

  async open(link: string, screen: BrowserContextOptions): Promise<Page> {
    const page = await this.browser.newPage(screen);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on("dialog", (dialog) => this.faults.push(`A script ran: ${dialog.message()}`));
    page.on(
      "console",
      (line) => line.text().includes("Content Security Policy") && this.faults.push(line.text()),
    );
    await page.goto(link);
    return page;
  }

  /** The cause comes first, since a log that is cut short keeps its beginning. */
  async explain(failure: unknown): Promise<void> {
    console.error(failure, this.faults);
    const pages = this.browser.contexts().flatMap((context) => context.pages());
    for (const page of pages) console.error(`${page.url()} shows:\n${await page.innerText("body")}`);
    console.error(this.programs.map(({ said }) => said).join("\n"));
  }

  async clear(): Promise<void> {
    await this.browser.close();
    for (const program of this.programs) await program.stop("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }
}

/** `flags` are for Chromium. */
export async function onBench(work: (bench: Bench) => Promise<void>, flags: string[] = []): Promise<void> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH; run `scripts/setup tests`.");
  const bench = new Bench(
    await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] }),
  );
  try {
    await work(bench);
    assert.deepEqual(bench.faults, []);
  } catch (failure) {
    await bench.explain(failure);
    throw failure;
  } finally {
    await bench.clear();
  }
}

/** Within the sheet, if one is open. */
async function front(page: Page): Promise<Locator> {
  return page.locator((await page.locator("dialog[open]").count()) > 0 ? "dialog" : "body");
}

/** Waits until the last tap has had its answer, and another would not be taken for the second of a double tap. */
export async function settled(page: Page): Promise<void> {
  await page.locator("[data-just-sent], [aria-busy]").first().waitFor({ state: "detached" });
}

export async function tap(target: Locator, position?: { x: number; y: number }): Promise<void> {
  await settled(target.page());
  // A message stays until the next tap, so a player puts away one that is in the way.
  await target.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const message = document.querySelector<HTMLElement>("#toast > div");
    if (!message || element.closest("dialog, #toast")) return;
    const [over, under] = [message.getBoundingClientRect(), element.getBoundingClientRect()];
    if (over.bottom > under.top && over.top < under.bottom) message.click();
  });
  await target.click({ position });
}

/** The first that starts with these words, within the sheet if one is open. */
export function buttonOf(page: Page, label: string): Locator {
  const name = new RegExp(`^${label.replace(/[^\w ]/g, "\\$&")}(?!\\w)`);
  return page.locator("dialog[open], body:not(:has(dialog[open]))").getByRole("button", { name }).first();
}

/** Presses buttons in turn, by the start of their words. */
export async function press(page: Page, ...labels: string[]): Promise<void> {
  for (const label of labels) await tap(buttonOf(page, label));
}

export async function type(page: Page, label: string, text: string): Promise<void> {
  const field = (await front(page)).getByLabel(label, { exact: true });
  await field.fill(text);
  await field.blur();
}

export async function see(page: Page, words: string | RegExp, within = "body"): Promise<void> {
  await page.locator(within).getByText(words).first().waitFor();
}

export async function vanishes(page: Page, words: string): Promise<void> {
  await page.getByText(words).first().waitFor({ state: "detached" });
}

export async function sheetCloses(page: Page): Promise<void> {
  await page.locator("dialog[open]").waitFor({ state: "detached" });
}

/** Where a point of the demo's table, in millimetres, is on its picture. */
export async function placeOn(page: Page, x: number, y: number): Promise<{ x: number; y: number }> {
  const box = await page.locator(".cloth").boundingBox();
  assert.ok(box);
  return { x: (box.width * x) / 1828.8, y: box.height * (1 - y / 1219.2) };
}

export async function tapTable(page: Page, x: number, y: number): Promise<void> {
  await tap(page.locator(".cloth"), await placeOn(page, x, y));
}

export async function downloaded(page: Page, label: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return readFileSync(await download.path());
}

export async function photograph(page: Page, file: string): Promise<void> {
  await settled(page);
  await page.locator("input[capture]").setInputFiles(file);
}

/** Chooses a file in the sheet that is open. */
export async function chooseList(page: Page, name: string, text: string): Promise<void> {
  await settled(page);
  await page
    .locator("dialog input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Also checks that nothing is wider than the screen. */
export async function shoot(page: Page, name: string): Promise<void> {
  const spill = await page.evaluate(() =>
    Math.max(
      ...[document.documentElement, ...document.querySelectorAll("dialog, .panel")].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    ),
  );
  assert.ok(spill <= 0, `"${name}" is ${spill} pixels too wide.`);
  const folder = process.env.VEDETTE_SCREENSHOTS;
  if (folder === undefined) return;
  await sleep(900);
  await page.screenshot({ path: join(folder, `${name}.png`), scale: "css" });
}

/** The sentences of the events of one kind that have not been taken back. */
export async function logged(link: string, kind: string): Promise<string[]> {
  const { events } = (await (await fetch(new URL("/api/events", link))).json()) as {
    events: { event: string; text: string; undone: boolean }[];
  };
  return events.filter(({ event, undone }) => event === kind && !undone).map(({ text }) => text);
}

export async function command(link: string, members: object): Promise<void> {
  const body = JSON.stringify({ id: `test-${Math.random()}`, ...members });
  const reply = await fetch(`${link}api/commands`, { method: "POST", body });
  assert.equal(reply.status, 200, await reply.text());
}
