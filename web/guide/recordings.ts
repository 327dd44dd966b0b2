// A game's recordings: carrying one on, and its report.

import { follower } from "../play/game";
import { openReport, showExports } from "../report/exports_sheet";
import { Report } from "../report/report";
import { insist, post } from "../shared/api";
import type { View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, card, hint, row } from "../shared/widgets";
import { inTurn, type Recording } from "./draft";

/** With no `recording` it begins a new one. */
export function startGame(file: string, recording?: number): Promise<unknown> {
  const query = { file, afresh: Number(recording === undefined), recording };
  return inTurn(() => insist(() => post("/api/setup/start", {}, query))).catch(async (error: unknown) => {
    // If only the reply was lost, the second try is refused because the game has started.
    await follower.catchUp();
    if (follower.state?.mode !== "game") throw error;
  });
}

function recordingCard(file: string, name: string, { number, played }: Recording, canPlay: boolean): View {
  const when = new Date(played * 1000).toLocaleString(undefined, { dateStyle: "full", timeStyle: "short" });
  const query = { file, recording: number };
  return card(
    `Game ${number}`,
    hint(`Last played on ${when}`),
    row(
      button("Read and correct", () => openReport(query), "main"),
      button("Share", () => showExports(Report.of(query), name)),
      canPlay && button("Carry on", () => startGame(file, number)),
    ),
  );
}

export function showRecordings(file: string, name: string, recordings: Recording[], canPlay: boolean): void {
  openSheet(name, () => recordings.map((recording) => recordingCard(file, name, recording, canPlay)));
}

/** It asks which, if there are several. */
export async function carryOn(file: string, name: string, recordings: Recording[]): Promise<void> {
  if (recordings.length > 1) showRecordings(file, name, recordings, true);
  else await startGame(file, 1);
}
