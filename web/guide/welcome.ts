// The first page: carry a game on, or make one.

import { post } from "../shared/api";
import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, card, closing, folded, hint, problem, row, textField, toggle } from "../shared/widgets";
import { goTo, guide, openDemo, openGame, type Army, type Shelf } from "./draft";
import { armyDetail, picked } from "./own_armies";
import { carryOn, showRecordings, startGame } from "./recordings";

type SavedGame = Shelf["games"][number];

function askForName(shelf: Shelf): void {
  let name = "";
  const armies = shelf.armies.filter(({ put_away }) => !put_away);
  const chosen = new Set<Army>();
  const unitsOf = (army: Army, index: number, all: Army[]): ReturnType<typeof picked> => {
    const hasNamesake = all
      .slice(0, index)
      .some(({ side }) => side.toLowerCase() === army.side.toLowerCase());
    return picked(army, hasNamesake ? `${army.side} ${index + 1}` : "");
  };
  const begin = async (): Promise<void> => {
    const units = [...chosen].flatMap(unitsOf);
    await openGame("", { ...shelf.next_game, name: name.trim() || "Untitled game", units });
    goTo("Rules");
  };
  openSheet("A new game", () => [
    textField("What is it called?", name, (typed) => (name = typed), { placeholder: "The supply train" }),
    armies.length > 0 && hint("Which of your armies play? You can add others later."),
    armies.map((army) =>
      toggle(
        army.name,
        chosen.has(army),
        (on) => (on ? chosen.add(army) : chosen.delete(army)),
        armyDetail(army),
      ),
    ),
    row(button("Begin", closing(begin), "main")),
  ]);
}

async function tryDemo(): Promise<void> {
  await openDemo();
  goTo("Camera");
}

async function putAway(file: string, away: boolean): Promise<void> {
  guide.shelf = await post<Shelf>("/api/setup/put-away", {}, { file, away: Number(away) });
}

function savedGame(game: SavedGame, isLatest: boolean): View {
  const { file, recordings, is_ready = false } = game;
  const name = game.name || file;
  const open = async (): Promise<void> => {
    await openGame(file);
    goTo("Rules");
  };
  const [label, play] =
    recordings.length > 0
      ? ["Carry on", () => carryOn(file, name, recordings)]
      : ["Play", () => startGame(file)];
  return h(
    "section.card.stack",
    { key: file, "aria-label": name },
    h(
      "header.titled",
      {},
      h("h3", {}, name),
      button("Put away", () => putAway(file, true), "plain"),
    ),
    game.problem === undefined ? hint(game.detail) : problem(game.problem),
    row(
      button(game.problem === undefined ? "Set up" : "Try to open it", open),
      recordings.length > 0 && button("Report", () => showRecordings(file, name, recordings, is_ready)),
      is_ready && button(label, play, isLatest ? "main" : ""),
    ),
  );
}

function shelfLine(file: string, name: string, detail: string, isAway: boolean): View {
  return h(
    "div.titled",
    { key: file },
    h("span.words", {}, h("b", {}, name), h("span.hint", {}, detail)),
    button(isAway ? "Bring back" : "Put away", () => putAway(file, !isAway), "plain"),
  );
}

export function welcome(shelf: Shelf, foot: View): View {
  const isFirstTime = shelf.games.length === 0;
  const armies = shelf.armies.filter(({ put_away }) => !put_away);
  const armyLine = (army: Army): View => shelfLine(army.file, army.name, armyDetail(army), army.put_away);
  const away = [
    ...shelf.games
      .filter(({ put_away }) => put_away)
      .map(({ file, name, detail = "" }) => shelfLine(file, name, detail, true)),
    ...shelf.armies.filter(({ put_away }) => put_away).map(armyLine),
  ];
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
    [shelf.problem, ...shelf.mistakes].map(problem),
    row(
      button("Set up a new game", () => askForName(shelf), isFirstTime ? "main" : ""),
      button("Try a made-up table", tryDemo),
    ),
    isFirstTime &&
      hint(
        "You will need a printer and a phone. A webcam and a projector are optional. The made-up table needs none of them.",
      ),
    shelf.games.filter(({ put_away }) => !put_away).map((game, index) => savedGame(game, index === 0)),
    shelf.lone_recordings.map(({ file, name, recordings }) =>
      card(
        name,
        hint("A recording whose game file is not in this folder."),
        row(button("Report", () => showRecordings(file, name, recordings, false))),
      ),
    ),
    armies.length > 0 && card("Your armies", armies.map(armyLine)),
    away.length > 0 && folded("Put away", away),
    hint(`Games, their recordings and your armies are kept in ${shelf.folder}`),
    foot,
  );
}
