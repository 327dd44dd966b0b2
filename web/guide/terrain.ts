// The guide's step for terrain and zones: drawn, outlined by a tap, or proposed by a scan.

import { h, type View } from "../shared/dom";
import type { SiteState } from "../shared/site";
import {
  button,
  card,
  choicesOf,
  entry,
  folded,
  hint,
  lengthField,
  menu,
  numberField,
  row,
  tabs,
  textField,
  toggle,
  type Choice,
} from "../shared/widgets";
import { counted, spoken } from "../shared/words";
import { currentSight } from "./camera";
import { draft, edit, sides, type Proposal } from "./draft";
import { unusedName, type Shape } from "./game_file";
import { confirm, proposals, proposedShape, reject, replacedBy } from "./proposals";
import { groundCard, scanStep } from "./scan";
import { board } from "./terrain_board";
import {
  AREAS,
  LINES,
  changeChosen,
  finish,
  pictureOf,
  pieces,
  renameChosen,
  shapeAt,
  shapesIn,
  sketch,
  type Outline,
  type Place,
} from "./terrain_sketch";

const ZONES: Choice[] = [
  ["exit", "Way off the table"],
  ["objective", "Objective"],
  ["casualty", "Casualty area"],
];
const FLAT: Choice[] = [
  ["road", "A road"],
  ["stream", "A stream"],
  ["woods", "A wood's felt"],
  ["rough", "A rough patch"],
  ["water", "A pond"],
];

/** The game and the scan that the sketch belongs to. */
let drawnIn = "";

function drawingCard(shape: Outline): View {
  const isLine = LINES.includes(shape.kind);
  return card(
    spoken(shape.kind),
    h(
      "p",
      {},
      isLine
        ? "Tap along it, from one end to the other."
        : shape.kind === "hill"
          ? "Tap round the edge of its flat top, or round its foot if it is rounded."
          : "Tap round its edge.",
    ),
    row(
      button("Cancel", () => (sketch.drawing = undefined)),
      button("Back a point", () => shape.points.pop(), "", shape.points.length > 0),
      button("Finish", () => finish(shape), "main", shape.points.length >= (isLine ? 2 : 3)),
    ),
  );
}

function shapeCard(shape: Shape, place: Place): View {
  const kind = shape.kind.toLowerCase();
  const owners = sides().map((side): Choice => [side, side]);
  const setSide = (side: string): Promise<void> => changeChosen((each) => (each.side = side || undefined));
  const remove = (): Promise<void> => {
    sketch.chosen = undefined;
    return edit((game) => shapesIn(place.list, game).splice(place.index, 1));
  };
  const proposal = place.list === "proposals" ? proposals()[place.index] : undefined;
  const isFound = proposal !== undefined;
  const settle = async (how: typeof confirm): Promise<void> => {
    if (proposal) await how([proposal]);
    sketch.chosen = undefined;
  };
  const kinds = [AREAS, LINES].find((each) => each.includes(kind));
  const setKind = (to: string): Promise<void> =>
    changeChosen((each) => {
      if (new RegExp(`^${kind}( \\d+)?$`, "i").test(each.name ?? ""))
        each.name = unusedName(shapesIn("terrain"), spoken(to));
      if (to === "hill") each.height_mm ??= 25;
      each.kind = to;
    });
  return card(
    spoken(kind),
    proposal && replacedBy(proposal) && hint("This is a new outline for a piece that the game has."),
    textField("Name", shape.name ?? "", (name) => renameChosen(name.trim() || undefined), { whenDone: true }),
    kinds && menu("Kind", kind, choicesOf(kinds), setKind),
    (kind === "hill" || isFound || shape.height_mm !== undefined) &&
      lengthField(
        kind === "hill" ? "Height of its top, in mm" : "Height, in mm",
        shape.height_mm,
        (mm) => changeChosen((each) => (each.height_mm = mm)),
        { unit: "mm", leastMm: 3, mostMm: 500, whenDone: true },
      ),
    kind === "hill" && draft().ground && hint("The measured ground overrules this height."),
    ["building", "town", "wall"].includes(kind) &&
      toggle("Fortified", shape.fortified === true, (on) => changeChosen((each) => (each.fortified = on))),
    kind === "exit" && menu("Who may leave by it", shape.side ?? "", [["", "Anyone"], ...owners], setSide),
    kind === "objective" && [
      menu("Held at the start by", shape.side ?? "", [["", "Nobody"], ...owners], setSide),
      numberField(
        "Points for holding it",
        shape.points,
        (points) => changeChosen((each) => (each.points = points)),
        { whenDone: true },
      ),
    ],
    hint("Drag its corners to reshape it."),
    isFound
      ? [
          row(
            button("Reject", () => settle(reject), "danger"),
            button("Confirm", () => settle(confirm), "main"),
          ),
          button("Decide later", () => (sketch.chosen = undefined), "plain"),
        ]
      : row(
          button("Remove", remove, "danger"),
          button("Done", () => (sketch.chosen = undefined), "main"),
        ),
  );
}

function palette(): View {
  const begin = (kind: string): unknown => (sketch.drawing = { kind, points: [] });
  const kinds = (choices: Choice[]): View => tabs(undefined, choices, begin, "chips");
  return card(
    "What will you draw?",
    kinds([...AREAS, ...LINES].map((kind) => [kind, spoken(kind)])),
    kinds(ZONES),
    hint("Tap anything that is drawn to change it."),
    pieces("terrain", "zones").length > 0 &&
      folded(
        "Or choose it by name",
        h(
          "div",
          {},
          pieces("terrain", "zones").map(({ shape, place }) =>
            entry(shape.name ?? spoken(shape.kind), spoken(shape.kind), () => (sketch.chosen = place), "›"),
          ),
        ),
      ),
  );
}

function tappingCard(kind: string): View {
  return card(
    spoken(kind),
    h("p", {}, "Tap a bare part of it, clear of troops and trees."),
    row(
      button("Cancel", () => (sketch.tapping = undefined)),
      button("Draw it by hand", () => ([sketch.drawing, sketch.tapping] = [{ kind, points: [] }, undefined])),
    ),
  );
}

function proposalDetail(proposal: Proposal): string {
  const { kind, height_mm } = proposedShape(proposal);
  const what = replacedBy(proposal) ? "Its new outline" : spoken(kind);
  return height_mm === undefined ? what : `${what}, ${height_mm} mm high`;
}

function proposalsCard(): View {
  const all = proposals();
  const line = (proposal: Proposal, index: number): View => {
    const { name, kind } = proposedShape(proposal);
    return entry(
      name ?? spoken(kind),
      proposalDetail(proposal),
      () => (sketch.chosen = { list: "proposals", index }),
      "›",
    );
  };
  return (
    all.length > 0 &&
    card(
      `The scan found ${counted(all.length, "piece")}`,
      row(
        button("Reject all", () => reject(all)),
        button("Confirm all", () => confirm(all), "main"),
      ),
      hint("They are dashed on the map. Tap one to name or correct it."),
      h("div", {}, all.map(line)),
    )
  );
}

function sideCards(state: SiteState): View {
  const shape = shapeAt(sketch.chosen);
  if (sketch.drawing) return drawingCard(sketch.drawing);
  if (sketch.tapping) return tappingCard(sketch.tapping);
  if (shape && sketch.chosen) return shapeCard(shape, sketch.chosen);
  const tapCard = card(
    "Outline it with one tap",
    tabs(undefined, FLAT, (kind) => (sketch.tapping = kind), "chips"),
  );
  const isSound = draft().ground?.doubt === "" && draft().ground?.warnings.length === 0;
  const cards = [proposalsCard(), pictureOf() && tapCard, palette()];
  return [!isSound && groundCard(state), cards, isSound && groundCard(state)];
}

function mapHint(): string {
  if (draft().ground)
    return "The near edge is at the bottom. Lines are 10 mm of height apart, and hatched ground is unsure.";
  return pictureOf()
    ? "The near edge is at the bottom."
    : "The camera has not found the table, so here is a grid of feet.";
}

export function terrainStep(state: SiteState): View {
  const { file, game, ground } = draft();
  const subject = JSON.stringify([file, game.ground]);
  if (drawnIn !== subject)
    [drawnIn, sketch.drawing, sketch.tapping, sketch.chosen] = [subject, undefined, undefined, undefined];
  if (state.scan?.is_open && state.scan.file === file) return scanStep(state.scan);
  const hasBoth = ground?.has_picture && currentSight()?.found_table;
  return h(
    "div.drawing-board",
    {},
    h(
      "div.stack.tight",
      {},
      board(),
      h(
        "div.view-controls",
        {},
        hint(mapHint()),
        hasBoth &&
          button(
            sketch.prefersCamera ? "Scan's picture" : "Camera's picture",
            () => (sketch.prefersCamera = !sketch.prefersCamera),
            "plain",
          ),
        button(sketch.zoomed ? "Zoom out" : "Zoom in", () => (sketch.zoomed = !sketch.zoomed), "plain"),
      ),
    ),
    h(
      "div.stack",
      { key: sketch.drawing ? "drawing" : (sketch.tapping ?? JSON.stringify(sketch.chosen)) },
      sideCards(state),
    ),
  );
}
