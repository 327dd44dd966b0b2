// The game that is being set up. Each change is saved at once, or refused and taken back.

import { get, post, type Query } from "../shared/api";
import { redraw, tell } from "../shared/screen";
import type { Measure } from "../shared/words";
import { dropLooseEnds, fileText, withPlainKeys, type GameFile } from "./game_file";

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
  /** A roster gives one under its `id` or its `key`. */
  stats: { id: string; name: string; key: string; length: boolean }[];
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

export interface Draft {
  file: string;
  /** Changes with the file, so that an edit made elsewhere is never written over. */
  version: string;
  game: GameFile;
  /** With the units of its army files written in; null if it names none. */
  whole_game: object | null;
  words: Words;
  units: UnitSummary[];
  warnings: string[];
  remarks: string[];
  /** Markers that the last change made new. */
  to_print: number[];
  /** Its source is empty until one is chosen. */
  camera: { source: string; height_mm?: number };
  /** The game cannot start until the printed ruler, or a length on the table, has been measured. */
  needs_scale: boolean;
  recorded: boolean;
}

export interface Shelf {
  folder: string;
  games: {
    file: string;
    name: string;
    detail?: string;
    problem?: string;
    recorded: boolean;
    is_ready?: boolean;
  }[];
  rule_sets: { id: string; name: string; supplement: boolean; is_own: boolean; has_example: boolean }[];
  cameras: { source: string; name: string }[];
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

/** The markers that have been given out since the game was opened, and not yet printed. */
export const unprinted = new Set<number>();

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
  guide.draft = { ...reply, game: withPlainKeys(reply.game) as GameFile };
  for (const marker of reply.to_print) unprinted.add(marker);
  if (reply.remarks.length > 0) tell(reply.remarks);
}

/** Opens a game file, or makes one of `made`. */
export async function openGame(file: string, made?: GameFile): Promise<void> {
  unprinted.clear();
  adopt(
    await (made ? post<Draft>("/api/setup/game", fileText(made)) : get<Draft>("/api/setup/game", { file })),
  );
}

export async function openDemo(): Promise<void> {
  adopt(await post<Draft>("/api/setup/demo", {}));
}

/** Does `work` once the changes before it are saved. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

async function send(path: string, body: Blob | string, query: Query = {}): Promise<void> {
  const { file, version } = draft();
  adopt(await post<Draft>(path, body, { file, version, ...query }));
}

export function edit(change: (game: GameFile) => void): Promise<void> {
  return inTurn(async () => {
    const saved = draft();
    const game = JSON.parse(JSON.stringify(saved.game)) as GameFile;
    change(game);
    dropLooseEnds(game, [...(game.units ?? []), ...saved.units.filter(({ elsewhere }) => elsewhere)]);
    guide.draft = { ...saved, game };
    redraw();
    try {
      await send("/api/setup/game", `${fileText(game)}\n`);
    } catch (error) {
      guide.draft = saved;
      throw error;
    }
  });
}

export function chooseCamera(camera: Partial<Draft["camera"]>): Promise<void> {
  return inTurn(() => send("/api/setup/camera", JSON.stringify({ ...draft().camera, ...camera })));
}

export function chooseFootage(file: File): Promise<void> {
  return inTurn(() => send("/api/setup/footage", file, { name: file.name }));
}

export function importArmy(file: File, side: string): Promise<void> {
  return inTurn(() => send("/api/setup/army", file, { side, name: file.name }));
}
