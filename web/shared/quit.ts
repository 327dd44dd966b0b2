// Stopping Vedette from its own page, and the line of buttons that the guide and the game both have.

import { fetchBlob, NoAnswer, pause, post } from "./api";
import { h, type View } from "./dom";
import { reportProblem } from "./problem";
import { redraw } from "./screen";
import type { Seat } from "./site";
import { button, confirmFirst } from "./widgets";

/** Once Vedette has been stopped from this page: what became of the game. */
export let farewell: string | undefined;

async function answers(): Promise<boolean> {
  try {
    await fetchBlob("/icon.svg", undefined, 20);
    return true;
  } catch (error) {
    return !(error instanceof NoAnswer);
  }
}

async function reloadAtRestart(): Promise<void> {
  while (!(await answers())) await pause(2);
  location.reload();
}

async function quit(fate: string): Promise<void> {
  // It may stop before its answer has gone out.
  await post("/api/quit", {}).catch((error: unknown) => {
    if (!(error instanceof NoAnswer)) throw error;
  });
  // The server is the last to go, after the game has been saved.
  const end = Date.now() + 60_000;
  while (await answers()) {
    if (Date.now() > end)
      throw new Error("Vedette has not stopped yet; wait a little, and press Quit again.");
    await pause(0.3);
  }
  farewell = fate;
  redraw();
  void reloadAtRestart();
}

/** Only for the computer's own page. `loss` says why the game would not be kept, if it would not. */
export function quitButton(seat: Seat, label: string, loss = ""): View {
  const ask = (): void =>
    confirmFirst(
      "Quit Vedette?",
      `${loss || "Your games are kept, and can be carried on next time."} The phones and the projector stop too.`,
      "Quit",
      () =>
        quit(
          loss === ""
            ? "Your games are kept. Start Vedette again to carry on."
            : "The end of the game may not have been kept.",
        ),
    );
  return seat.may_host && !seat.umpire && button(label, ask, "plain quit");
}

export function programButtons(seat: Seat, loss = ""): View {
  return (
    seat.may_host &&
    h(
      "div.program",
      {},
      button("Report a problem", reportProblem, "plain"),
      quitButton(seat, "Quit Vedette", loss),
    )
  );
}
