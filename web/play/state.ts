// GET /api/state during a game. docs/reference/game-commands.md describes `pairs` and `play`.

import type { Point } from "../shared/geometry";
import type { SiteState } from "../shared/site";

export interface Answers {
  band: string | null;
  in_arc: boolean;
  enfilade: boolean;
  line_of_fire: "clear" | "blocked";
  cover: boolean;
  can_fire: boolean;
  dice: number | null;
  hit_on: number | null;
  expected_hits: number | null;
  charge_chance: number;
  aspect: "front" | "flank" | "rear";
  /** In a few words; null if it cannot fire. */
  shot: string | null;
}

export interface CloseCall {
  limit: string;
  otherwise: Answers;
  text: string;
  tape: string;
  /** The `values` and the `name` of the override that rules it the other way. */
  ruling: Record<string, string>;
  name: string | null;
}

export interface Pair extends Answers {
  from: string;
  to: string;
  range_mm: number;
  gap_mm: number;
  contact: string | null;
  /** They touch, but neither has its front against the other. */
  overlap: boolean;
  /** The shot would be with weapons that have fired this turn. */
  fires_again: boolean;
  doubtful?: boolean;
  too_close: string[];
  close_calls: CloseCall[];
}

export interface UnitState {
  id: string;
  side: string;
  status: string;
  hidden: boolean;
  type: string;
  weapon: string;
  formation: string;
  morale: string;
  figures: number;
  hits: number;
  marks: Record<string, number>;
  moves: { kind: string; distance_mm: number }[];
  allowance_mm: number | null;
  must_move: boolean;
  rolls_due: string[];
  declared_target: string | null;
  activated: boolean;
  card: string | null;
}

export interface RosterEntry {
  id: string;
  name: string;
  full_figures: number;
  counts_hits: boolean;
  /** This seat acts for it. */
  is_own: boolean;
  enemies: string[];
  /** Empty if it is not on the table. */
  stands_mm: Point[][];
}

export type Unit = UnitState & RosterEntry;

export interface RollRules {
  id: string;
  name: string;
  needs_enemy: boolean;
  for_side: boolean;
  outcomes: { id: string; text: string }[];
}

export interface Rules {
  name: string;
  /** Otherwise the players go by their own book. */
  has_dice: boolean;
  /** Much turns on which quarter of an enemy a unit is in. */
  has_quarters: boolean;
  initiative: "none" | "roll" | "deal" | "draw";
  phases: string[];
  formations: string[];
  morale_states: string[];
  die_sides: { fire: number; melee: number };
  /** What the players can tell of their dice: only the hits of an attack in stages, and only the faces of totals. */
  entry: Record<"fire" | "melee", "hits" | "dice" | "either">;
  marks: { id: string; means: string; quiet: boolean }[];
  rolls: RollRules[];
}

export interface GameEvent {
  time_s: number;
  event: string;
  turn: number;
  text: string;
  command?: string;
  /** Who entered it; left out for what the camera saw. */
  by?: string;
}

export interface NamedAction {
  command: string;
  text: string;
}

/** One of the whole game, such as the wind. */
export interface GameValue {
  id: string;
  name: string;
  is_heading: boolean;
  value: number;
  text: string;
}

export interface AbsentStand {
  marker: number;
  unit: string;
  may_be_the_unit?: boolean;
}

export type Stage = "deploying" | "playing" | "paused" | "packing_up";

export interface GameState extends SiteState {
  mode: "game";
  game: string;
  table_mm: Point;
  /** The table's scale is not known, so every measured length is only "about" so long. */
  approximate: boolean;
  roster: RosterEntry[];
  rules: Rules;
  pairs: Pair[];
  play: {
    turn: number;
    phase: string;
    phase_name: string;
    active_side: string | null;
    /** The side that has won it this turn. */
    initiative: string | null;
    cards_dealt: boolean;
    units: UnitState[];
    sides: { name: string; colour: string; figures_lost: number; points: number }[];
    values: GameValue[];
    victory: { side: string | null; why: string } | null;
  };
  settings: { ranges: boolean; units: "inches" | "centimetres"; show_terrain: boolean; laying_out: boolean };
  stage: Stage;
  /** Stands that are off the table or out of their unit, and not yet casualties. */
  missing: AbsentStand[];
  /** Stands that have long been out of sight, and may have been lifted. */
  unseen: AbsentStand[];
  /** Stands that would be among those, but are said not to be casualties. */
  kept: AbsentStand[];
  /** Stands that should be on the table, and that no camera can read. */
  unread: { markers: number[]; cause: string; text: string } | null;
  /** Only where the table is photographed by hand. */
  look?: {
    pictures: number;
    age_min: number;
    turn: number;
    unread: { unit: string; stands: number; age_min: number | null }[];
  };
  problem: string;
  warning: string;
  /** What a command answers. */
  version: string;
  /** The latest whose fighting the players have confirmed. */
  settled_turn: number;
  /** How many events this seat has heard of. */
  log_length: number;
  /** This seat's own, which Undo takes back. */
  last_action: NamedAction | null;
  /** The last undo by another seat, with all that it took back. */
  others_undo: NamedAction | null;
  recorded: boolean;
  can_end: boolean;
}
