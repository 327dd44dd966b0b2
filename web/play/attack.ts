// One unit against one enemy: fire, charge and melee.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, folded, row, stepper, tabs } from "../shared/widgets";
import { dicePad, numberPad, rollForMe, span } from "./dice";
import { change, game, order, pairOf, unitOf } from "./game";
import { measured } from "./measured";
import { Question, type Odds } from "./odds";
import type { Answers, Pair, Unit } from "./state";

type Kind = "fire" | "charge" | "melee";

/** Players keep to one way, so it is remembered. */
let entering: "hits" | "dice" = "hits";

function wayOfEntering(): View {
  return tabs(
    entering,
    [
      ["hits", "Enter hits"],
      ["dice", "Enter each die"],
    ],
    (way) => (entering = way),
  );
}

class Attack {
  private readonly questions: Record<Kind, Question>;
  private readonly parties: { unit: string; target: string };
  private readonly rolls: number[] = [];
  private readonly melee = { rolls: [] as number[], target_rolls: [] as number[], hits: 0, target_hits: 0 };
  private kind: Kind;

  constructor(
    private readonly unit: Unit,
    private readonly target: Unit,
  ) {
    this.parties = { unit: unit.id, target: target.id };
    const question = (kind: Kind): Question => new Question(kind, unit.id, target.id);
    this.questions = { fire: question("fire"), charge: question("charge"), melee: question("melee") };
    const pair = pairOf(unit.id, target.id);
    this.kind = pair?.contact
      ? "melee"
      : pair && !pair.can_fire && pair.charge_chance > 0
        ? "charge"
        : "fire";
  }

  view(): View {
    const { settings, seat } = game();
    const declared = unitOf(this.unit.id)?.declared_target === this.target.id;
    const measures = settings.ranges || seat.umpire || declared || this.kind === "melee";
    const declare = (style: string): View =>
      button(
        this.kind === "fire" ? "Declare this shot" : "Declare this charge",
        () => change("declare", { ...this.parties, name: this.kind }),
        style,
      );
    const pair = pairOf(this.unit.id, this.target.id);
    return [
      tabs(
        this.kind,
        [
          ["fire", "Fire"],
          ["charge", "Charge"],
          ["melee", "Melee"],
        ],
        (kind) => (this.kind = kind),
      ),
      this.kind !== "melee" && pair && this.closeCalls(pair),
      measures
        ? this.questions[this.kind].view((odds) => this.entry(odds))
        : h("p", {}, "Nothing is measured until it has been declared."),
      this.unit.is_own && !declared && this.kind !== "melee" && declare(measures ? "" : "main"),
    ];
  }

  private entry(odds: Odds): View {
    if (this.kind === "charge") return this.chargeEntry(odds);
    const entry = this.kind === "fire" ? this.fireEntry(odds) : this.meleeEntry(odds);
    return odds.possible ? entry : folded("Enter hits all the same", entry);
  }

  private fireEntry(odds: Odds): View {
    const send = (dice: object): Promise<void> => order("fire", { ...this.parties, ...dice });
    const most = odds.distributions.hits?.slice(-1)[0]?.value ?? 11;
    const hits = numberPad("Hits scored, after any halving", span(0, most), (number) =>
      send({ hits: number }),
    );
    if (!odds.possible) return hits;
    const dice = odds.dice ?? 0;
    return [
      wayOfEntering(),
      entering === "hits"
        ? hits
        : dicePad("Tap each die as it fell", game().rules.die_sides.fire, dice, this.rolls),
      row(
        rollForMe(send),
        entering === "dice" &&
          button("Fire", () => send({ rolls: this.rolls }), "main", this.rolls.length >= dice),
      ),
    ];
  }

  private chargeEntry(odds: Odds): View {
    const send = (dice: object): Promise<void> =>
      order("roll", { name: "charge", unit: this.unit.id, ...dice });
    const totals = odds.distributions.total?.map(({ value }) => value);
    return (
      totals && [numberPad("What the charge dice made", totals, (total) => send({ total })), rollForMe(send)]
    );
  }

  private meleeEntry(odds: Odds): View {
    const send = (dice: object): Promise<void> => order("melee", { ...this.parties, ...dice });
    const { melee, unit, target } = this;
    const sides = game().rules.die_sides.melee;
    const byDice = odds.possible && entering === "dice";
    const entered = byDice
      ? { rolls: melee.rolls, target_rolls: melee.target_rolls }
      : { hits: melee.hits, target_hits: melee.target_hits };
    return [
      odds.possible && wayOfEntering(),
      byDice
        ? [
            dicePad(`Dice of ${unit.name}`, sides, odds.dice ?? 0, melee.rolls),
            dicePad(`Dice of ${target.name}`, sides, odds.target_dice ?? 0, melee.target_rolls),
          ]
        : [
            stepper(`Hits by ${unit.name}`, melee.hits, (hits) => (melee.hits = hits)),
            stepper(`Hits by ${target.name}`, melee.target_hits, (hits) => (melee.target_hits = hits)),
          ],
      row(
        odds.possible && rollForMe(send),
        button("Fight", () => send(entered), "main"),
      ),
    ];
  }

  private closeCalls(pair: Pair): View {
    const fields: (keyof Answers)[] = [
      "band",
      "in_arc",
      "enfilade",
      "line_of_fire",
      "cover",
      "can_fire",
      "charge_chance",
    ];
    return pair.close_calls.map(({ limit, margin_mm, otherwise }) => {
      const differing = fields.filter(
        (field) => otherwise[field] !== pair[field] && otherwise[field] !== null,
      );
      const values = Object.fromEntries(differing.map((field) => [field, String(otherwise[field])]));
      return h(
        "div.notice",
        {},
        h(
          "span",
          {},
          `Too close to call at ${measured(pair.range_mm, pair.doubtful)}: ${limit}, by ${Math.abs(margin_mm).toFixed(1)} mm.`,
        ),
        (this.unit.is_own || this.target.is_own) &&
          differing.length > 0 &&
          button("Rule the other way", () => change("override", { ...this.parties, values })),
      );
    });
  }
}

export function showAttack(unit: Unit, target: Unit): void {
  const attack = new Attack(unit, target);
  openSheet(`${unit.name} against ${target.name}`, () => attack.view());
}
