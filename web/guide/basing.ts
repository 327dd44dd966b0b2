// How a unit is based, as a form over its stands.

import type { View } from "../shared/dom";
import type { Point } from "../shared/geometry";
import { hint, menu, numberField, row, stepper, type Choice } from "../shared/widgets";
import type { Stand } from "./game_file";

type Form = "plain" | "round" | "tray";
type Place = "middle" | "rear" | "tab" | "none" | "own";

const FORMS: Choice<Form>[] = [
  ["plain", "Rectangular bases"],
  ["round", "Round bases"],
  ["tray", "Movement trays, one marker each"],
];
const PLACES: Choice<Place>[] = [
  ["rear", "At the back of the base"],
  ["middle", "In the middle"],
  ["tab", "On a tab behind the base"],
  ["none", "None: placed by hand"],
];
const RIM_SHARE = 1 / 6;

export class Basing {
  private count: number;
  private form: Form;
  private width: number | undefined;
  private depth: number | undefined;
  private tray: Point;
  private markerMm: number | undefined;
  private heightMm: number | undefined;
  private place: Place;
  private readonly atFirst: Stand;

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
    this.markerMm = like?.marker_mm ?? 16;
    this.heightMm = like?.marker_height_mm ?? 3;
    const offset = (like?.marker_offset_mm ?? [0, 0]).join();
    const usual = (["middle", "rear", "tab"] as const).find(
      (place) => this.offsetAt(place)?.join() === offset,
    );
    this.place = !like
      ? "rear"
      : like.marker === "none"
        ? "none"
        : (usual ?? (stands.length > 0 ? "own" : "rear"));
    this.atFirst = this.stand();
  }

  view(): View {
    const { form, tray } = this;
    return [
      stepper(form === "tray" ? "Trays" : "Stands", this.count, (count) => (this.count = count), 1, 60),
      menu("Based on", form, FORMS, (chosen) => (this.form = chosen)),
      row(
        numberField(
          form === "round" ? "Diameter, mm" : "Frontage of each, mm",
          this.width,
          (mm) => (this.width = mm),
        ),
        form !== "round" && numberField("Depth, mm", this.depth, (mm) => (this.depth = mm)),
      ),
      form === "tray" && [
        stepper("Stands abreast in a tray", tray[0], (count) => (tray[0] = count), 1),
        stepper("Stands deep", tray[1], (count) => (tray[1] = count), 1),
      ],
      menu(
        "Marker",
        this.place,
        this.atFirst.marker_offset_mm || this.place === "none"
          ? PLACES
          : [["own", "Where it is now"], ...PLACES],
        (place) => (this.place = place),
      ),
      this.place === "none"
        ? hint("You will put it on the map with a tap, or with the pointer.")
        : row(
            numberField("Marker size, mm", this.markerMm, (mm) => (this.markerMm = mm)),
            numberField("Above the table, mm", this.heightMm, (mm) => (this.heightMm = mm)),
          ),
    ];
  }

  /** Stands that were there keep their markers, and all else that the form did not change. */
  result(): Stand[] {
    const now = this.stand();
    const isChanged = ([key, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(this.atFirst[key as keyof Stand]);
    const changes = Object.fromEntries(Object.entries(now).filter(isChanged)) as Stand;
    if ("width_mm" in changes || "round" in changes)
      Object.assign(changes, { width_mm: now.width_mm, round: now.round, diameter_mm: undefined });
    const added: Stand = {
      ...now,
      marker_offset_mm: now.marker_offset_mm ?? this.stands[0]?.marker_offset_mm,
    };
    return Array.from({ length: this.count }, (_, index) =>
      index < this.stands.length ? { ...this.stands[index], ...changes } : added,
    );
  }

  private offsetAt(place: Place): Point | undefined {
    const half = ((this.form === "round" ? this.width : this.depth) ?? 40) / 2;
    const halfCard = (this.markerMm ?? 16) * (0.5 + RIM_SHARE);
    const behind = {
      middle: 0,
      rear: Math.max(0, half - halfCard),
      tab: half + halfCard,
      none: undefined,
      own: undefined,
    }[place];
    return behind === undefined ? undefined : [0, -Math.round(behind * 10) / 10];
  }

  private stand(): Stand {
    const marked = this.place !== "none";
    return {
      marker: marked ? undefined : "none",
      width_mm: this.width,
      depth_mm: this.form === "round" ? undefined : this.depth,
      round: this.form === "round" || undefined,
      tray: this.form === "tray" ? [...this.tray] : undefined,
      marker_mm: marked ? this.markerMm : undefined,
      marker_offset_mm: this.offsetAt(this.place),
      marker_height_mm: marked ? this.heightMm : undefined,
    };
  }
}
