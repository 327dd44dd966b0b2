// The switches, the other screens, and stopping.

import { showAccuracy } from "../shared/accuracy";
import { post } from "../shared/api";
import { showCameras } from "../shared/cameras";
import type { View } from "../shared/dom";
import { showPhones } from "../shared/phones";
import { pageLink, projectorSetup } from "../shared/projector_setup";
import { programButtons } from "../shared/quit";
import { openSheet } from "../shared/screen";
import {
  button,
  card,
  confirmFirst,
  entry,
  hint,
  row,
  tabs,
  textField,
  toggle,
  type Choice,
} from "../shared/widgets";
import { ask, busy, change, game, order } from "./game";
import { absentStands, showLifted } from "./lifted";
import { showReports } from "./log";
import type { Stage } from "./state";
import { endTurn } from "./turn";

const STAGES: Choice<Stage>[] = [
  ["deploying", "Deploy"],
  ["playing", "Play"],
  ["paused", "Pause"],
  ["packing_up", "Pack up"],
];
const EDGES: Choice[] = [
  ["near", "Near"],
  ["far", "Far"],
  ["left", "Left"],
  ["right", "Right"],
];

function startTape(): void {
  const cancel = (): Promise<unknown> => change("tape");
  const first = (from_mm: number[]): void => {
    busy.picking = {
      prompt: "Tap wherever the other end should be.",
      cancel,
      take: (to_mm) => change("tape", { from_mm, to_mm }),
    };
  };
  busy.picking = { prompt: "Tap one end of the tape.", cancel, take: first };
}

async function showPositions(): Promise<void> {
  const { positions } = await ask<{ positions: string[] }>("positions");
  let name = `${game().game} turn ${game().play.turn}`
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()
    .slice(-50);
  openSheet("Saved positions", () => [
    hint(
      "Save where everything stands before you pack up. Laying it out shows each stand's place, which turns green when the stand is back.",
    ),
    textField("Name", name, (typed) => (name = typed)),
    button("Save this position", () => order("save_position", { name }), "main"),
    positions.map((saved) => entry(saved, "", () => order("lay_out", { name: saved }), "Lay out")),
  ]);
}

function showSeats(): void {
  const edges = new Map<string, string>();
  openSheet("Where the players sit", () => [
    hint("Each side's labels face its edge of the table. Vedette guesses the edges from the deployment."),
    game().play.sides.map(({ name: side }) =>
      card(
        side,
        tabs(edges.get(side), EDGES, async (edge) => {
          await change("seat", { side, edge });
          edges.set(side, edge);
        }),
      ),
    ),
  ]);
}

function switches(): View {
  const { settings, seat } = game();
  return card(
    "On the table",
    toggle(
      "Measuring in advance",
      settings.ranges,
      (on) => change("ranges", { on }),
      "When it is off, a range shows only once the shot is declared.",
    ),
    toggle(
      "Terrain outlines",
      settings.show_terrain,
      (on) => change("show_terrain", { on }),
      "For laying the scenery out under a projector.",
    ),
    tabs(
      settings.units,
      [
        ["inches", "Inches"],
        ["centimetres", "Centimetres"],
      ],
      (units) => change("units", { units }),
    ),
    row(button("Saved positions", showPositions), button("Players' seats", showSeats)),
    (settings.ranges || seat.umpire) && button("Measure between two points", startTape),
  );
}

function endGame(): void {
  confirmFirst(
    "Close this game?",
    "It is saved, and you can carry it on from the first page.",
    "Close the game",
    () => post("/api/end", {}),
  );
}

/** Why the game would not be kept if Vedette stopped now; empty if it would. */
export function lossAtQuitting(): string {
  return game().recorded ? game().warning : "This game is not being recorded, so it will be lost.";
}

export function morePanel(): View {
  const { seat, stage, rules, recorded, can_end, game: name } = game();
  return [
    seat.may_play && [
      card(
        name,
        tabs(stage, STAGES, (chosen) => change("stage", { stage: chosen })),
        hint(`Moves count only while playing. The rules are ${rules.name}.`),
        row(
          button("End the turn", () => endTurn("next_turn")),
          recorded && button("Report", showReports),
        ),
        absentStands(game()).length > 0 && button("Lifted stands", showLifted),
      ),
      switches(),
    ],
    card(
      "Screens",
      seat.may_host && row(button("Phones and seats", showPhones), button("Cameras", showCameras)),
      row(
        pageLink("/tv", "Television"),
        seat.may_play &&
          button("Projector", () => openSheet("The projector", () => projectorSetup(game().projector))),
      ),
      button("How well it measures", showAccuracy),
    ),
    seat.may_host && can_end && button("Close this game", endGame, "danger"),
    programButtons(seat, lossAtQuitting()),
  ];
}
