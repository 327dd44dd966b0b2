// Photographing the table while a game is being set up.

import { post } from "../shared/api";
import { h, type View } from "../shared/dom";
import { redraw } from "../shared/screen";
import type { SiteState } from "../shared/site";
import { cameraButton, hint, problem } from "../shared/widgets";

let isSending = false;

async function send(file: File): Promise<void> {
  isSending = true;
  redraw();
  await post("/api/frames", file).finally(() => (isSending = false));
}

export function photographButton(style = "main"): View {
  return cameraButton("Photograph the table", send, style);
}

/** For a player's phone, while the guide wants a photograph. */
export function photographPrompt({ photograph, seat }: SiteState): View {
  if (!photograph || !seat.may_play) return null;
  const verdict =
    isSending || (!photograph.sees_table && photograph.problem === "")
      ? hint("Looking…")
      : photograph.sees_table
        ? h("p.good", {}, "Vedette has found the table.")
        : problem(photograph.problem);
  return [photographButton(), hint("Hold the phone high, and get the table's markers in."), verdict];
}
