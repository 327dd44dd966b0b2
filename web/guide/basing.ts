// How a unit is based and marked, as a form over its stands.

import type { View } from "../shared/dom";
import type { Point } from "../shared/geometry";
import { hint, menu, lengthField, row, stepper, toggle, type Choice } from "../shared/widgets";
import type { Stand } from "./game_file";
import { hasRoomBehindFigures, offsetAt, spotOf, usualHeightAt, type Spot } from "./marker_places";

type Form = "plain" | "round" | "tray";
type Marking = "ends" | "one" | "every" | "none" | "own";
type Place = "sides" | "tab" | "rear" | "middle" | "own";

export const BASE_LENGTHS = { unit: "mm", leastMm: 8, mostMm: 2000 } as const;

const FORMS: Choice<Form>[] = [
  ["plain", "Rectangular bases"],
  ["round", "Round bases"],
  ["tray", "Movement trays"],
];
const MARKINGS: Choice<Marking>[] = [
  ["ends", "A marker at each end"],
  ["one", "One marker"],
  ["every", "A marker on every stand"],
  ["none", "None: placed by hand"],
];
const ADVICE: Partial<Record<Marking, string>> = {
  ends: "One at the left or front, and one at the right or rear. Vedette draws up the stands between them.",
  one: "The other stands follow the unit's formation, so ranges to them are less sure.",
  none: "You will put it on the map with a tap, or with the pointer.",
};
const PLACES: Choice<Place>[] = [
  ["sides", "On removable tabs, at the sides"],
  ["tab", "On removable tabs, behind"],
  ["rear", "Glued at the back of the base"],
  ["middle", "In the middle of a base with no figures"],
];
const PLACE_OF: Record<Spot, Place> = {
  "left tab": "sides",
  "right tab": "sides",
  "rear tab": "tab",
  rear: "rear",
  middle: "middle",
};

function isMarked(stand: Stand): boolean {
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

export class Basing {
  private count: number;
  private form: Form;
  private width: number | undefined;
  private depth: number | undefined;
  private tray: Point;
  private marking: Marking;
  private place: Place;
  private markerMm: number | undefined;
  /** Undefined until one is typed. */
  private heightMm: number | undefined;
  private givesUpMarkers = false;
  private readonly atFirst: { base: Stand; marking: Marking; place: Place; markerMm: number | undefined };

  constructor(
    private readonly stands: Stand[],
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

  view(): View {
    const { form, tray } = this;
    return [
      stepper(form === "tray" ? "Trays" : "Stands", this.count, (count) => (this.count = count), 1, 60),
      menu("Based on", form, FORMS, (chosen) => (this.form = chosen)),
      row(
        lengthField(
          form === "round" ? "Diameter, mm" : "Frontage of each, mm",
          this.width,
          (mm) => (this.width = mm),
          BASE_LENGTHS,
        ),
        form !== "round" && lengthField("Depth, mm", this.depth, (mm) => (this.depth = mm), BASE_LENGTHS),
      ),
      form === "tray" && [
        stepper("Stands abreast in a tray", tray[0], (count) => (tray[0] = count), 1),
        stepper("Stands deep", tray[1], (count) => (tray[1] = count), 1),
      ],
      this.markingFields(),
      this.marking !== "none" && this.markerFields(),
    ];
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

  private markingFields(): View {
    const advice = ADVICE[this.marking];
    const spare = this.counted()
      .filter((_, index, stands) => !this.wantsMarker(stands, index))
      .flatMap((stand) => (typeof stand?.marker === "number" ? [stand.marker] : []));
    const choose = (marking: Marking): void => {
      this.marking = marking;
      this.givesUpMarkers = false;
      // Only the end stands have a side that is free.
      if (!this.stands.some(isMarked)) this.place = marking === "every" ? "rear" : "sides";
    };
    return [
      menu(
        "Markers",
        this.marking,
        this.atFirst.marking === "own" ? [["own", "As they are now"], ...MARKINGS] : MARKINGS,
        choose,
      ),
      advice !== undefined && (this.count > 1 || this.marking === "none") && hint(advice),
      spare.length > 0 &&
        toggle(
          `Give up ${spare.length > 1 ? "markers" : "marker"} ${spare.join(", ")}`,
          this.givesUpMarkers,
          (givesUp) => (this.givesUpMarkers = givesUp),
          "Stands keep the markers that they have until you tick this. Take any that you give up off the table.",
        ),
    ];
  }

  private markerFields(): View {
    const stands = this.result().filter(isMarked);
    const lacksRoom = this.place === "rear" && stands.some((stand) => spotOf(stand) === "rear tab");
    const isBehind = this.count > 1 && stands.some((stand) => spotOf(stand) === "rear tab");
    return [
      menu(
        "Where they go",
        this.place,
        this.atFirst.place === "own" ? [["own", "Where they are now"], ...PLACES] : PLACES,
        (place) => (this.place = place),
      ),
      lacksRoom && hint("The figures need all of this base, so the marker goes on a tab behind it."),
      isBehind &&
        hint("In column, a tab behind a stand is hidden by the next one. Tabs at the sides are not."),
      row(
        lengthField("Marker size, mm", this.markerMm, (mm) => (this.markerMm = mm), {
          unit: "mm",
          leastMm: 6,
          mostMm: 200,
        }),
        lengthField("Above the table, mm", this.heightMm, (mm) => (this.heightMm = mm), {
          unit: "mm",
          leastMm: 0,
          mostMm: 300,
          placeholder: String(stands[0]?.marker_height_mm ?? 3),
        }),
      ),
    ];
  }

  /** The stands that remain, with a gap for each new one. Those without markers are the first to go. */
  private counted(): (Stand | undefined)[] {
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

  private wantsMarker(stands: (Stand | undefined)[], index: number): boolean {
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
