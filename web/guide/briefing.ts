/** What the report opens with: the scenario, and each side's players, aim and colour. */

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, card, closing, entry, menu, textArea, textField, type Choice } from "../shared/widgets";
import { draft, edit, sides } from "./draft";
import type { GameFile, SideEntry } from "./game_file";

const COLOURS: Choice[] = [
  ["", "To suit its name"],
  ...["blue", "red", "green", "grey", "yellow", "orange", "purple"].map((colour): Choice => [colour, colour]),
];

/** A game lists all of its sides or none, since one that is left out is taken to be misspelt. */
export function describedSides(game: GameFile): SideEntry[] {
  return sides().map((name) => ({
    ...game.sides?.find((each) => each.name.toLowerCase() === name.toLowerCase()),
    name,
  }));
}

function textOrNothing(typed: string): string | undefined {
  return typed.trim() === "" ? undefined : typed.trim();
}

function showBriefing(): void {
  let text = draft().briefing;
  const save = closing(() => edit((game) => (game.briefing = text.trim())));
  openSheet("The scenario", () => [
    textArea("Why are they fighting?", text, (typed) => (text = typed)),
    button("Save", save, "main"),
  ]);
}

function showSide(side: SideEntry): void {
  let { player = "", aim = "", colour = "" } = side;
  const save = closing(() =>
    edit((game) => {
      const typed = { player: textOrNothing(player), aim: textOrNothing(aim), colour: textOrNothing(colour) };
      game.sides = describedSides(game).map((each) =>
        each.name === side.name ? { ...each, ...typed } : each,
      );
    }),
  );
  openSheet(side.name, () => [
    textField("Played by", player, (typed) => (player = typed)),
    textField("Its aim", aim, (typed) => (aim = typed), { placeholder: "Hold the bridge until dusk" }),
    menu("Colour", colour, COLOURS, (chosen) => (colour = chosen)),
    button("Save", save, "main"),
  ]);
}

export function briefingCard(): View {
  const { game, briefing } = draft();
  const opening = briefing.length > 90 ? `${briefing.slice(0, 90)}…` : briefing;
  const sideLine = (side: SideEntry): View =>
    entry(
      side.name,
      [side.player, side.aim, side.colour].filter(Boolean).join(" · ") || "Its players, aim and colour",
      () => {
        showSide(side);
      },
      "›",
    );
  return card(
    "For the report",
    h(
      "div",
      {},
      entry("The scenario", opening || "Not told", showBriefing, "›"),
      describedSides(game).map(sideLine),
    ),
  );
}
