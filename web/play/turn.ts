// Ending a turn.

import { h } from "../shared/dom";
import { closeSheet, openSheet } from "../shared/screen";
import { bullets, button, row } from "../shared/widgets";
import { game, order, units } from "./game";

function stillOwed(): string[] {
  const { rolls } = game().rules;
  return units()
    .filter(({ status }) => status === "in-play")
    .flatMap(({ name, rolls_due, must_move }) => [
      ...rolls
        .filter(({ id }) => rolls_due.includes(id))
        .map((roll) => `${name}: ${roll.name.toLowerCase()} is due.`),
      ...(must_move ? [`${name} has yet to fall back.`] : []),
    ]);
}

/** What is owed lapses with the turn, so the player is asked first. */
export async function endTurn(command: "next_turn" | "next_phase"): Promise<void> {
  if (stillOwed().length === 0) return order(command);
  openSheet("End the turn?", () => [
    h("p", {}, "These lapse if it ends now:"),
    bullets(stillOwed()),
    row(
      button("Not yet", closeSheet, "main"),
      button("End it anyway", () => order(command), "danger"),
    ),
  ]);
}
