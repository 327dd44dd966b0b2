import { download } from "../shared/api";
import { h, type View } from "../shared/dom";
import { bullets, button, card, hint, row, tabs, toggle } from "../shared/widgets";
import { counted } from "../shared/words";
import { change, draft, edit, inTurn, openGame } from "./draft";
import { scaleCard } from "./scale";

const STEPS = [
  "Print on matt paper at 100%, not “fit to page”, and measure the printed ruler with a tape.",
  "Cut along the dashes, and leave the white rim on.",
  "Slip each tab under its base, or glue the marker on, as its caption says.",
  "Lay the large table markers round the edge of the table.",
];

export let paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";

export function paperTabs(): View {
  return tabs(
    paper,
    [
      ["a4", "A4"],
      ["letter", "US Letter"],
    ],
    (chosen) => (paper = chosen),
  );
}

function print(only?: number[]): Promise<void> {
  return inTurn(async () => {
    await download("markers.pdf", "/api/setup/markers.pdf", {
      file: draft().file,
      paper,
      only: only?.join(),
    });
    await openGame(draft().file);
  });
}

/** It stays, whatever is closed meanwhile, until the player says that he has done it. */
export function swapsCard(): View {
  const { swaps } = draft();
  return (
    swaps.length > 0 &&
    card(
      "Markers to swap",
      bullets(swaps.map(({ text }) => text)),
      hint("The new ones are under Print."),
      row(button("I have swapped them", () => change("/api/setup/swapped"))),
    )
  );
}

export function printStep(): View {
  const { game, units, to_print, swaps } = draft();
  // One that is to be swapped in may count as printed, and yet be in a friend's box.
  const fresh = [...new Set([...to_print, ...swaps.map(({ marker }) => marker)])];
  const onStands = units.flatMap(({ markers }) => markers);
  const count = onStands.length + (game.table?.markers?.length ?? 0) + (game.tokens?.length ?? 0);
  const isPartly = fresh.length > 0 && fresh.length < count;
  const setTokens = (on: boolean): Promise<void> =>
    edit((edited) => {
      edited.tokens = on ? [{ kind: "pointer" }, { kind: "pointer" }, { kind: "next_turn" }] : undefined;
    });
  return [
    swapsCard(),
    card(
      "",
      h(
        "p",
        {},
        `${counted(onStands.length, "marker")} for stands, and ${game.table?.markers?.length ?? 0} for the table.`,
      ),
      count > 0 &&
        fresh.length === 0 && [
          h("p.good", {}, "None is new."),
          hint(
            "Markers that were chosen on another computer count as printed. If they were not, download them all.",
          ),
        ],
      toggle(
        "Tokens too",
        (game.tokens?.length ?? 0) > 0,
        setTokens,
        "Two pointers to measure and choose with, and a card that ends the turn.",
      ),
      paperTabs(),
      row(
        button("Download them all", () => print(), isPartly || fresh.length === 0 ? "" : "main"),
        isPartly && button(`Only the ${fresh.length} new`, () => print(fresh), "main"),
      ),
    ),
    card(
      "Then",
      h(
        "ol.bullets",
        {},
        STEPS.map((step) => h("li", {}, step)),
      ),
      hint("An army keeps its markers from game to game, so this is done once."),
    ),
    scaleCard(),
  ];
}
