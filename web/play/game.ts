// The game as this page knows it, and the sending of commands to it.

import { get, insist, newId, NoAnswer, post, Refusal } from "../shared/api";
import { Follower } from "../shared/follow";
import type { Point } from "../shared/geometry";
import { sheetCloser, tell, trackVersion, versionAnswered } from "../shared/screen";
import type { SiteState } from "../shared/site";
import { lengthText } from "../shared/words";
import type { GameEvent, GameState, Pair, RollRules, Unit } from "./state";

export const follower = new Follower<GameState | (SiteState & { mode: "guide" })>("/api/state");

/** What this page, and no other, is busy with. */
export const busy = {
  unit: undefined as string | undefined,
  /** The next tap on the table is for this, and not for choosing a unit. */
  picking: undefined as { prompt: string; take: (at: Point) => unknown; cancel?: () => unknown } | undefined,
};

interface Reply {
  id: string;
  /** It had been applied already, and the reply that told what came of it was lost. */
  repeated: boolean;
  events?: GameEvent[];
  /** What was done, if that made no event. */
  text?: string;
}

let latest: GameState | undefined;
/** The ids of commands that may or may not have arrived, by all else that they say. */
const unanswered = new Map<string, string>();

trackVersion(() => (follower.state?.mode === "game" ? follower.state.version : ""));

/** For sheets, which outlast the state that they were opened in. */
export function game(): GameState {
  if (follower.state?.mode === "game") latest = follower.state;
  if (!latest) throw new Error("No game is running; start one.");
  return latest;
}

export function units(): Unit[] {
  const { play, roster } = game();
  return play.units.flatMap((unit) =>
    roster.filter(({ id }) => id === unit.id).map((entry) => ({ ...unit, ...entry })),
  );
}

export function unitOf(id: string | undefined): Unit | undefined {
  return units().find((unit) => unit.id === id);
}

export function nameOf(id: string): string {
  return unitOf(id)?.name ?? id;
}

export function enemiesInPlay({ enemies }: Unit): Unit[] {
  return units().filter(({ id, status }) => enemies.includes(id) && status === "in-play");
}

export function rollsDue({ rolls_due }: Unit): RollRules[] {
  return game().rules.rolls.filter(({ id }) => rolls_due.includes(id));
}

export function pairOf(from: string, to: string): Pair | undefined {
  return game().pairs.find((pair) => pair.from === from && pair.to === to);
}

export function isInMelee(id: string): boolean {
  return game().pairs.some(({ from, to, contact }) => contact !== null && (from === id || to === id));
}

/** The chance of a charge that there is a point in making: not from a melee, nor at a unit that it touches. */
export function chargeOnOffer(pair: Pair): number {
  return pair.overlap || isInMelee(pair.from) ? 0 : pair.charge_chance;
}

/** A shot may be allowed and yet be hopeless, as when it needs a 7. */
export function canHit(pair: Pair): boolean {
  return pair.can_fire && (pair.expected_hits ?? 0) > 0;
}

/** The class that gives a side its colour. */
export function sideClass(side: string): string {
  return `side-${game().play.sides.find(({ name }) => name === side)?.colour ?? "grey"}`;
}

export function length(lengthMm: number): string {
  return lengthText(lengthMm, game().settings.units === "inches" ? "inch" : "cm");
}

/** An id is applied once, so a command whose reply was lost can be sent again: by the page, or by another tap. */
export async function ask<Answer = Reply>(command: string, members: object = {}): Promise<Answer> {
  const close = sheetCloser();
  const { unit, target } = members as { unit?: string; target?: string };
  if ([unit, target].some((id) => id !== undefined && !unitOf(id))) {
    close();
    throw new Error("That unit is no longer in view, so nothing was entered.");
  }
  const request = { command, after: versionAnswered(), ...members };
  const words = JSON.stringify(request);
  const id = unanswered.get(words) ?? newId();
  unanswered.delete(words);
  try {
    return await insist(() => post<Answer>("/api/commands", { id, ...request }, {}, 12));
  } catch (error) {
    if (error instanceof NoAnswer) unanswered.set(words, id);
    // What the sheet offered no longer holds.
    if (error instanceof Refusal && "stale" in error.reply) close();
    throw error;
  }
}

/** Sends a command, and waits until the page has what came of it. Otherwise Undo would take back the one before. */
export async function change(command: string, members: object = {}): Promise<Reply> {
  const reply = await ask(command, members);
  await follower.catchUp();
  return reply;
}

async function sentencesOf({ id, repeated, events = [], text = "" }: Reply): Promise<string[]> {
  if (!repeated) return events.length > 0 ? events.map((event) => event.text) : [text];
  const log = await get<{ events: GameEvent[] }>("/api/events", {}, 8).catch(() => ({ events }));
  return log.events.filter(({ command }) => command === id).map((event) => event.text);
}

/** As `change`, and then closes the sheet and tells what came of it. */
export async function order(command: string, members: object = {}): Promise<void> {
  const close = sheetCloser();
  const sentences = await sentencesOf(await change(command, members));
  close();
  tell(sentences.filter(Boolean));
}
