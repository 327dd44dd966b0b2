// The guesses about a turn as the players change them, and the facts that come of them.

import { get } from "../shared/api";
import type { Unit } from "./state";

export type Result = "" | "won" | "tied" | "lost";
export type Fate = "" | "routs" | "rallies" | "destroyed";

interface UnitGuess {
  id: string;
  /** The place of the melee in which its losses most likely fell. */
  melee: number | null;
  shooters: string[];
  shooter_is_likely: boolean;
  markers_gone: number[];
  figures_gone: number;
  figures_counted: number;
  went_back: boolean;
  presumed_hurt: boolean;
  fate: Fate;
}

/** GET /api/guesses. */
export interface Guesses {
  turn: number;
  quiet: boolean;
  has_dice: boolean;
  melees: { units: [string, string]; shown: boolean; result: Result }[];
  units: UnitGuess[];
}

export interface DraftMelee {
  units: [string, string];
  fought: boolean;
  lost: [number, number];
  result: Result;
  /** The players have said who won, so it no longer follows the losses. */
  isDecided: boolean;
}

export interface DraftUnit {
  guess: UnitGuess | undefined;
  /** Outside any melee. */
  lost: number;
  /** The enemy whose fire it was, if that is known. */
  cause: string;
  fate: Fate;
  /** The stands that left it are casualties. */
  standsFell: boolean;
}

export interface Draft {
  turn: number;
  melees: DraftMelee[];
  units: Map<string, DraftUnit>;
}

export function guessesOf(turn: number): Promise<Guesses> {
  return get<Guesses>("/api/guesses", { turn }, 8);
}

function likelyLoss({ presumed_hurt, figures_gone }: UnitGuess): number {
  return presumed_hurt ? 1 : figures_gone;
}

export function draftUnit(guess?: UnitGuess): DraftUnit {
  return {
    guess,
    lost: guess?.melee === null ? likelyLoss(guess) : 0,
    cause: guess?.shooter_is_likely ? (guess.shooters[0] ?? "") : "",
    fate: guess?.fate ?? "",
    standsFell: guess !== undefined && guess.markers_gone.length > 0,
  };
}

export function lineOf(draft: Draft, id: string): DraftUnit {
  const line = draft.units.get(id) ?? draftUnit();
  draft.units.set(id, line);
  return line;
}

export function draftOf({ turn, melees, units }: Guesses): Draft {
  const lostIn = (place: number, id: string): number => {
    const guess = units.find((each) => each.id === id);
    return guess?.melee === place ? likelyLoss(guess) : 0;
  };
  return {
    turn,
    melees: melees.map(({ units: [one, other], shown, result }, place) => ({
      units: [one, other],
      fought: shown,
      lost: [lostIn(place, one), lostIn(place, other)],
      result,
      isDecided: false,
    })),
    units: new Map(units.map((guess) => [guess.id, draftUnit(guess)])),
  };
}

export function setMeleeLoss(melee: DraftMelee, side: 0 | 1, lost: number): void {
  melee.lost[side] = lost;
  melee.fought = true;
  const [own, enemy] = melee.lost;
  if (!melee.isDecided) melee.result = own < enemy ? "won" : own > enemy ? "lost" : "tied";
}

export function meleesOf({ melees }: Draft, id: string): DraftMelee[] {
  return melees.filter(({ fought, units }) => fought && units.includes(id));
}

/** What was only guessed from the melee goes with it, but the stands that left are still losses. */
export function callOff(draft: Draft, melee: DraftMelee): void {
  melee.fought = false;
  for (const side of [0, 1] as const) {
    const unit = draft.units.get(melee.units[side]);
    if (unit?.standsFell) unit.lost += melee.lost[side];
    if (unit?.fate === "routs" && meleesOf(draft, melee.units[side]).length === 0) unit.fate = "";
    melee.lost[side] = 0;
  }
}

function totalLost(draft: Draft, id: string): number {
  const inMelees = meleesOf(draft, id).map(({ units, lost }) => lost[units[0] === id ? 0 : 1]);
  return inMelees.reduce((sum, lost) => sum + lost, draft.units.get(id)?.lost ?? 0);
}

/** The most that one of a unit's counts can be raised to from `lost`. */
export function mostLost(draft: Draft, unit: Unit, lost: number): number {
  return unit.counts_hits ? 1000 : Math.max(lost, unit.figures - totalLost(draft, unit.id) + lost);
}

/** Whether it is told as having suffered outside a melee. */
export function isHurt(draft: Draft, id: string): boolean {
  const { lost = 0, guess, standsFell = false, fate = "" } = draft.units.get(id) ?? {};
  const isShown = standsFell || (guess?.figures_counted ?? 0) > 0 || fate === "routs";
  return lost > 0 || (isShown && meleesOf(draft, id).length === 0);
}

function factsOfUnit(draft: Draft, unit: string, { lost, cause, fate }: DraftUnit): object[] {
  const loss =
    cause === ""
      ? { command: "casualties", unit, hits: lost }
      : { command: "fire", unit: cause, target: unit, hits: lost };
  const end =
    fate === "destroyed"
      ? { command: "casualties", unit, hits: 0, outcome: fate }
      : { command: "roll", name: fate === "routs" ? "morale" : "rally", unit, outcome: fate };
  return [...(isHurt(draft, unit) ? [loss] : []), ...(fate === "" ? [] : [end])];
}

/** A stand takes its share of the figures, so it stays in question if fewer were lost. */
export function fallenMarkers(draft: Draft, id: string): number[] {
  const { guess, standsFell, fate } = draft.units.get(id) ?? {};
  if (!guess || !standsFell || (guess.fate === "destroyed" && fate !== "destroyed")) return [];
  return totalLost(draft, id) >= guess.figures_gone ? guess.markers_gone : [];
}

/** The figures go and come back with the stands. */
export function setStandsFell(draft: Draft, id: string, fell: boolean): void {
  const line = lineOf(draft, id);
  const lost = fell ? (line.guess?.figures_gone ?? 0) : 0;
  const melee = meleesOf(draft, id)[0];
  line.standsFell = fell;
  if (line.guess?.fate === "destroyed") line.fate = fell ? "destroyed" : "";
  if (melee) melee.lost[melee.units[0] === id ? 0 : 1] = lost;
  else line.lost = lost;
}

/** Takes out the lost stands that the table no longer shows as gone. Returns the units that had any. */
export function dropReturnedStands(draft: Draft, now: Guesses): string[] {
  const changed = [];
  for (const [id, line] of draft.units) {
    const guess = now.units.find((each) => each.id === id);
    if (fallenMarkers(draft, id).every((marker) => guess?.markers_gone.includes(marker))) continue;
    setStandsFell(draft, id, false);
    line.guess = guess;
    if (guess && guess.markers_gone.length > 0) setStandsFell(draft, id, true);
    changed.push(id);
  }
  return changed;
}

/** The members of a `settle` command. */
export function settlementOf(draft: Draft): object {
  const melees = draft.melees
    .filter(({ fought }) => fought)
    .map(({ units: [unit, target], lost, result }) => ({
      command: "melee",
      unit,
      target,
      hits: lost[1],
      target_hits: lost[0],
      outcome: result,
    }));
  return {
    turn: draft.turn,
    facts: [...melees, ...[...draft.units].flatMap(([id, unit]) => factsOfUnit(draft, id, unit))],
    markers_lost: [...draft.units.keys()].flatMap((id) => fallenMarkers(draft, id)),
  };
}
