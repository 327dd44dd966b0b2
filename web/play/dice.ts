// The ways of telling Vedette what the dice did.

import { randomNumber } from "../shared/api";
import { h, type View } from "../shared/dom";
import { button, tabs, type Choice } from "../shared/widgets";
import { game } from "./game";
import type { Throw } from "./odds";

export function span(least: number, most: number): number[] {
  return Array.from({ length: most - least + 1 }, (_, index) => least + index);
}

/** Players keep to one way, so it is remembered. */
let entering: "hits" | "dice" = "hits";

export function entersDice(kind: "fire" | "melee"): boolean {
  const offered = game().rules.entry[kind];
  return (offered === "either" ? entering : offered) === "dice";
}

export function wayOfEntering(kind: "fire" | "melee"): View {
  const ways: Choice<typeof entering>[] = [
    ["hits", "Enter hits"],
    ["dice", "Enter each die"],
  ];
  return game().rules.entry[kind] === "either" && tabs(entering, ways, (way) => (entering = way));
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
function dicePad(label: string, sides: number, dice: number, rolls: number[]): View {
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

/** The faces that have been tapped in for each of some throws. */
export class Faces {
  private readonly byThrow = new Map<string, number[]>();

  constructor(private readonly kind: "fire" | "melee") {}

  pad(label: string, each: Throw): View {
    return each.dice > 0 && dicePad(label, game().rules.die_sides[this.kind], each.dice, this.of(each));
  }

  areAllIn(throws: Throw[]): boolean {
    return throws.every((each) => this.of(each).length >= each.dice);
  }

  /** As a command has them. */
  members(throws: Throw[]): { rolls: number[]; target_rolls: number[] } {
    const rolls = (ofTarget: boolean): number[] =>
      throws.filter(({ of_target }) => of_target === ofTarget).flatMap((each) => this.of(each));
    return { rolls: rolls(false), target_rolls: rolls(true) };
  }

  private of({ unit, target, name, text }: Throw): number[] {
    const key = JSON.stringify([unit, target, name && text]);
    const faces = this.byThrow.get(key) ?? [];
    this.byThrow.set(key, faces);
    return faces;
  }
}

export function rollForMe(send: (dice: object) => unknown, label = "Roll for me", style = ""): View {
  return button(label, () => send({ seed: randomNumber() % 1_000_000_000 }), style);
}

/** For dice that are only added up. */
export function totalEntry(label: string, totals: number[], send: (dice: object) => unknown): View {
  return [numberPad(label, totals, (total) => send({ total })), rollForMe(send)];
}
