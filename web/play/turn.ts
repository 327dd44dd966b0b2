// Ending a turn, and settling what came of its fighting.

import { Refusal } from "../shared/api";
import { h, type View } from "../shared/dom";
import { closeSheet, openSheet, redraw } from "../shared/screen";
import { bullets, button, hint, problem, row } from "../shared/widgets";
import { change, follower, game, nameOf, order, rollsDue, units } from "./game";
import { lacksPicture } from "./look";
import { notice, type MaybeNotice } from "./notices";
import type { GameState } from "./state";
import {
  draftOf,
  dropReturnedStands,
  guessesOf,
  isHurt,
  meleesOf,
  settlementOf,
  type Draft,
  type Guesses,
} from "./turn_draft";
import { guessesView } from "./turn_sheet";

type Ending = "next_turn" | "next_phase";

/** What the table showed of the last turn. It is asked for once. */
let lastTurn: { turn: number; guesses?: Guesses } | undefined;

export function forgetLastTurn(): void {
  lastTurn = undefined;
}

/** A unit's tests and its falling back are settled with its fighting. Those of the other units lapse. */
function stillOwed(draft: Draft | undefined, whose: "settled" | "others"): string[] {
  const isSettled = (id: string): boolean =>
    draft !== undefined &&
    (isHurt(draft, id) || meleesOf(draft, id).length > 0 || Boolean(draft.units.get(id)?.fate));
  return units()
    .filter(({ id, status }) => status === "in-play" && isSettled(id) === (whose === "settled"))
    .flatMap((unit) => [
      ...rollsDue(unit).map((roll) => `${unit.name}: ${roll.name.toLowerCase()} is due.`),
      ...(unit.must_move ? [`${unit.name} has yet to fall back.`] : []),
    ]);
}

function warnings(draft?: Draft): View {
  const owed = (whose: "settled" | "others", words: string): View => {
    const lines = stillOwed(draft, whose);
    return lines.length > 0 && [h("p", {}, words), bullets(lines)];
  };
  return [
    lacksPicture(game()) &&
      h("p", {}, "The table has not been photographed this turn, so its moves would count in the next."),
    owed("settled", "Settle these first. What this sheet says of each unit is taken as the outcome:"),
    owed("others", "These lapse if it ends now:"),
  ];
}

function prefaceOf(draft: Draft, isAgreed: boolean): string {
  if (isAgreed) return "This turn has been confirmed. What you enter here is added to it.";
  const hasGuess =
    draft.melees.some(({ fought }) => fought) ||
    [...draft.units].some(([id, { fate }]) => isHurt(draft, id) || fate !== "");
  return hasGuess
    ? "These are guesses from the table. Change what is wrong."
    : "The table showed no losses. Add what it missed.";
}

const OVERTAKEN =
  "Someone else has just entered some of this turn's fighting. Take out what they have covered, since this is added to it.";

/** A stand may be put back, or answered for, while the sheet is open. Throws what to say if one was. */
async function catchUpWithTable(draft: Draft): Promise<void> {
  const now = await guessesOf(draft.turn).catch(() => undefined);
  const names = (now ? dropReturnedStands(draft, now) : []).map(nameOf).join(", ");
  if (names === "") return;
  throw new Error(
    `Nothing was entered, since a stand is back on the table or has been answered for. The losses of ${names} have changed: look again, and confirm.`,
  );
}

function showGuesses(draft: Draft, after: string, ending?: Ending, wasOvertaken = false): void {
  const body = guessesView(draft);
  const agreed = game().settled_turn >= draft.turn;
  // The token, or another player, may end the turn while the sheet is open.
  const endsIt = (): boolean => ending !== undefined && game().play.turn === draft.turn;
  const endIt = (): unknown => (ending && endsIt() ? order(ending, { after: game().version }) : closeSheet());
  let isSent = false;
  const send = async (): Promise<unknown> => {
    const settlement = { ...settlementOf(draft), agreed, after };
    if (!endsIt() && !isSent) return order("settle", settlement);
    if (!isSent) await change("settle", settlement);
    isSent = true;
    return endIt();
  };
  const confirm = (): Promise<unknown> =>
    send().catch(async (error: unknown) => {
      if (isSent || !(error instanceof Refusal)) throw error;
      if ("stale" in error.reply) {
        await follower.catchUp();
        showGuesses(draft, game().version, ending, true);
      } else {
        await catchUpWithTable(draft);
      }
      throw error;
    });
  const preface = wasOvertaken ? problem(OVERTAKEN) : hint(prefaceOf(draft, agreed));
  openSheet(`The fighting of turn ${draft.turn}`, () => [
    preface,
    endsIt() && warnings(draft),
    h("div.stack.guesses", {}, body()),
    h(
      "div.row.verdict",
      {},
      button(endsIt() ? "Skip" : "Later", endIt),
      button(
        wasOvertaken ? "Add this as well" : endsIt() ? "Confirm and end the turn" : "Confirm",
        confirm,
        wasOvertaken ? "" : "main",
      ),
    ),
  ]);
}

/** What is owed lapses with the turn, and what the table shows is a guess, so the player is asked first. */
export async function endTurn(command: Ending): Promise<void> {
  const { version, play } = game();
  const guesses = await guessesOf(play.turn).catch(() => undefined);
  if (guesses && !guesses.quiet) {
    showGuesses(draftOf(guesses), version, command);
    return;
  }
  if (stillOwed(undefined, "others").length === 0 && !lacksPicture(game()))
    return order(command, { after: version });
  openSheet("End the turn?", () => [
    warnings(),
    row(
      button("Not yet", closeSheet, "main"),
      button("End it anyway", () => order(command, { after: version }), "danger"),
    ),
  ]);
}

async function showLastTurn(): Promise<void> {
  const { version, play } = game();
  showGuesses(draftOf(await guessesOf(play.turn - 1)), version);
}

export function lastTurnButton({ play, seat }: GameState): View {
  return (
    seat.may_play &&
    play.turn > 1 &&
    button(`Losses and routs of turn ${play.turn - 1}`, showLastTurn, "plain")
  );
}

/** However a turn ended, its guesses are on offer until the next does. */
export function lastTurnOffer({ play, seat, settled_turn }: GameState): MaybeNotice {
  const turn = play.turn - 1;
  if (!seat.may_play || turn <= settled_turn) {
    forgetLastTurn();
    return undefined;
  }
  if (lastTurn?.turn !== turn) {
    const asked: typeof lastTurn = (lastTurn = { turn });
    guessesOf(turn)
      .then((guesses) => (asked.guesses = guesses))
      .then(redraw, () => undefined);
  }
  const { guesses } = lastTurn;
  if (!guesses) return undefined;
  if (!guesses.quiet)
    return notice(`Turn ${turn} seems to have had fighting.`, button("Check it", showLastTurn));
  const wasInRange = !guesses.has_dice && guesses.units.some((unit) => unit.shooter_is_likely);
  return wasInRange && notice(`Any losses to fire in turn ${turn}?`, button("Add them", showLastTurn));
}
