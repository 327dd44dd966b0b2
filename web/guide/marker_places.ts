// Where a marker goes on its stand, or beside it.

import type { Point } from "../shared/geometry";
import type { Stand } from "./game_file";

const SPOTS = ["middle", "rear", "rear tab", "left tab", "right tab"] as const;
export type Spot = (typeof SPOTS)[number];

const TAB_GAP_MM = 1;

function isRound(stand: Stand): boolean {
  return stand.round === true || stand.diameter_mm !== undefined;
}

function sizeOf(stand: Stand): Point {
  const width = stand.diameter_mm ?? stand.width_mm ?? 60;
  return [width, stand.depth_mm ?? (isRound(stand) ? width : 40)];
}

/** Of the marker with its white rim. */
function halfCardOf(stand: Stand): number {
  return ((stand.marker_mm ?? 16) * 2) / 3;
}

/** How far behind the middle a card lies that reaches the edge of its base, which may be curved. */
function rearmostOf(stand: Stand): number {
  const [width, depth] = sizeOf(stand);
  const half = halfCardOf(stand);
  const rounding = isRound(stand) ? Math.min(width, depth) / 2 : 0;
  const aside = Math.max(0, half - width / 2 + rounding);
  return Math.max(0, depth / 2 - half - rounding + Math.sqrt(Math.max(0, rounding ** 2 - aside ** 2)));
}

export function offsetAt(spot: Spot, stand: Stand): Point {
  const [width, depth] = sizeOf(stand);
  const half = halfCardOf(stand);
  const offsets: Record<Spot, Point> = {
    middle: [0, 0],
    rear: [0, 0 - rearmostOf(stand)],
    "rear tab": [0, -(depth / 2 + half + TAB_GAP_MM)],
    "left tab": [-(width / 2 + half + TAB_GAP_MM), 0],
    "right tab": [width / 2 + half + TAB_GAP_MM, 0],
  };
  const [right, forward] = offsets[spot];
  return [Math.round(right * 10) / 10, Math.round(forward * 10) / 10];
}

/** Undefined if its marker is at none of the usual spots. */
export function spotOf(stand: Stand): Spot | undefined {
  const [right, forward] = stand.marker_offset_mm ?? [0, 0];
  return SPOTS.find((spot) => {
    const [x, y] = offsetAt(spot, stand);
    return Math.hypot(x - right, y - forward) <= TAB_GAP_MM + 0.2;
  });
}

/** Whether a marker at the back of the base would leave the figures room to stand before it. */
export function hasRoomBehindFigures(stand: Stand): boolean {
  const [width, depth] = sizeOf(stand);
  const room = depth / 2 + rearmostOf(stand) - halfCardOf(stand);
  return room >= Math.max(12, 0.4 * depth) && width >= (stand.marker_mm ?? 16) * 1.2;
}

export function usualHeightAt(spot: Spot): number {
  return spot.endsWith("tab") ? 0.5 : 3;
}
