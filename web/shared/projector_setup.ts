import { key, post } from "./api";
import { cornerControls } from "./corners";
import { h, type View } from "./dom";
import type { ProjectorState } from "./site";
import { bullets, button, hint, problem, row } from "./widgets";

const AIMS: Record<ProjectorState["aim"], string> = {
  none: "The projector has not been lined up yet.",
  corners: "The projector was lined up by hand. Do it again if it has been moved.",
  camera: "The projector was calibrated by the camera. Do it again if it has been moved.",
};

/** A link to one of the other pages, in this page's seat. */
export function pageLink(path: string, label: string): View {
  return h("a.button", { href: key ? `${path}#key=${key}` : path, target: "_blank" }, label);
}

export function projectorSetup(projector: ProjectorState): View {
  const ask = (action: string) => () => post("/api/projector", { action });
  if (projector.doing === "calibrating") {
    return [
      h("p", {}, "The camera is watching the dots. Keep hands off the table."),
      h("progress", { value: projector.progress, max: 1 }),
      button("Stop", ask("stop")),
    ];
  }
  if (projector.doing === "lining_up") {
    return [
      h(
        "p",
        {},
        "Watch the table, and drag each corner of the grid to that corner of the cloth: here, or in the projector's window.",
      ),
      cornerControls(projector),
    ];
  }
  const [size] = projector.windows;
  return [
    size
      ? h(
          "p.good",
          {},
          `The projector's window is open, ${size[0]} by ${size[1]}. Make it fill the projector before you go on.`,
        )
      : [
          h(
            "p",
            {},
            "Open the projector's window, drag it on to the projector's screen, and click in it to fill that screen.",
          ),
          pageLink("/projector", "Open the projector's window"),
        ],
    h("p", {}, projector.verdict || AIMS[projector.aim]),
    projector.doing === "checking" && h("p", {}, "Look at the table: the boxes should lie on the markers."),
    bullets(projector.warnings),
    problem(projector.problem),
    row(
      button("Calibrate by camera", ask("calibrate"), "main", size !== undefined),
      button("Line up by hand", ask("line_up"), "", size !== undefined),
    ),
    hint("The camera needs no clicks, and allows for hills. Dim the room if it cannot see the dots."),
  ];
}
