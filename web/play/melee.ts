// A melee, with all the units that are in it.

import { h, type View } from "../shared/dom";
import { button, folded, row, stepper, tabs } from "../shared/widgets";
import { capital } from "../shared/words";
import { entersDice, Faces, rollForMe, wayOfEntering } from "./dice";
import { change, game, nameOf, order } from "./game";
import { Question, thrower, type Odds, type Throw } from "./odds";
import type { Unit } from "./state";

function unsureCharge({ unsure_charge: parties }: Odds): View {
  const rule = (aspect: string): View =>
    button(capital(aspect), () => change("override", { ...parties, values: { aspect } }));
  return (
    parties && [
      h("p.notice", {}, `Too close to call. Which quarter did ${nameOf(parties.unit)} begin its charge in?`),
      row(["front", "flank", "rear"].map(rule)),
    ]
  );
}

export class Melee {
  /** With either unit named first. Which one is matters only if the game has seen no charge. */
  private readonly questions: Record<string, Question>;
  private charger: string | undefined;
  private readonly faces = new Faces("melee");
  /** Of each unit against each of its enemies. */
  private readonly hits = new Map<string, number>();

  constructor(
    private readonly unit: Unit,
    private readonly target: Unit,
  ) {
    this.questions = {
      [unit.id]: new Question("melee", unit.id, target.id),
      [target.id]: new Question("melee", target.id, unit.id),
    };
  }

  view(): View {
    const { unit, target } = this;
    const isUnknown = this.questions[unit.id]?.answer?.charge_assumed === true && game().rules.has_dice;
    const question = this.questions[(isUnknown ? this.charger : undefined) ?? unit.id];
    const entry = (odds: Odds): View => {
      const fields = question && this.entry(question, odds);
      return [
        unsureCharge(odds),
        odds.possible || !game().rules.has_dice ? fields : folded("Enter hits all the same", fields),
      ];
    };
    return [
      isUnknown && [
        h("b", {}, "Vedette saw no charge. Who charged?"),
        tabs(
          this.charger,
          [unit, target].map(({ id, name }) => [id, name]),
          (id) => (this.charger = id),
        ),
      ],
      (!isUnknown || this.charger !== undefined) && question?.view(entry),
    ];
  }

  private entry({ unit, target }: Question, { possible, throws = [] }: Odds): View {
    const send = (dice: object): Promise<void> => order("melee", { unit, target, ...dice });
    const byDice = possible && entersDice("melee");
    const keyOf = (each: Throw): string => JSON.stringify([each.unit, each.target]);
    const hitsOf = (each: Throw): number => this.hits.get(keyOf(each)) ?? 0;
    const ofCamp = (isTargets: boolean): number[] =>
      throws.filter(({ of_target }) => of_target === isTargets).map(hitsOf);
    const field = (each: Throw): View =>
      byDice
        ? this.faces.pad(`Dice of ${thrower(each, throws)}`, each)
        : stepper(`Hits by ${thrower(each, throws)}`, hitsOf(each), (hits) =>
            this.hits.set(keyOf(each), hits),
          );
    const fight = (): Promise<void> =>
      send(byDice ? this.faces.members(throws) : { hits: ofCamp(false), target_hits: ofCamp(true) });
    return [
      possible && wayOfEntering("melee"),
      throws.map(field),
      row(
        possible && rollForMe(send),
        button("Fight", fight, "main", !byDice || this.faces.areAllIn(throws)),
      ),
    ];
  }
}
