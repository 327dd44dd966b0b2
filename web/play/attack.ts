// One unit against one enemy: fire, charge and melee.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, folded, row, tabs, type Choice } from "../shared/widgets";
import { spoken } from "../shared/words";
import { CardPair } from "./cards";
import { entersDice, Faces, numberPad, rollForMe, span, totalEntry, wayOfEntering } from "./dice";
import { canHit, change, chargeOnOffer, game, order, pairOf, unitOf } from "./game";
import { Melee } from "./melee";
import { Question, type Odds, type Throw } from "./odds";
import type { Pair, Unit } from "./state";

type Kind = "cards" | "fire" | "charge" | "melee";

class Attack {
  private readonly questions: Record<"fire" | "charge", Question>;
  private readonly parties: { unit: string; target: string };
  private readonly faces = new Faces("fire");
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
    this.kind =
      pair?.contact || (pair?.overlap && !canHit(pair))
        ? "melee"
        : turnsCards && unit.is_own
          ? "cards"
          : pair && !canHit(pair) && chargeOnOffer(pair) > 0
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
      measures && kind === "fire" && this.weaponChoice(),
      measures
        ? this.questions[kind].view((odds) => this.entry(odds))
        : h("p", {}, "Nothing is measured until it has been declared."),
      this.unit.is_own &&
        !declared &&
        !(kind === "fire" && measures && pair?.can_fire && !canHit(pair)) &&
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
    const isHopeless =
      odds.distributions.hits?.every(({ value, chance }) => value === 0 || chance === 0) ?? false;
    return (odds.possible && !isHopeless) || !game().rules.has_dice
      ? entry
      : folded("Enter hits all the same", entry);
  }

  private weaponChoice(): View {
    const { weapon = "", answer } = this.questions.fire;
    const choose = (chosen: string): void => {
      this.questions.fire = new Question("fire", this.unit.id, this.target.id, chosen || undefined);
    };
    const weapons = answer?.weapons ?? (weapon ? [weapon] : []);
    return (
      weapons.length > 0 &&
      tabs(weapon, [["", "All that bear"], ...weapons.map((id): Choice => [id, spoken(id)])], choose)
    );
  }

  private fireEntry({ possible, distributions, halved, throws = [] }: Odds): View {
    const send = (dice: object): Promise<void> =>
      order("fire", { ...this.parties, name: this.questions.fire.weapon, ...dice });
    const most = distributions.hits?.slice(-1)[0]?.value ?? 11;
    const label =
      game().rules.entry.fire === "hits"
        ? "Hits left after all the throws"
        : halved
          ? "Hits scored, after halving"
          : "Hits scored";
    const hits = numberPad(label, span(0, most), (number) => send({ hits: number }));
    if (!possible) return hits;
    const byDice = entersDice("fire");
    const pad = (each: Throw): View => {
      const weapon = [spoken(each.name ?? ""), each.figures].filter(Boolean).join(" ");
      const whose = each.name === null ? unitOf(each.unit)?.name : weapon;
      return this.faces.pad(throws.length > 1 ? `Dice of ${whose ?? ""}` : "Tap each die as it fell", each);
    };
    return [
      wayOfEntering("fire"),
      byDice ? throws.map(pad) : hits,
      row(
        rollForMe(send),
        byDice && button("Fire", () => send(this.faces.members(throws)), "main", this.faces.areAllIn(throws)),
      ),
    ];
  }

  private chargeEntry(odds: Odds): View {
    const send = (dice: object): Promise<void> => order("roll", { name: "charge", ...this.parties, ...dice });
    const totals = odds.distributions.total?.map(({ value }) => value);
    return totals && totalEntry("What the charge dice made", totals, send);
  }

  private closeCalls(pair: Pair): View {
    const isOfCharge = this.kind === "charge";
    const calls = pair.close_calls.filter(({ limit, otherwise }) =>
      isOfCharge ? otherwise.charge_chance !== pair.charge_chance || limit === "aspect" : limit !== "charge",
    );
    return calls.map(({ text, tape, ruling, name }) =>
      h(
        "div.notice.offer",
        {},
        h("span", {}, h("b", {}, "Too close to call. "), tape),
        (this.unit.is_own || this.target.is_own) &&
          Object.keys(ruling).length > 0 &&
          button(`Rule it ${text}`, () => change("override", { ...this.parties, name, values: ruling })),
      ),
    );
  }
}

export function showAttack(unit: Unit, target: Unit): void {
  const attack = new Attack(unit, target);
  openSheet(`${unit.name} against ${target.name}`, () => attack.view());
}
