// One unit against one enemy: fire, charge and melee.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, folded, row, tabs, type Choice } from "../shared/widgets";
import { CardPair } from "./cards";
import { dicePad, entering, numberPad, rollForMe, span, wayOfEntering } from "./dice";
import { change, game, order, pairOf, unitOf } from "./game";
import { Melee } from "./melee";
import { Question, type Odds } from "./odds";
import type { Answers, Pair, Unit } from "./state";

type Kind = "cards" | "fire" | "charge" | "melee";

class Attack {
  private readonly questions: Record<"fire" | "charge", Question>;
  private readonly parties: { unit: string; target: string };
  private readonly rolls: number[] = [];
  private readonly melee: Melee;
  private readonly cards: CardPair;
  private kind: Kind;

  constructor(
    private readonly unit: Unit,
    private readonly target: Unit,
  ) {
    this.parties = { unit: unit.id, target: target.id };
    const question = (kind: Kind): Question => new Question(kind, unit.id, target.id);
    this.questions = { fire: question("fire"), charge: question("charge") };
    this.melee = new Melee(unit, target);
    this.cards = new CardPair(unit, target);
    const pair = pairOf(unit.id, target.id);
    const turnsCards =
      game().rules.initiative === "deal" && game().play.cards_dealt && !unit.activated && !target.activated;
    this.kind = pair?.contact
      ? "melee"
      : turnsCards && unit.is_own
        ? "cards"
        : pair && !pair.can_fire && pair.charge_chance > 0
          ? "charge"
          : "fire";
  }

  view(): View {
    const { rules } = game();
    const kinds: Choice<Kind>[] = [
      ["cards", "Cards"],
      ["fire", "Fire"],
      ["charge", "Charge"],
      ["melee", "Melee"],
    ];
    const offered = kinds.filter(([kind]) =>
      kind === "cards" ? rules.initiative === "deal" : kind !== "charge" || rules.has_dice,
    );
    const { kind } = this;
    return [
      tabs(kind, offered, (chosen) => (this.kind = chosen)),
      kind === "cards" ? this.cards.view() : kind === "melee" ? this.melee.view() : this.measured(kind),
    ];
  }

  private measured(kind: "fire" | "charge"): View {
    const { settings, seat } = game();
    const declared = unitOf(this.unit.id)?.declared_target === this.target.id;
    const measures = settings.ranges || seat.umpire || declared;
    const pair = pairOf(this.unit.id, this.target.id);
    return [
      pair && this.closeCalls(pair),
      measures
        ? this.questions[kind].view((odds) => this.entry(odds))
        : h("p", {}, "Nothing is measured until it has been declared."),
      this.unit.is_own &&
        !declared &&
        button(
          kind === "fire" ? "Declare this shot" : "Declare this charge",
          () => change("declare", { ...this.parties, name: kind }),
          measures ? "" : "main",
        ),
    ];
  }

  private entry(odds: Odds): View {
    if (this.kind === "charge") return this.chargeEntry(odds);
    const entry = this.fireEntry(odds);
    return odds.possible || !game().rules.has_dice ? entry : folded("Enter hits all the same", entry);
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
    const send = (dice: object): Promise<void> => order("roll", { name: "charge", ...this.parties, ...dice });
    const totals = odds.distributions.total?.map(({ value }) => value);
    return (
      totals && [numberPad("What the charge dice made", totals, (total) => send({ total })), rollForMe(send)]
    );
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
    const isOfCharge = this.kind === "charge";
    const calls = pair.close_calls.filter(({ limit, otherwise }) =>
      isOfCharge ? otherwise.charge_chance !== pair.charge_chance : limit !== "charge",
    );
    return calls.map(({ otherwise, text, tape }) => {
      const differing = fields.filter(
        (field) => otherwise[field] !== pair[field] && otherwise[field] !== null,
      );
      const values = Object.fromEntries(differing.map((field) => [field, String(otherwise[field])]));
      return h(
        "div.notice.offer",
        {},
        h("span", {}, h("b", {}, "Too close to call. "), tape),
        (this.unit.is_own || this.target.is_own) &&
          differing.length > 0 &&
          button(`Rule it ${text}`, () => change("override", { ...this.parties, values })),
      );
    });
  }
}

export function showAttack(unit: Unit, target: Unit): void {
  const attack = new Attack(unit, target);
  openSheet(`${unit.name} against ${target.name}`, () => attack.view());
}
