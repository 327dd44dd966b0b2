// The first page: carry a game on, or make one.

import { get, post } from "../shared/api";
import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, card, closing, hint, problem, row, textField } from "../shared/widgets";
import { goTo, inTurn, openDemo, openGame, unprinted, type Draft, type Shelf } from "./draft";
import { withPlainKeys, type GameFile } from "./game_file";

const TABLE_MARKERS = [92, 93, 94, 95, 96, 97, 98, 99];

/** With `afresh` it has a new recording; otherwise it carries on the last. */
export function startGame(file: string, afresh: boolean): Promise<unknown> {
  return inTurn(() => post("/api/setup/start", {}, { file, afresh: Number(afresh) }));
}

/**
 * It takes the table, the tokens and the rules of the last game, so that their markers are printed only once. The
 * ruler's measure goes with that print, but a taped length does not outlast the laying of the markers.
 */
async function newGame(shelf: Shelf, name: string): Promise<void> {
  const last = shelf.games.find((game) => game.problem === undefined);
  const before =
    last && (withPlainKeys((await get<Draft>("/api/setup/game", { file: last.file })).game) as GameFile);
  if (before?.table) before.table.known_length = undefined;
  await openGame("", {
    format: "vedette-game/1",
    name,
    rules: before?.rules ?? "none",
    supplements: before?.supplements,
    dictionary: before?.dictionary ?? "4X4_100",
    table: before?.table ?? {
      width_mm: 1828.8,
      depth_mm: 1219.2,
      markers: TABLE_MARKERS.map((id) => ({ id, size_mm: 50 })),
    },
    tokens: before?.tokens ?? [{ kind: "pointer" }, { kind: "pointer" }, { kind: "next_turn" }],
  });
  if (!before?.table) for (const marker of TABLE_MARKERS) unprinted.add(marker);
  goTo("Rules");
}

function askForName(shelf: Shelf): void {
  let name = "";
  openSheet("A new game", () => [
    textField("What is it called?", name, (typed) => (name = typed), { placeholder: "The supply train" }),
    button(
      "Begin",
      closing(() => newGame(shelf, name.trim() || "Untitled game")),
      "main",
    ),
  ]);
}

async function tryDemo(): Promise<void> {
  await openDemo();
  goTo("Camera");
}

function savedGame(game: Shelf["games"][number], isLatest: boolean): View {
  const open = async (): Promise<void> => {
    await openGame(game.file);
    goTo("Rules");
  };
  const play =
    game.is_ready &&
    button(game.recorded ? "Carry on" : "Play", () => startGame(game.file, false), isLatest ? "main" : "");
  return card(
    game.name || game.file,
    game.problem ? problem(game.problem) : [hint(game.detail), row(button("Set up", open), play)],
  );
}

export function welcome(shelf: Shelf): View {
  const isFirstTime = shelf.games.length === 0;
  return h(
    "main.welcome.stack",
    {},
    h(
      "header",
      {},
      h("img", { src: "/icon.svg", alt: "" }),
      h("h1", {}, "Vedette"),
      h("p", {}, "It watches your table through a camera, and does the measuring."),
    ),
    problem(shelf.problem),
    row(
      button("Set up a new game", () => askForName(shelf), isFirstTime ? "main" : ""),
      button("Try a made-up table", tryDemo),
    ),
    isFirstTime &&
      hint(
        "You will need a printer, and a webcam that can see the whole table. A projector is optional. The made-up table needs none of them.",
      ),
    shelf.games.map((game, index) => savedGame(game, index === 0)),
    hint(`Games and their recordings are kept in ${shelf.folder}`),
  );
}
