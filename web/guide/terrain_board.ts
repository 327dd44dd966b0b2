// Terrain and zones over the picture of the table, to be tapped and dragged.

import { h, shareAt, type View } from "../shared/dom";
import { centreOf, type Point } from "../shared/geometry";
import { Picture, pixelsFor } from "../shared/picture";
import { currentSight } from "./camera";
import { draft } from "./draft";
import { tableSize, type Shape } from "./game_file";
import { proposals, replacedBy } from "./proposals";
import { LINES, changeChosen, outlineByLook, pictureOf, pieces, shapeAt, sketch } from "./terrain_sketch";

const picture = new Picture("The table from straight above");
let dragged: { corner: number; to: Point } | undefined;

function pointsOf(shape: Shape): Point[] {
  return shape.outline_mm ?? shape.line_mm ?? [];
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

function figure(style: string, points: Point[], closed: boolean, onclick?: (event: Event) => void): View {
  const depth = tableSize(draft().game)[1];
  const tag = closed ? "polygon" : "polyline";
  const text = points.map(([x, y]) => `${x},${depth - y}`).join(" ");
  return h(
    "g.shape",
    { class: `is-${style.toLowerCase()}`, onclick },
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
      shape === shapeAt(sketch.chosen) && corner === dragged?.corner ? dragged.to : point,
    );
  // Whatever is smaller lies on top, and so can be tapped.
  const replaced = proposals().map(replacedBy);
  const all = pieces("terrain", "zones", "proposals").sort(
    (one, other) => areaOf(other.shape) - areaOf(one.shape),
  );
  const current = shapeAt(sketch.chosen);
  return [
    all.map(({ shape, place }) =>
      figure(
        place.list === "proposals" ? `${shape.kind} proposed` : shape.kind,
        moved(shape),
        shape.outline_mm !== undefined,
        () => {
          if (!sketch.drawing && !sketch.tapping) sketch.chosen = place;
        },
      ),
    ),
    all
      .filter(({ shape }) => !replaced.includes(shape) || shape === current)
      .map(({ shape }) => {
        const [x, y] = centreOf(moved(shape));
        return h(
          "text",
          {
            x,
            y: depth - y,
            "text-anchor": x < 0.1 * width ? "start" : x > 0.9 * width ? "end" : undefined,
            "font-size": width / (sketch.zoomed ? 90 : 50),
          },
          shape.name ?? shape.kind,
        );
      }),
    h("g", {}, current && handles(moved(current), true)),
    sketch.drawing && [
      figure(sketch.drawing.kind, sketch.drawing.points, !LINES.includes(sketch.drawing.kind)),
      handles(sketch.drawing.points, false),
    ],
  ];
}

function tablePicture(): View {
  const { file, game, ground } = draft();
  const of = pictureOf();
  const width = pixelsFor(Math.min(innerWidth, 1000) * (sketch.zoomed ? 2.5 : 1));
  const looks = of === "camera" ? currentSight()?.looks : undefined;
  return (of ?? ground) && picture.of("/api/setup/map.jpg", { file, of, width, ground: game.ground, looks });
}

export function board(): View {
  const [width, depth] = tableSize(draft().game);
  const onclick = (event: Event): unknown => {
    if (sketch.tapping) return outlineByLook(sketch.tapping, pointAt(event));
    if (sketch.drawing) sketch.drawing.points.push(pointAt(event));
    else if (event.target === event.currentTarget) sketch.chosen = undefined;
    return undefined;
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
    class: (sketch.drawing ?? sketch.tapping) ? "drawing" : sketch.chosen && "editing",
  };
  return h(
    "div.frame",
    { style: `--shape: ${width / depth}` },
    h(
      "div.cloth.gridded",
      { style: `width: ${sketch.zoomed ? 250 : 100}%; --foot: ${30480 / width}% ${30480 / depth}%` },
      tablePicture(),
      h(
        "svg.sketch",
        { ...sheet, onclick, onpointermove, onpointerup, onpointercancel: () => (dragged = undefined) },
        shapes(),
      ),
    ),
  );
}
