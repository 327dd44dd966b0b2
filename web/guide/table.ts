// The table's size, and the markers that tell the camera where it is.

import { h, type View } from "../shared/dom";
import { distance, type Point } from "../shared/geometry";
import { openSheet } from "../shared/screen";
import {
  button,
  card,
  closing,
  folded,
  hint,
  lengthField,
  menu,
  row,
  tabs,
  textField,
  type Choice,
} from "../shared/widgets";
import { draft, edit, guide } from "./draft";
import { tableSize, type GameFile, type TableMarker } from "./game_file";

const FOOT_MM = 304.8;
const INSET_MM = 40;
const SIZES_FT: Point[] = [
  [3, 3],
  [4, 4],
  [6, 4],
  [8, 4],
  [8, 6],
  [12, 6],
];

/** As their printed captions say: the near left corner, the other corners, and then evenly along the edges. */
export function placesFor(count: number, [width, depth]: Point): Point[] {
  const corners: Point[] = [
    [INSET_MM, INSET_MM],
    [width - INSET_MM, INSET_MM],
    [width - INSET_MM, depth - INSET_MM],
    [INSET_MM, depth - INSET_MM],
  ];
  const between = [0, 2, 1, 3].flatMap((side, order) => {
    const [[x, y] = [0, 0], [nextX, nextY] = [0, 0]] = [corners[side], corners[(side + 1) % 4]];
    const gaps = Math.floor(count / 4) + Number(order < count % 4);
    return Array.from({ length: Math.max(0, gaps - 1) }, (_, step): Point => [
      x + ((nextX - x) * (step + 1)) / gaps,
      y + ((nextY - y) * (step + 1)) / gaps,
    ]);
  });
  return [...corners, ...between].slice(0, count).map((place) => place.map(Math.round) as Point);
}

export function isMeasured(game: GameFile): boolean {
  return game.table?.markers?.some(({ x_mm }) => x_mm !== undefined) ?? false;
}

function layMarkers(game: GameFile, measured: boolean): void {
  const table = (game.table ??= {});
  if (!table.markers?.length) table.markers = Array.from({ length: 8 }, () => ({}));
  const places = placesFor(table.markers.length, tableSize(game));
  table.markers.forEach((marker, index) => {
    [marker.x_mm, marker.y_mm] = (measured && places[index]) || [undefined, undefined];
    marker.heading_deg = undefined;
  });
  table.known_length = undefined;
}

async function resize([width_mm, depth_mm]: Point): Promise<void> {
  // Markers that were measured in by hand stay as they are unless the table really changes.
  if (distance([width_mm, depth_mm], tableSize(draft().game)) < 0.5) return;
  await edit((game) => {
    game.table = {
      ...game.table,
      width_mm: Math.round(width_mm * 10) / 10,
      depth_mm: Math.round(depth_mm * 10) / 10,
    };
    layMarkers(game, isMeasured(game));
  });
}

function sideField(label: string, lengthMm: number, set: (lengthMm: number) => unknown): View {
  const limits = { unit: guide.measure, leastMm: 300, mostMm: 20000 };
  return lengthField(label, lengthMm, (typed) => set(typed ?? lengthMm), { ...limits, whenDone: true });
}

export function measureMenu(): View {
  const choices = [
    ["inch", "Inches"],
    ["cm", "Centimetres"],
  ] as const;
  return menu("In", guide.measure, choices, (chosen) => (guide.measure = chosen));
}

function plan(markers: TableMarker[], [width, depth]: Point): View {
  const places = placesFor(markers.length, [width, depth]);
  const size = width / 14;
  const squares = markers.map(({ id, x_mm, y_mm }, index) => {
    const [x, y] = x_mm !== undefined && y_mm !== undefined ? [x_mm, y_mm] : (places[index] ?? [0, 0]);
    return h(
      "g",
      { transform: `translate(${x} ${depth - y})` },
      h("rect", { x: -size / 2, y: -size / 2, width: size, height: size }),
      h("text", {}, id),
    );
  });
  return h(
    "svg.plan",
    {
      viewBox: `${-size / 2} ${-size / 2} ${width + size} ${depth + 1.8 * size}`,
      "font-size": size / 2,
      role: "img",
      "aria-label": "Where the table markers go",
    },
    h("rect.baize", { width, height: depth }),
    squares,
    h("text.edge", { x: width / 2, y: depth + 0.85 * size }, "The near edge"),
  );
}

function markersCard(game: GameFile): View {
  const markers = game.table?.markers ?? [];
  const measured = isMeasured(game);
  const ways: Choice[] = [
    ["roughly", "Lay them roughly"],
    ["measured", "Measure them in"],
  ];
  const setSize = (size_mm: number | undefined): Promise<void> =>
    edit((edited) => {
      for (const marker of edited.table?.markers ?? []) marker.size_mm = size_mm;
      // They will be printed again, and perhaps not as before.
      if (edited.table) edited.table.ruler_mm = undefined;
    });
  return card(
    "Table markers",
    tabs(markers.length === 0 ? undefined : measured ? "measured" : "roughly", ways, (way) =>
      edit((edited) => {
        if (markers.length === 0 || measured !== (way === "measured")) layMarkers(edited, way === "measured");
      }),
    ),
    h(
      "p",
      {},
      measured
        ? "Lay each exactly where its printed caption says."
        : "Lay them flat round the edge, much as here, with one in each corner. The camera works out where they are.",
    ),
    plan(markers, tableSize(game)),
    folded(
      "Their size",
      lengthField("Side of the black square, in mm", markers[0]?.size_mm ?? 50, setSize, {
        unit: "mm",
        leastMm: 15,
        mostMm: 180,
        whenDone: true,
      }),
    ),
  );
}

function showNewTable(): void {
  let name = "";
  const keep = (): Promise<void> => {
    const isTaken = draft().tables.some((table) => table.name?.toLowerCase() === name.trim().toLowerCase());
    if (name.trim() === "" || isTaken) throw new Error("Give it a name that none of your tables has.");
    return edit((game) => (game.table = { ...game.table, name: name.trim() }));
  };
  openSheet("Another table", () => [
    textField("What is it called?", name, (typed) => (name = typed), { placeholder: "At the club" }),
    hint("It starts as a copy of this one, and uses the same printed markers."),
    row(button("Add it", closing(keep), "main")),
  ]);
}

function ownTables({ table }: GameFile): View {
  const { tables } = draft();
  const use = (name: string): unknown =>
    name !== table?.name && edit((game) => (game.table = tables.find((each) => each.name === name)));
  const names = tables.map(({ name = "" }): Choice => [name, name]);
  return (
    table?.name !== undefined &&
    row(
      names.length > 1 && menu("Which of your tables", table.name, names, use),
      button("Another table", showNewTable, "plain"),
    )
  );
}

export function tableStep(): View {
  const { game } = draft();
  const [width, depth] = tableSize(game);
  const inFeet = [width, depth].map((side) => Math.round((100 * side) / FOOT_MM) / 100).join();
  const sizes = SIZES_FT.map((feet): Choice => [feet.join(), `${feet.join(" × ")} ft`]);
  return h(
    "div.two-columns",
    {},
    card(
      "Size",
      tabs(
        inFeet,
        sizes,
        (feet) => resize(feet.split(",").map((side) => Number(side) * FOOT_MM) as Point),
        "chips",
      ),
      row(
        sideField("Width", width, (typed) => resize([typed, depth])),
        sideField("Depth", depth, (typed) => resize([width, typed])),
        measureMenu(),
      ),
      ownTables(game),
    ),
    markersCard(game),
  );
}
