// The table, as large as it will go, for everyone to watch.

import { h, type View } from "../shared/dom";
import { button, problem } from "../shared/widgets";
import { busy, sideClass, units } from "./game";
import { turnHeading, victoryText } from "./page";
import type { GameState } from "./state";
import { tableView, viewControls } from "./table_view";

function armies({ play }: GameState): View {
  return play.sides.map(({ name }) => {
    const lines = units()
      .filter(({ side }) => side === name)
      .map((unit) =>
        h(
          "p",
          { class: unit.status !== "in-play" && "hint" },
          h("span", {}, unit.name),
          h("b", {}, unit.counts_hits ? `${unit.hits} hits` : unit.figures),
        ),
      );
    return lines.length > 0 && h("section.army", { class: sideClass(name) }, h("h3", {}, name), lines);
  });
}

export function tvPage(state: GameState): View {
  document.title = `${state.game} · Vedette`;
  const fill =
    !document.fullscreenElement &&
    button("Fill the screen", () => document.documentElement.requestFullscreen(), "plain");
  return h(
    "main.tv",
    {},
    h(
      "div.table",
      {},
      tableView((id) => (busy.unit = id)),
    ),
    h(
      "aside.stack",
      {},
      turnHeading(state),
      problem(state.problem),
      problem(state.warning),
      state.unread && h("div.notice.unread", {}, state.unread.text),
      state.play.victory && h("div.notice", {}, victoryText(state)),
      h("div.armies.stack", {}, armies(state)),
      viewControls(fill),
    ),
  );
}
