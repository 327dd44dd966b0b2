// What is being drawn or changed in the terrain step, and how that reaches the game.

import { get } from "../shared/api";
import type { Point } from "../shared/geometry";
import { spoken } from "../shared/words";
import { currentSight } from "./camera";
import { draft, edit } from "./draft";
import { unusedName, type GameFile, type Shape } from "./game_file";
import { proposals, proposedShape } from "./proposals";

export const AREAS = ["woods", "hill", "building", "town", "rough", "water", "bridge", "ford"];
export const LINES = ["road", "stream", "hedge", "wall", "fence", "fortification"];

export interface Place {
  list: "terrain" | "zones" | "proposals";
  index: number;
}

export interface Outline {
  kind: string;
  points: Point[];
}

export const sketch: {
  drawing?: Outline;
  /** The kind of piece that the next tap outlines by its look. */
  tapping?: string;
  chosen?: Place;
  prefersCamera: boolean;
  zoomed: boolean;
} = { prefersCamera: false, zoomed: false };

export function shapesIn(list: Place["list"], game = draft().game): Shape[] {
  return list === "proposals" ? proposals().map(proposedShape) : (game[list] ?? []);
}

export function shapeAt(place: Place | undefined): Shape | undefined {
  return place && shapesIn(place.list)[place.index];
}

export function pieces(...lists: Place["list"][]): { shape: Shape; place: Place }[] {
  return lists.flatMap((list) => shapesIn(list).map((shape, index) => ({ shape, place: { list, index } })));
}

/** A proposal is not saved until it is confirmed. */
export async function changeChosen(change: (shape: Shape, game: GameFile) => unknown): Promise<void> {
  const place = sketch.chosen;
  const work = (game: GameFile): void => {
    const shape = place && shapesIn(place.list, game)[place.index];
    if (shape) change(shape, game);
  };
  if (place?.list === "proposals") work({});
  else await edit(work);
}

/** The ways to win go on naming an objective. */
export function renameChosen(name: string | undefined): Promise<void> {
  return changeChosen((shape, game) => {
    const old = shape.kind.toLowerCase() === "objective" ? shape.name?.toLowerCase() : undefined;
    for (const goal of game.victory ?? [])
      goal.zones = goal.zones?.map((zone) => (zone.toLowerCase() === old ? (name ?? zone) : zone));
    shape.name = name;
  });
}

export async function finish({ kind, points }: Outline): Promise<void> {
  const list = AREAS.includes(kind) || LINES.includes(kind) ? "terrain" : "zones";
  await edit((game) => {
    const shapes = (game[list] ??= []);
    shapes.push({
      name: unusedName(shapes, spoken(kind)),
      kind,
      [LINES.includes(kind) ? "line_mm" : "outline_mm"]: points,
      height_mm: kind === "hill" ? 25 : undefined,
    });
  });
  sketch.drawing = sketch.tapping = undefined;
  sketch.chosen = { list, index: (draft().game[list]?.length ?? 0) - 1 };
}

/** Whose picture is drawn over; undefined if there is none. */
export function pictureOf(): "scan" | "camera" | undefined {
  const hasCamera = currentSight()?.found_table === true;
  if (draft().ground?.has_picture && !(sketch.prefersCamera && hasCamera)) return "scan";
  return hasCamera ? "camera" : undefined;
}

export async function outlineByLook(kind: string, [x_mm, y_mm]: Point): Promise<void> {
  const query = { file: draft().file, of: pictureOf(), x_mm, y_mm, line: Number(LINES.includes(kind)) };
  const { points_mm } = await get<{ points_mm: Point[] }>("/api/setup/outline", query);
  if (sketch.tapping === kind) await finish({ kind, points: points_mm });
}
