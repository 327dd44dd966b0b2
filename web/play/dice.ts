// The ways of telling Vedette what the dice did.

import { randomNumber } from "../shared/api";
import { h, type View } from "../shared/dom";
import { button, tabs } from "../shared/widgets";

export function span(least: number, most: number): number[] {
  return Array.from({ length: most - least + 1 }, (_, index) => least + index);
}

/** Players keep to one way, so it is remembered. */
export let entering: "hits" | "dice" = "hits";

export function wayOfEntering(): View {
  return tabs(
    entering,
    [
      ["hits", "Enter hits"],
      ["dice", "Enter each die"],
    ],
    (way) => (entering = way),
  );
}

const MOST_KEYS = 36;

/** The tens, while the units of a percentile roll are awaited, and the pad that they were tapped on. */
let begun: { label: string; tens: number } | undefined;
document.getElementById("sheet")?.addEventListener("close", () => (begun = undefined));

function percentilePad(label: string, numbers: number[], take: (number: number) => unknown): View {
  const tensOf = (number: number): number => number - (number % 10);
  const tens = begun?.label === label ? begun.tens : undefined;
  if (tens === undefined) {
    const keys = [...new Set(numbers.map(tensOf))].map((each) =>
      button(`${each}…`, () => (begun = { label, tens: each })),
    );
    return pad(label, keys);
  }
  const enter = (number: number): unknown => {
    begun = undefined;
    return take(number);
  };
  const keys = numbers
    .filter((number) => tensOf(number) === tens)
    .map((number) => button(number, () => enter(number)));
  return pad(label, [keys, button("‹", () => (begun = undefined), "plain")]);
}

function pad(label: string, keys: View): View {
  return h(
    "div.stack.tight",
    { role: "group", "aria-label": label },
    h("b", {}, label),
    h("div.pad", {}, keys),
  );
}

/** One tap enters a number, or two where there are very many. */
export function numberPad(label: string, numbers: number[], take: (number: number) => unknown): View {
  if (numbers.length > MOST_KEYS) return percentilePad(label, numbers, take);
  return pad(
    label,
    numbers.map((number) => button(number, () => take(number))),
  );
}

/** Each tap adds a face to `rolls`. A place is kept for each of the `dice`; re-rolls follow them. */
export function dicePad(label: string, sides: number, dice: number, rolls: number[]): View {
  const places = span(0, Math.max(dice, rolls.length) - 1).map((index) =>
    h("span.die", { class: rolls[index] === undefined && "empty" }, rolls[index]),
  );
  const rubOut = h(
    "button.plain",
    { "aria-label": "Take back a die", disabled: rolls.length === 0, onclick: () => rolls.pop() },
    "⌫",
  );
  return h(
    "div.stack.tight",
    {},
    numberPad(label, span(1, sides), (face) => rolls.push(face)),
    h("div.dice", {}, places, rubOut),
  );
}

export function rollForMe(send: (dice: object) => unknown): View {
  return button("Roll for me", () => send({ seed: randomNumber() % 1_000_000_000 }));
}
