// How a unit is to be based and marked, and the stands that this gives.

import type { Point } from "../shared/geometry";
import type { Stand } from "./game_file";
import { hasRoomBehindFigures, offsetAt, spotOf, usualHeightAt, type Spot } from "./marker_places";

export type Form = "plain" | "round" | "tray";
export type Marking = "ends" | "one" | "every" | "none" | "own";
export type Place = "sides" | "tab" | "rear" | "middle" | "own";

const PLACE_OF: Record<Spot, Place> = {
  "left tab": "sides",
  "right tab": "sides",
  "rear tab": "tab",
  rear: "rear",
  middle: "middle",
};

export function isMarked(stand: Stand): boolean {
  return stand.marker !== "none";
}

function placeOf(stand: Stand): Place {
  const spot = spotOf(stand);
  return spot === undefined ? "own" : PLACE_OF[spot];
}

function markingOf(stands: Stand[]): Marking {
  const marked = stands.filter(isMarked);
  if (marked.length === 0) return "none";
  if (marked.length === stands.length)
    return stands.length <= 2 && stands.every((stand) => spotOf(stand)?.endsWith("tab")) ? "ends" : "every";
  if (marked.length === 1) return "one";
  return marked.length === 2 && marked[0] === stands[0] && marked[1] === stands[stands.length - 1]
    ? "ends"
    : "own";
}

export class StandPlan {
  count: number;
  form: Form;
  width: number | undefined;
  depth: number | undefined;
  tray: Point;
  marking: Marking;
  place: Place;
  markerMm: number | undefined;
  /** Undefined until one is typed. */
  heightMm: number | undefined;
  givesUpMarkers = false;
  protected readonly atFirst: { base: Stand; marking: Marking; place: Place; markerMm: number | undefined };

  constructor(
    protected readonly stands: Stand[],
    like: Stand | undefined = stands[0],
    count = stands.length,
  ) {
    this.count = count;
    this.form =
      like?.round === true || like?.diameter_mm !== undefined ? "round" : like?.tray ? "tray" : "plain";
    this.width = like?.diameter_mm ?? like?.width_mm ?? 60;
    this.depth = like?.depth_mm ?? 40;
    this.tray = [...(like?.tray ?? [3, 1])];
    const marked = stands.find(isMarked);
    this.marking = stands.length > 0 ? markingOf(stands) : "ends";
    this.place = marked ? placeOf(marked) : "sides";
    this.markerMm = (marked ?? like)?.marker_mm ?? 16;
    this.atFirst = { base: this.base(), marking: this.marking, place: this.place, markerMm: this.markerMm };
  }

  /** Stands that were there keep their markers, and all else that the form did not change. */
  result(): Stand[] {
    const stands = this.counted();
    return stands.map((old, index) => {
      const stand = old ? { ...old, ...this.baseChanges() } : this.base();
      const keepsMarker = typeof old?.marker === "number" && !this.givesUpMarkers;
      return keepsMarker || this.wantsMarker(stands, index)
        ? this.marked(stand, old && isMarked(old) ? old : undefined, index)
        : {
            ...stand,
            marker: "none",
            marker_mm: undefined,
            marker_offset_mm: undefined,
            marker_height_mm: undefined,
            marker_turn_deg: undefined,
          };
    });
  }

  /** The stands that remain, with a gap for each new one. Those without markers are the first to go. */
  protected counted(): (Stand | undefined)[] {
    const stands: (Stand | undefined)[] = [...this.stands];
    while (stands.length > this.count) {
      const unmarked = stands.map((stand) => stand?.marker).lastIndexOf("none");
      stands.splice(unmarked >= 0 ? unmarked : stands.length - 1, 1);
    }
    const last = stands[stands.length - 1];
    const keepsItsEnd = this.marking !== "every" && stands.length > 1 && last !== undefined && isMarked(last);
    const added = Array.from({ length: this.count - stands.length }, () => undefined);
    stands.splice(stands.length - (keepsItsEnd ? 1 : 0), 0, ...added);
    return stands;
  }

  protected wantsMarker(stands: (Stand | undefined)[], index: number): boolean {
    const hadOne = stands.map((stand) => stand !== undefined && isMarked(stand));
    return {
      ends: index === 0 || index === stands.length - 1,
      one: index === Math.max(0, hadOne.indexOf(true)),
      every: true,
      none: false,
      own: hadOne[index] === true,
    }[this.marking];
  }

  /** `old` is the stand as it was, if it had a marker then. */
  private marked(stand: Stand, old: Stand | undefined, index: number): Stand {
    const sized: Stand = {
      ...stand,
      marker: old?.marker,
      marker_mm: old && this.markerMm === this.atFirst.markerMm ? old.marker_mm : this.markerMm,
    };
    const staysPut = old !== undefined && this.place === this.atFirst.place;
    let spot = staysPut ? spotOf(old) : this.spotFor(index);
    // What the camera has learned of a marker holds for as long as nothing moves it.
    if (staysPut && spot !== undefined && offsetAt(spot, old).join() === offsetAt(spot, sized).join())
      spot = undefined;
    const copiesTheMiddle = spot === "middle" && this.place === this.atFirst.place;
    if ((spot === "rear" || copiesTheMiddle) && !hasRoomBehindFigures(sized)) spot = "rear tab";
    const model = old ?? this.stands.find(isMarked);
    const isMoved = spot !== (model && spotOf(model));
    return {
      ...sized,
      marker_offset_mm: spot === undefined ? model?.marker_offset_mm : offsetAt(spot, sized),
      marker_height_mm: this.heightMm ?? (spot && isMoved ? usualHeightAt(spot) : model?.marker_height_mm),
    };
  }

  private spotFor(index: number): Spot | undefined {
    if (this.place === "own") return undefined;
    if (this.place === "rear" || this.place === "middle") return this.place;
    if (this.place === "tab" || this.count === 1) return "rear tab";
    return index === 0 ? "left tab" : index === this.count - 1 ? "right tab" : "rear tab";
  }

  private base(): Stand {
    return {
      width_mm: this.width,
      depth_mm: this.form === "round" ? undefined : this.depth,
      round: this.form === "round" || undefined,
      tray: this.form === "tray" ? [...this.tray] : undefined,
    };
  }

  private baseChanges(): Stand {
    const now = this.base();
    const isChanged = ([key, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(this.atFirst.base[key as keyof Stand]);
    const changes = Object.fromEntries(Object.entries(now).filter(isChanged)) as Stand;
    if ("width_mm" in changes || "round" in changes)
      Object.assign(changes, { width_mm: now.width_mm, round: now.round, diameter_mm: undefined });
    return changes;
  }
}
