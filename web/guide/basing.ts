// How a unit is based and marked, as a form over its stands.

import type { View } from "../shared/dom";
import { hint, menu, lengthField, row, stepper, toggle, type Choice } from "../shared/widgets";
import { spotOf } from "./marker_places";
import { isMarked, StandPlan, type Form, type Marking, type Place } from "./stand_plan";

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
  one: "On the left stand, which leads a column. The others follow the unit's formation, so ranges to them are less sure.",
  none: "You will put it on the map with a tap, or with the pointer.",
};
const PLACES: Choice<Place>[] = [
  ["sides", "On removable tabs, at the sides"],
  ["tab", "On removable tabs, behind"],
  ["rear", "Glued at the back of the base"],
  ["middle", "In the middle of a base with no figures"],
];

export class Basing extends StandPlan {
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
}
