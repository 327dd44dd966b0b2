// The values of the whole game, such as the wind.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, entry, hint, numberField } from "../shared/widgets";
import { capital } from "../shared/words";
import { game, order } from "./game";
import type { GameValue } from "./state";

/** As they lie on the map, row by row. */
const HEADINGS: ([deg: number, label: string] | undefined)[] = [
  [135, "Far left"],
  [90, "Far"],
  [45, "Far right"],
  [180, "Left"],
  undefined,
  [0, "Right"],
  [225, "Near left"],
  [270, "Near"],
  [315, "Near right"],
];

function showValue({ id, name, is_heading, value }: GameValue): void {
  let typed: number | undefined = value;
  const set = (to: number | undefined): Promise<void> => order("set", { values: { [id]: to } });
  const point = (heading: (typeof HEADINGS)[number]): View =>
    heading ? button(heading[1], () => set(heading[0]), heading[0] === value ? "main" : "") : h("span");
  openSheet(name, () =>
    is_heading
      ? [hint("Which edge or corner is it going towards?"), h("div.compass", {}, HEADINGS.map(point))]
      : [
          numberField(name, typed, (number) => (typed = number)),
          button("Set it", () => set(typed), "main", typed !== undefined),
        ],
  );
}

export function gameValues(): View {
  const { play, seat } = game();
  return play.values.map((value) =>
    seat.may_play
      ? entry(value.name, capital(value.text), () => showValue(value), "Change", value.id)
      : hint(`${value.name}: ${value.text}.`),
  );
}
