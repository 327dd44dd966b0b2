// Who acts first: roll-offs, and cards that are dealt or drawn.

import { h, type View } from "../shared/dom";
import { closeSheet, openSheet } from "../shared/screen";
import { button, folded, hint, menu, row, type Choice } from "../shared/widgets";
import { rollForMe } from "./dice";
import { game, order, unitOf } from "./game";
import type { Unit } from "./state";

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const SUITS: Record<string, string> = { H: "♥", D: "♦", C: "♣", S: "♠" };

export function cardText(card: string): string {
  return card.slice(0, -1) + (SUITS[card.slice(-1)] ?? "");
}

const DECK: Choice[] = RANKS.flatMap((rank) =>
  Object.keys(SUITS).map((suit): Choice => [rank + suit, cardText(rank + suit)]),
);

export function showInitiative(): void {
  const { initiative } = game().rules;
  const [byVedette, byHand] =
    initiative === "deal"
      ? ["Deal for me", "With your own deck, say who won, and enter the units' cards as they are turned up."]
      : initiative === "draw"
        ? ["Draw for me", "With your own deck, say whose colour came up."]
        : ["Roll for me", "With your own dice, say who goes first."];
  let agreed = false;
  const send = (how: object): Promise<void> => order("initiative", { ...how, agreed });
  const choices = (): View => [
    rollForMe(send, byVedette, "main"),
    hint(byHand),
    game().play.sides.map(({ name }) => button(name, () => send({ side: name }))),
  ];
  openSheet("Who goes first?", () => {
    const { initiative: winner, cards_dealt } = game().play;
    if (winner === null || agreed) return choices();
    return [
      h("p", {}, `It has been settled this turn, and went to ${winner}.`),
      cards_dealt && h("p", {}, "A new deal replaces every card, even those that are face up."),
      hint("If a new turn has begun, end this one first."),
      row(
        button("Keep it", closeSheet, "main"),
        button("Settle it again", () => (agreed = true), "danger"),
      ),
    ];
  });
}

/** Two units that face each other turn their cards up. */
export class CardPair {
  private readonly entered: Record<string, string> = {};

  constructor(
    private readonly unit: Unit,
    private readonly target: Unit,
  ) {}

  view(): View {
    const { entered } = this;
    const pair = [this.unit, this.target].map((each) => unitOf(each.id) ?? each);
    const turnUp = (values?: object): Promise<void> =>
      order("activate", { unit: this.unit.id, target: this.target.id, values });
    const isDealt = game().play.cards_dealt;
    const ownDeck = [
      row(
        pair.map(({ id, name }) =>
          menu(
            `Card of ${name}`,
            entered[id] ?? "",
            [["", "Choose"], ...DECK],
            (card) => (entered[id] = card),
          ),
        ),
      ),
      button(
        "Enter these cards",
        () => turnUp(entered),
        isDealt ? "" : "main",
        pair.every(({ id }) => Boolean(entered[id])),
      ),
    ];
    const mayTurn = game().seat.may_play && this.unit.is_own;
    return [
      pair.map(({ name, card }) =>
        h(
          "p",
          {},
          `${name}: `,
          h("b", {}, card === null ? (isDealt ? "face down" : "no card yet") : cardText(card)),
        ),
      ),
      mayTurn &&
        (isDealt
          ? [button("Turn the cards up", () => turnUp(), "main"), folded("Use a real deck's", ownDeck)]
          : ownDeck),
    ];
  }
}
