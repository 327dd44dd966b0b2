// A unit's figures as they stand on the map, each with the letter of the dice that it throws.

import { h, type View } from "../shared/dom";
import type { Point } from "../shared/geometry";
import { sideClass, unitOf } from "./game";
import { look } from "./table_view";

export function letterOf(place: number): string {
  return String.fromCharCode("A".charCodeAt(0) + (place % 26));
}

function onMap([x, y]: Point): Point {
  return look.turned ? [-x, y] : [x, -y];
}

/** `throws` has the centres of the figures of each. */
export function figurePlan(id: string, throws: Point[][]): View {
  const unit = unitOf(id);
  const stands = unit?.stands_mm.map((corners) => corners.map(onMap)) ?? [];
  if (!unit || stands.length === 0) return undefined;
  const extent = (points: Point[], axis: 0 | 1): [number, number] => {
    const places = points.map((point) => point[axis]);
    return [Math.min(...places), Math.max(...places) - Math.min(...places)];
  };
  const [[left, width], [top, height]] = [extent(stands.flat(), 0), extent(stands.flat(), 1)];
  const size = 0.6 * Math.min(...stands.map((corners) => extent(corners, 0)[1]));
  const letters = new Map<string, { at: Point; text: string }>();
  throws.forEach((figures, place) => {
    for (const at of figures.map(onMap))
      letters.set(at.join(), { at, text: (letters.get(at.join())?.text ?? "") + letterOf(place) });
  });
  return h(
    "svg.figures",
    {
      class: sideClass(unit.side),
      viewBox: `${left} ${top} ${width} ${height}`,
      role: "img",
      "aria-label": "Which figure throws which dice, as they stand on the map",
    },
    stands.map((corners) => h("polygon", { points: corners.join(" ") })),
    [...letters.values()].map(({ at: [x, y], text }) =>
      h("text", { x, y, "font-size": size / text.length }, text),
    ),
  );
}
