// What can be entered for one unit.

import { h, type View } from "../shared/dom";
import { closeSheet, openSheet } from "../shared/screen";
import {
  button,
  choicesOf,
  entry,
  folded,
  hint,
  menu,
  row,
  stepper,
  tabs,
  toggle,
  type Choice,
} from "../shared/widgets";
import { capital, spoken } from "../shared/words";
import { numberPad, span, totalEntry } from "./dice";
import { busy, change, enemiesInPlay, game, order, unitOf } from "./game";
import { showNote } from "./log";
import { Question } from "./odds";
import type { RollRules, Unit } from "./state";

const MOVE_KINDS: Choice[] = [
  ["move", "A move"],
  ["charge", "A charge"],
  ["reface", "A turn on the spot"],
  ["compulsory", "A compulsory move"],
  ["tidy", "Only tidying"],
];

export function showCasualties(unit: Unit): void {
  const send = (hits: number): Promise<void> => order("casualties", { unit: unit.id, hits });
  const byHits = unit.counts_hits;
  const taken = byHits ? unit.hits : unit.full_figures - unit.figures;
  const giveBack = (count: number): Promise<void> => send(-count);
  openSheet(`Casualties: ${unit.name}`, () => [
    numberPad(byHits ? "Hits taken" : "Figures lost", span(1, byHits ? 12 : unit.figures), send),
    hint("For losses that were not entered as fire or melee."),
    taken > 0 &&
      folded(
        "Give some back",
        numberPad(`${byHits ? "Hits" : "Figures"} to give back`, span(1, Math.min(taken, 100)), giveBack),
      ),
  ]);
}

export function showMove(unit: Unit): void {
  const question = new Question("move", unit.id);
  const send = (dice: object): Promise<void> => order("roll", { name: "move", unit: unit.id, ...dice });
  openSheet(`Move: ${unit.name}`, () =>
    question.view((odds) => {
      const totals = odds.distributions.total?.map(({ value }) => value);
      return totals && totalEntry("What the dice made", totals, send);
    }),
  );
}

export function showRoll(unit: Unit, roll: RollRules): void {
  const enemies = enemiesInPlay(unit);
  let question = new Question(roll.id, unit.id, roll.needs_enemy ? enemies[0]?.id : undefined);
  const whose = (): object =>
    roll.for_side ? { side: unit.side } : { unit: unit.id, target: question.target };
  const send = (dice: object): Promise<void> => order("roll", { name: roll.id, ...whose(), ...dice });
  const results = roll.outcomes.map(({ id, text }) => button(capital(text), () => send({ outcome: id })));
  openSheet(`${roll.name}: ${roll.for_side ? unit.side : unit.name}`, () => [
    roll.needs_enemy &&
      menu(
        "Against",
        question.target ?? "",
        enemies.map(({ id, name }): Choice => [id, name]),
        (id) => (question = new Question(roll.id, unit.id, id)),
      ),
    question.view(({ possible, totals = [] }) => [
      possible && totals.length > 0 && totalEntry("What the dice made, before modifiers", totals, send),
      possible && totals.length === 0 && button("Do it", () => send({ seed: 0 }), "main"),
      folded("Just say what happened", results),
    ]),
  ]);
}

export function showFormations(unit: Unit): void {
  openSheet(`Formation: ${unit.name}`, () =>
    tabs(
      unit.formation,
      choicesOf(game().rules.formations),
      (formation) => order("set", { unit: unit.id, values: { formation } }),
      "chips",
    ),
  );
}

export function showMorale(unit: Unit): void {
  const set = (values: object): Promise<void> => order("set", { unit: unit.id, values });
  openSheet(`Morale: ${unit.name}`, () => [
    tabs(unit.morale, choicesOf(game().rules.morale_states), (morale) => set({ morale }), "chips"),
    unit.status === "in-play" && button("It is out of the game", () => set({ status: "lost" }), "danger"),
  ]);
}

/** A first tap gives the middle of the unit, and a second the way that it faces. */
export function startPlacing({ id, name }: Unit): void {
  closeSheet();
  busy.picking = {
    prompt: `Tap the table where the middle of ${name} is.`,
    take: ([x_mm, y_mm]) => {
      busy.picking = {
        prompt: "Now tap somewhere that it faces.",
        take: async ([x, y]) => {
          busy.picking = undefined;
          await order("place", {
            unit: id,
            x_mm,
            y_mm,
            heading_deg: ((Math.atan2(y - y_mm, x - x_mm) * 180) / Math.PI + 360) % 360,
          });
        },
      };
    },
  };
}

function details(unit: Unit): View {
  const { rules, seat } = game();
  const set = (name: string) => (value: string | number | boolean) =>
    change("set", { unit: unit.id, values: { [name]: value } });
  const lastMove = unit.moves[unit.moves.length - 1];
  return [
    row(
      menu("Morale", unit.morale, choicesOf(rules.morale_states), set("morale")),
      menu("Where", unit.status, choicesOf(["in-play", "reserve", "exited", "lost"]), set("status")),
    ),
    lastMove &&
      menu("Its last move was", lastMove.kind, MOVE_KINDS, (kind) =>
        change("correct_move", { unit: unit.id, kind }),
      ),
    (seat.umpire || seat.side !== "") && toggle("Hidden from the enemy", unit.hidden, set("hidden")),
    rules.initiative !== "none" &&
      !unit.activated &&
      button("Mark it as having acted", () => order("activate", { unit: unit.id })),
    rules.marks.map(({ id, means }) => stepper(capital(means || spoken(id)), unit.marks[id] ?? 0, set(id))),
  ];
}

function showDetails({ id, name }: Unit): void {
  openSheet(`State: ${name}`, () => {
    const unit = unitOf(id);
    return unit && details(unit);
  });
}

export function showOther(unit: Unit): void {
  const tests = game().rules.rolls.map((roll) =>
    entry(roll.name, unit.rolls_due.includes(roll.id) && "Due now", () => showRoll(unit, roll), "›"),
  );
  openSheet(unit.name, () =>
    h(
      "div",
      {},
      unit.status === "in-play" && [
        tests,
        entry("Place it by hand", "When the camera cannot see it", () => startPlacing(unit), "›"),
      ],
      entry("Change its state", "Morale, reserve, hiding and marks", () => showDetails(unit), "›"),
      entry("Add a note", "", () => showNote(unit), "›"),
    ),
  );
}
