// Lining the projector up by hand. Drags and keys go to the server, which treats them as the overlay's window does.

import { pause, post } from "./api";
import { h, shareAt, type View } from "./dom";
import type { ProjectorState } from "./site";
import { button, row } from "./widgets";

type Input =
  | { kind: "key"; key: string; shift?: boolean }
  | { kind: "press" | "drag" | "release"; x: number; y: number };

const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };

const unsent: Input[] = [];
let sending = false;
let pressed = false;

/** One request at a time, so that they arrive in order. */
async function send(input: Input): Promise<void> {
  unsent.push(input);
  if (sending) return;
  sending = true;
  try {
    while (unsent.length > 0) {
      await Promise.all([post("/api/projector", { action: "input", inputs: unsent.splice(0) }), pause(0.04)]);
    }
  } finally {
    sending = false;
  }
}

async function keep(): Promise<void> {
  while (sending) await pause(0.04);
  await post("/api/projector", { action: "keep" });
}

/** A drag anywhere on it moves the nearest corner as far, so the finger need not cover the corner. */
export function cornerPad({ corners }: ProjectorState): View {
  const pointer = (kind: "press" | "drag" | "release") => async (event: Event) => {
    if (kind === "press")
      (event.currentTarget as Element).setPointerCapture((event as PointerEvent).pointerId);
    else if (!pressed) return;
    pressed = kind !== "release";
    const [x, y] = shareAt(event);
    await send({ kind, x, y });
  };
  const handlers = {
    onpointerdown: pointer("press"),
    onpointermove: pointer("drag"),
    onpointerup: pointer("release"),
    onpointercancel: pointer("release"),
  };
  return h(
    "svg.corner-pad",
    { viewBox: "0 0 160 90", preserveAspectRatio: "none", "aria-label": "The table's corners", ...handlers },
    h("polygon", { points: corners.map(([x, y]) => `${x * 160},${y * 90}`).join(" ") }),
    corners.map(([x, y]) => h("circle", { cx: x * 160, cy: y * 90, r: 3 })),
  );
}

export function cornerKey(event: KeyboardEvent): Promise<void> {
  if (event.key === "Enter") return keep();
  if (event.key === "Tab") event.preventDefault();
  return send({ kind: "key", key: event.key.toLowerCase().replace("arrow", ""), shift: event.shiftKey });
}

export function cornerControls(projector: ProjectorState): View {
  const press = (key: string) => () => send({ kind: "key", key });
  return [
    cornerPad(projector),
    row(
      Object.entries(ARROWS).map(([key, sign]) =>
        h("button.repeats", { "aria-label": `Nudge ${key}`, onclick: press(key) }, sign),
      ),
    ),
    row(
      button("Next corner", press("tab"), "repeats"),
      button("Turn it", press("r"), "repeats"),
      button("Start again", press("0")),
    ),
    row(
      button("Cancel", () => post("/api/projector", { action: "stop" })),
      button("Done", keep, "main"),
    ),
  ];
}
