import { download } from "../shared/api";
import { h, type View } from "../shared/dom";
import { button, card, hint, row, tabs, toggle } from "../shared/widgets";
import { counted } from "../shared/words";
import { draft, edit, inTurn, unprinted } from "./draft";
import { scaleCard } from "./scale";

const STEPS = [
  "Print on matt paper at 100%, not “fit to page”, and measure the printed ruler with a tape.",
  "Cut along the dashes, and leave the white rim on.",
  "Glue each unit's markers flat on its stands, arrow to the front.",
  "Lay the large table markers round the edge of the table.",
];

let paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";

function print(only?: number[]): Promise<void> {
  return inTurn(async () => {
    await download("markers.pdf", "/api/setup/markers.pdf", {
      file: draft().file,
      paper,
      only: only?.join(),
    });
    unprinted.clear();
  });
}

export function printStep(): View {
  const { game, units } = draft();
  const onStands = units.flatMap(({ markers }) => markers);
  const others = [
    ...(game.table?.markers ?? []).map(({ id }) => id),
    ...(game.tokens ?? []).map(({ marker }) => marker),
  ];
  const all = [...onStands, ...others.flatMap((marker) => marker ?? [])];
  const fresh = all.filter((marker) => unprinted.has(marker));
  const setTokens = (on: boolean): Promise<void> =>
    edit((edited) => {
      edited.tokens = on ? [{ kind: "pointer" }, { kind: "pointer" }, { kind: "next_turn" }] : undefined;
    });
  return [
    card(
      "",
      h(
        "p",
        {},
        `${counted(onStands.length, "marker")} for stands, and ${game.table?.markers?.length ?? 0} for the table.`,
      ),
      toggle(
        "Tokens too",
        (game.tokens?.length ?? 0) > 0,
        setTokens,
        "Two pointers to measure and choose with, and a card that ends the turn.",
      ),
      tabs(
        paper,
        [
          ["a4", "A4"],
          ["letter", "US Letter"],
        ],
        (chosen) => (paper = chosen),
      ),
      row(
        fresh.length > 0 &&
          fresh.length < all.length &&
          button(`Only the ${fresh.length} new`, () => print(fresh)),
        button("Download them all", () => print(), "main"),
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
