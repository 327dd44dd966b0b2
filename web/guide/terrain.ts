// Drawing terrain and zones over the straightened picture.

import { h, shareAt, type View } from "../shared/dom";
import { centreOf, type Point } from "../shared/geometry";
import { Picture, pixelsFor } from "../shared/picture";
import {
  button,
  card,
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
import { spoken } from "../shared/words";
import { currentSight } from "./camera";
import { draft, edit, sides } from "./draft";
import { tableSize, type GameFile, type Shape } from "./game_file";

const AREAS = ["woods", "hill", "building", "town", "rough", "water", "bridge", "ford"];
const LINES = ["road", "stream", "hedge", "wall", "fence", "fortification"];
const ZONES: Choice[] = [
  ["exit", "Way off the table"],
  ["objective", "Objective"],
  ["casualty", "Casualty area"],
];

interface Place {
  list: "terrain" | "zones";
  index: number;
}

const picture = new Picture("The table from straight above");
let drawing: { kind: string; points: Point[] } | undefined;
let chosen: Place | undefined;
let dragged: { corner: number; to: Point } | undefined;
let zoomed = false;
/** The game that those belong to. */
let drawnIn = "";

function shapeAt(place: Place | undefined): Shape | undefined {
  return place && draft().game[place.list]?.[place.index];
}

function pointsOf(shape: Shape): Point[] {
  return shape.outline_mm ?? shape.line_mm ?? [];
}

function pieces(): { shape: Shape; place: Place }[] {
  return (["terrain", "zones"] as const).flatMap(
    (list) => draft().game[list]?.map((shape, index) => ({ shape, place: { list, index } })) ?? [],
  );
}

function areaOf({ outline_mm: points = [] }: Shape): number {
  const twice = points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length] ?? [x, y];
    return sum + x * nextY - nextX * y;
  }, 0);
  return Math.abs(twice) / 2;
}

/** A point just by an edge is taken to be on it, since roads run off the table. */
function pointAt(event: Event): Point {
  const [width, depth] = tableSize(draft().game);
  const [x, y] = shareAt(event).map((share) => (share < 0.012 ? 0 : share > 0.988 ? 1 : share)) as Point;
  return [Math.round(x * width), Math.round((1 - y) * depth)];
}

function changeChosen(change: (shape: Shape, game: GameFile) => unknown): Promise<void> {
  const place = chosen;
  return edit((game) => {
    const shape = place && game[place.list]?.[place.index];
    if (shape) change(shape, game);
  });
}

/** The ways to win go on naming an objective. */
function renameChosen(name: string | undefined): Promise<void> {
  return changeChosen((shape, game) => {
    const old = shape.kind.toLowerCase() === "objective" ? shape.name?.toLowerCase() : undefined;
    for (const goal of game.victory ?? [])
      goal.zones = goal.zones?.map((zone) => (zone.toLowerCase() === old ? (name ?? zone) : zone));
    shape.name = name;
  });
}

async function finish({ kind, points }: NonNullable<typeof drawing>): Promise<void> {
  const list = AREAS.includes(kind) || LINES.includes(kind) ? "terrain" : "zones";
  await edit((game) => {
    const shapes = (game[list] ??= []);
    const names = shapes.map(({ name }) => name);
    let name = spoken(kind);
    for (let number = 2; names.includes(name); number++) name = `${spoken(kind)} ${number}`;
    shapes.push({
      name,
      kind,
      [LINES.includes(kind) ? "line_mm" : "outline_mm"]: points,
      height_mm: kind === "hill" ? 25 : undefined,
    });
  });
  drawing = undefined;
  chosen = { list, index: (draft().game[list]?.length ?? 0) - 1 };
}

function figure(kind: string, points: Point[], closed: boolean, onclick?: (event: Event) => void): View {
  const depth = tableSize(draft().game)[1];
  const tag = closed ? "polygon" : "polyline";
  const text = points.map(([x, y]) => `${x},${depth - y}`).join(" ");
  return h(
    "g.shape",
    { class: `is-${kind.toLowerCase()}`, onclick },
    h(`${tag}.reach`, { points: text }),
    h(tag, { points: text }),
  );
}

function handles(points: Point[], draggable: boolean): View {
  const depth = tableSize(draft().game)[1];
  return points.map(([x, y], corner) => {
    const grab = (event: Event): void => {
      dragged = { corner, to: [x, y] };
      (event.target as Element).setPointerCapture((event as PointerEvent).pointerId);
    };
    // A line of no length with a round cap is a dot of one size at any zoom.
    const dot = { d: `M${x} ${depth - y}h0` };
    return h(
      "g.handle",
      { class: draggable && "loose", onpointerdown: draggable ? grab : undefined },
      h("path.reach", dot),
      h("path", dot),
    );
  });
}

function shapes(): View {
  const [width, depth] = tableSize(draft().game);
  const moved = (shape: Shape): Point[] =>
    pointsOf(shape).map((point, corner) =>
      shape === shapeAt(chosen) && corner === dragged?.corner ? dragged.to : point,
    );
  // Whatever is smaller lies on top, and so can be tapped.
  const all = pieces().sort((one, other) => areaOf(other.shape) - areaOf(one.shape));
  const current = shapeAt(chosen);
  return [
    all.map(({ shape, place }) =>
      figure(shape.kind, moved(shape), shape.outline_mm !== undefined, () => {
        if (!drawing) chosen = place;
      }),
    ),
    all.map(({ shape }) => {
      const [x, y] = centreOf(moved(shape));
      return h(
        "text",
        {
          x,
          y: depth - y,
          "text-anchor": x < 0.1 * width ? "start" : x > 0.9 * width ? "end" : undefined,
          "font-size": width / (zoomed ? 90 : 50),
        },
        shape.name ?? shape.kind,
      );
    }),
    h("g", {}, current && handles(moved(current), true)),
    drawing && [
      figure(drawing.kind, drawing.points, !LINES.includes(drawing.kind)),
      handles(drawing.points, false),
    ],
  ];
}

function board(hasPicture: boolean, looks: string): View {
  const [width, depth] = tableSize(draft().game);
  const onclick = (event: Event): void => {
    if (drawing) drawing.points.push(pointAt(event));
    else if (event.target === event.currentTarget) chosen = undefined;
  };
  const onpointermove = (event: Event): void => {
    if (dragged) dragged.to = pointAt(event);
  };
  const onpointerup = async (): Promise<void> => {
    const drop = dragged;
    dragged = undefined;
    if (drop) await changeChosen((shape) => (pointsOf(shape)[drop.corner] = drop.to));
  };
  const sheet = {
    viewBox: `0 0 ${width} ${depth}`,
    "aria-label": "The table",
    class: drawing ? "drawing" : chosen && "editing",
  };
  return h(
    "div.frame",
    { style: `--shape: ${width / depth}` },
    h(
      "div.cloth.gridded",
      { style: `width: ${zoomed ? 250 : 100}%; --foot: ${30480 / width}% ${30480 / depth}%` },
      hasPicture &&
        picture.of("/api/straight.jpg", {
          width: pixelsFor(Math.min(innerWidth, 1000) * (zoomed ? 2.5 : 1)),
          looks,
        }),
      h(
        "svg.sketch",
        { ...sheet, onclick, onpointermove, onpointerup, onpointercancel: () => (dragged = undefined) },
        shapes(),
      ),
    ),
  );
}

function drawingCard(shape: NonNullable<typeof drawing>): View {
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
      button("Cancel", () => (drawing = undefined)),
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
    chosen = undefined;
    return edit((game) => game[place.list]?.splice(place.index, 1));
  };
  return card(
    spoken(kind),
    textField("Name", shape.name ?? "", (name) => renameChosen(name.trim() || undefined), { whenDone: true }),
    kind === "hill" &&
      lengthField(
        "Height of its top, in mm",
        shape.height_mm,
        (mm) => changeChosen((each) => (each.height_mm = mm)),
        { unit: "mm", leastMm: 3, mostMm: 500, whenDone: true },
      ),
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
    row(
      button("Remove", remove, "danger"),
      button("Done", () => (chosen = undefined), "main"),
    ),
  );
}

function palette(): View {
  const begin = (kind: string): unknown => (drawing = { kind, points: [] });
  const kinds = (choices: Choice[]): View => tabs(undefined, choices, begin, "chips");
  return card(
    "What will you draw?",
    kinds([...AREAS, ...LINES].map((kind) => [kind, spoken(kind)])),
    kinds(ZONES),
    hint("Tap anything that is drawn to change it."),
    pieces().length > 0 &&
      folded(
        "Or choose it by name",
        h(
          "div",
          {},
          pieces().map(({ shape, place }) =>
            entry(shape.name ?? spoken(shape.kind), spoken(shape.kind), () => (chosen = place), "›"),
          ),
        ),
      ),
  );
}

export function terrainStep(): View {
  if (drawnIn !== draft().file) [drawnIn, drawing, chosen] = [draft().file, undefined, undefined];
  const sight = currentSight();
  const shape = shapeAt(chosen);
  return h(
    "div.drawing-board",
    {},
    h(
      "div.stack.tight",
      {},
      board(sight?.found_table === true, `${draft().file} ${sight?.looks ?? 0}`),
      h(
        "div.view-controls",
        {},
        hint(
          sight?.found_table
            ? "The near edge is at the bottom."
            : "The camera has not found the table, so here is a grid of feet.",
        ),
        button(zoomed ? "Zoom out" : "Zoom in", () => (zoomed = !zoomed), "plain"),
      ),
    ),
    h(
      "div",
      { key: drawing ? "drawing" : JSON.stringify(chosen) },
      drawing ? drawingCard(drawing) : shape && chosen ? shapeCard(shape, chosen) : palette(),
    ),
  );
}
