// The values of the whole game, such as the wind.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, entry, hint, numberField } from "../shared/widgets";
import { capital } from "../shared/words";
import { game, order } from "./game";
import type { GameValue } from "./state";
import { look } from "./table_view";

/** As they lie on a map that has not been turned round, row by row. */
const HEADINGS = [135, 90, 45, 180, undefined, 0, 225, 270, 315];
const ARROWS = ["↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"];
const WAYS = [
  "Up and left",
  "Up",
  "Up and right",
  "Left",
  "",
  "Right",
  "Down and left",
  "Down",
  "Down and right",
];

function showValue({ id, name, is_heading, value }: GameValue): void {
  let typed: number | undefined = value;
  const set = (to: number | undefined): Promise<void> => order("set", { values: { [id]: to } });
  const point = (onMap: number | undefined, place: number): View => {
    if (onMap === undefined) return h("span");
    const deg = (onMap + (look.turned ? 180 : 0)) % 360;
    return h(
      "button",
      { class: deg === value && "main", "aria-label": WAYS[place], onclick: () => set(deg) },
      ARROWS[place],
    );
  };
  openSheet(name, () =>
    is_heading
      ? [hint("Which way is it going, as your map lies?"), h("div.compass", {}, HEADINGS.map(point))]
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
