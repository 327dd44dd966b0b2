// The game that is being set up. Each change is saved at once, or refused and taken back.

import { get, insist, NoAnswer, post, Refusal, type Query } from "../shared/api";
import type { CameraChoice } from "../shared/cameras";
import { h } from "../shared/dom";
import { askOver, closeSheet, redraw, tell } from "../shared/screen";
import { bullets, button, row } from "../shared/widgets";
import type { Measure } from "../shared/words";
import type { GameFile, Shape } from "./game_file";

/** What a rule set lets a unit be. */
export interface Words {
  name: string;
  types: {
    id: string;
    class: string;
    weapon: string;
    fixed_weapon: boolean;
    formation: string;
    figures: number;
    stats: Record<string, number>;
  }[];
  weapons: string[];
  formations: string[];
  qualities: string[];
  troops: string[];
  /** A unit may be of any type at all. */
  any_word: boolean;
  /** A roster gives one under any of its `keys`. */
  stats: { id: string; name: string; keys: string[]; length: boolean }[];
}

export interface UnitSummary {
  id: string;
  name: string;
  side: string;
  type: string;
  figures: number;
  hidden: boolean;
  markers: number[];
  /** It is kept in an army file that the game names, and not in the game file. */
  elsewhere: boolean;
}

/** One that the player owns. */
export interface Army {
  file: string;
  name: string;
  side: string;
  units: { id: string; name: string; stands: number }[];
  markers: number;
  unprinted: number;
  put_away: boolean;
}

export interface Recording {
  number: number;
  /** In seconds since 1970. */
  played: number;
}

/** A piece that a scan has found. */
export interface Proposal {
  number: number;
  shape: Shape;
  /** The place in the game's terrain of the piece whose new shape it is. */
  replaces: number | null;
}

export interface Ground {
  /** Why it may no longer hold, or empty. */
  doubt: string;
  highest_mm: number;
  unsure_share: number;
  has_picture: boolean;
  warnings: string[];
  proposals: Proposal[];
}

export interface Draft {
  /** What the report opens with, which may be the file's note. */
  briefing: string;
  colours: { side: string; colour: string }[];
  file: string;
  /** Changes with the file, so that an edit made elsewhere is never written over. */
  version: string;
  game: GameFile;
  /** With the units of its army files written in; null if it names none. */
  whole_game: object | null;
  ground: Ground | null;
  words: Words;
  units: UnitSummary[];
  warnings: string[];
  remarks: string[];
  /** Markers that have not been printed as they now are. */
  to_print: number[];
  /** The markers that are to take the place of printed ones. */
  swaps: { marker: number; text: string }[];
  armies: Army[];
  tables: NonNullable<GameFile["table"]>[];
  can_undo: boolean;
  can_redo: boolean;
  /** Where the change was made that has just been undone or done again. */
  step: string;
  cameras: CameraChoice[];
  /** The game cannot start until the printed ruler, or a length on the table, has been measured. */
  needs_scale: boolean;
  recordings: Recording[];
}

export interface Shelf {
  folder: string;
  games: {
    file: string;
    name: string;
    detail?: string;
    problem?: string;
    recordings: Recording[];
    is_ready?: boolean;
    put_away?: boolean;
  }[];
  /** Those with no game file, which have only their reports. */
  lone_recordings: { file: string; name: string; recordings: Recording[] }[];
  armies: Army[];
  /** With the player's table and tokens, and the last game's rules. */
  next_game?: GameFile;
  /** In the files of armies and of the kit. */
  mistakes: string[];
  rule_sets: { id: string; name: string; supplement: boolean; is_own: boolean; has_example: boolean }[];
  /** Why the last game stopped by itself, if it did. */
  problem: string;
}

export const guide = {
  shelf: undefined as Shelf | undefined,
  draft: undefined as Draft | undefined,
  step: "",
  /** What the player's tape is marked in. */
  measure: "inch" as Measure,
};

let queue: Promise<unknown> = Promise.resolve();

export function draft(): Draft {
  if (!guide.draft) throw new Error("No game is open; choose one.");
  return guide.draft;
}

export function sides(): string[] {
  return [...new Set(draft().units.map(({ side }) => side))];
}

export async function loadShelf(): Promise<void> {
  guide.shelf = await get<Shelf>("/api/setup");
}

/** Notes the game and the step, so that a reload comes back to them. */
export function goTo(step: string): void {
  guide.step = step;
  if (step === "") guide.draft = undefined;
  sessionStorage.setItem("guide", JSON.stringify({ file: guide.draft?.file, step }));
  scrollTo(0, 0);
}

function adopt(reply: Draft): void {
  guide.draft = reply;
  if (reply.remarks.length > 0) tell(reply.remarks);
}

function askToSwap(swaps: string[]): Promise<boolean> {
  return askOver("Change printed markers?", (agree) => [
    h("p", {}, "This cannot be done unless these stands or tokens get other markers:"),
    bullets(swaps),
    row(button("Cancel", closeSheet), button("Go ahead", agree, "main")),
  ]);
}

/** Asks first if the change would give a printed marker another id. */
async function send(path: string, body: Blob | string, query: Query): Promise<void> {
  const reply = await post<Draft>(path, body, query).catch(async (error: unknown) => {
    const swaps = error instanceof Refusal ? (error.reply as { swaps?: string[] }).swaps : undefined;
    if (!swaps) throw error;
    if (!(await askToSwap(swaps))) throw new Error("Nothing has been changed.");
    return post<Draft>(path, body, { ...query, agreed: 1 });
  });
  adopt(reply);
}

/** Opens a game file, or makes one of `made`. */
export async function openGame(file: string, made?: GameFile): Promise<void> {
  if (made) await send("/api/setup/game", JSON.stringify(made), {});
  else adopt(await get<Draft>("/api/setup/game", { file }));
}

export async function openDemo(): Promise<void> {
  adopt(await insist(() => post<Draft>("/api/setup/demo", {})));
}

/** Does `work` once the changes before it are saved. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

async function sendChange(path: string, body: Blob | string, query: Query = {}): Promise<void> {
  const { file, version } = draft();
  try {
    await send(path, body, { file, version, step: guide.step, ...query });
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    // If only the reply was lost, the next change would be refused as made to an older file.
    await openGame(file);
    if (draft().version === version) throw error;
  }
}

/** Asks for a change to the open game, once those before it are saved. */
export function change(path: string, body: Blob | string = "{}", query: Query = {}): Promise<void> {
  return inTurn(() => sendChange(path, body, query));
}

export function edit(work: (game: GameFile) => void): Promise<void> {
  return inTurn(async () => {
    const saved = draft();
    const game = JSON.parse(JSON.stringify(saved.game)) as GameFile;
    work(game);
    guide.draft = { ...saved, game };
    redraw();
    try {
      await sendChange("/api/setup/game", JSON.stringify(game));
    } catch (error) {
      guide.draft = saved;
      throw error;
    }
  });
}

/** Shows the step where the change was made. */
export async function undo(way: "undo" | "redo"): Promise<void> {
  await change(`/api/setup/${way}`);
  const { step } = draft();
  if (step !== "" && step !== guide.step) goTo(step);
  tell([`A change under ${guide.step} has been ${way === "undo" ? "undone" : "made again"}.`]);
}

export function chooseCameras(cameras: CameraChoice[]): Promise<void> {
  return change("/api/setup/camera", JSON.stringify(cameras));
}

export function chooseFootage(file: File): Promise<void> {
  return change("/api/setup/footage", file, { name: file.name });
}
