// The parts of a game file that the guide edits. Whatever else is in the file is carried along untouched.

import type { Point } from "../shared/geometry";

export interface TableMarker {
  id?: number;
  size_mm?: number;
  x_mm?: number;
  y_mm?: number;
  heading_deg?: number;
}

export interface Stand {
  /** Vedette fills in one that is left out. */
  marker?: number | "none";
  width_mm?: number;
  depth_mm?: number;
  diameter_mm?: number;
  round?: boolean;
  tray?: Point;
  marker_mm?: number;
  marker_offset_mm?: Point;
  marker_height_mm?: number;
  marker_turn_deg?: number;
  sets?: Partial<Record<"formation" | "type" | "weapon", string>>;
}

export interface GameUnit {
  id: string;
  side: string;
  name?: string;
  type?: string;
  weapon?: string;
  formation?: string;
  quality?: string;
  troops?: string;
  figures?: number;
  hidden?: boolean;
  arrives_turn?: number;
  loose_mm?: Point;
  marks?: object;
  arms?: Record<string, number>;
  stats?: Record<string, string | number | undefined>;
  stands?: Stand[];
  /** The unit of the player's army that this is a copy of. */
  army?: { file: string; unit: string };
  /** Its own value of each key that these rules have no use for, and what stands in for that. */
  was?: Record<string, [own: unknown, standIn: unknown] | undefined>;
}

/** A piece of terrain or a zone. */
export interface Shape {
  kind: string;
  name?: string;
  outline_mm?: Point[];
  line_mm?: Point[];
  height_mm?: number;
  fortified?: boolean;
  side?: string;
  points?: number;
}

export interface Victory {
  side: string;
  goal: string;
  name?: string;
  units?: string[];
  zones?: string[];
  at_least?: number;
}

export interface SideEntry {
  name: string;
  allies?: string[];
  player?: string;
  aim?: string;
  colour?: string;
}

export interface GameFile {
  format?: string;
  name?: string;
  rules?: string;
  supplements?: string[];
  last_turn?: number;
  values?: Record<string, number>;
  table?: {
    name?: string;
    width_mm?: number;
    depth_mm?: number;
    markers?: TableMarker[];
    known_length?: { from: number; to: number; length_mm: number };
    ruler_mm?: number;
  };
  tokens?: { kind: string; marker?: number }[];
  /** The name of its file. */
  ground?: string;
  terrain?: Shape[];
  zones?: Shape[];
  units?: GameUnit[];
  armies?: unknown[];
  sides?: SideEntry[];
  briefing?: string;
  brigades?: { leader?: string }[];
  victory?: Victory[];
  /** What needs a side, a unit or a zone that the game lacks just now. */
  set_aside?: { victory?: Victory[] };
}

export function tableSize(game: GameFile): Point {
  return [game.table?.width_mm ?? 1828.8, game.table?.depth_mm ?? 1219.2];
}

/** `wanted`, or if one of `shapes` has that, the same with the next free number. */
export function unusedName(shapes: Shape[], wanted: string): string {
  let name = wanted;
  for (let number = 2; shapes.some((shape) => shape.name === name); number++)
    name = `${wanted.replace(/ \d+$/, "")} ${number}`;
  return name;
}

/** Vedette reads keys in any letter case, and null as left out. */
export function withPlainKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlainKeys);
  if (typeof value !== "object" || value === null) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key.toLowerCase(), withPlainKeys(member)]));
}

/** JSON that a person can read: what is short stays on one line. */
export function fileText(value: unknown, indent = ""): string {
  const flat = JSON.stringify(value);
  if (typeof value !== "object" || value === null || flat.length + indent.length < 110) return flat;
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (value.every(Array.isArray)) return flat;
    return `[\n${value.map((item) => inner + fileText(item, inner)).join(",\n")}\n${indent}]`;
  }
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{\n${members.map(([key, member]) => `${inner}${JSON.stringify(key)}: ${fileText(member, inner)}`).join(",\n")}\n${indent}}`;
}
