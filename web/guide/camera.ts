// Choosing the camera, and seeing what it finds.

import { adviceView, type Advice } from "../shared/accuracy";
import { get, NoAnswer, pause } from "../shared/api";
import { cameraList, type CameraKeeper } from "../shared/cameras";
import { h, type View } from "../shared/dom";
import { joiningCode, type Codes } from "../shared/phones";
import { Picture, pixelsFor } from "../shared/picture";
import { closeSheet, redraw, sentenceOf } from "../shared/screen";
import { bullets, card, fileButton, hint, problem, tabs, tag } from "../shared/widgets";
import { chooseCameras, chooseFootage, draft, guide } from "./draft";
import { photographButton } from "./photograph";
import { testMarkers, testSheetCard } from "./test_sheet";

/** What one camera's picture shows. */
interface CameraView {
  name: string;
  size_px: [number, number];
  markers: { id: number; x_px: number; y_px: number }[];
}

export interface Sight {
  /** Rises with each picture that has been searched. */
  looks: number;
  pictures: number;
  busy: boolean;
  found_table: boolean;
  /** Lengths would only be "about" so long. */
  has_rough_scale: boolean;
  problem: string;
  warnings: string[];
  /** The one of those that tells why the scale is in doubt, or empty. */
  scale_warning: string;
  views: CameraView[];
}

const PHOTOGRAPHS = "phone";
const DEMO = "demo";
/** So many may lie about without being an army. */
const MOST_ODD_MARKERS = 3;

const keeper: CameraKeeper = { list: () => draft().cameras, save: chooseCameras, back: closeSheet };
const pictures: Picture[] = [];
let codes: Codes | undefined;
let sight: Sight | undefined;
let advice: Advice | undefined;
let sightOf = "";
let wantedAt = 0;
let looking = false;

/** Which camera a sight is of, for which game. */
function subject(): string {
  return JSON.stringify([guide.draft?.file, guide.draft?.cameras]);
}

async function loadCodes(): Promise<void> {
  codes = await get<Codes>("/api/codes");
}

async function look(): Promise<void> {
  const of = subject();
  try {
    const seen = await get<Sight>("/api/setup/sight", { file: draft().file });
    if (of !== subject()) return;
    if (draft().cameras[0]?.source === PHOTOGRAPHS) await loadCodes();
    const isNew = seen.looks !== sight?.looks;
    sight = seen;
    if (!seen.found_table) advice = undefined;
    else if (guide.step === "Camera" && (isNew || !advice)) advice = await get<Advice>("/api/advice");
  } catch (error) {
    if (of !== subject() || error instanceof NoAnswer) return;
    sight = {
      looks: 0,
      pictures: 0,
      busy: false,
      found_table: false,
      has_rough_scale: false,
      problem: sentenceOf(error),
      warnings: [],
      scale_warning: "",
      views: [],
    };
    await pause(1);
  }
}

async function keepLooking(): Promise<void> {
  looking = true;
  while (Date.now() - wantedAt < 2000 && guide.draft?.cameras.length) {
    await look();
    redraw();
    await pause(0.3);
  }
  looking = false;
}

/** What the camera last found. It goes on looking for as long as this is called. */
export function currentSight(): Sight | undefined {
  if (sightOf !== subject()) [sightOf, sight, advice] = [subject(), undefined, undefined];
  wantedAt = Date.now();
  if (!looking) void keepLooking();
  return sight;
}

function photographing(): View {
  return [
    codes && joiningCode(codes.on_network, codes.codes[0]?.rows ?? [], loadCodes),
    hint("Scan the code with a phone, and press its button. Or send a picture from here."),
    photographButton(),
  ];
}

function chooser(): View {
  const { cameras } = draft();
  const source = cameras[0]?.source;
  const choose = (chosen: string): Promise<void> => chooseCameras([{ source: chosen }]);
  return h(
    "div.stack",
    {},
    card(
      "The simplest way",
      tabs(source, [[PHOTOGRAPHS, "Photograph the table with a phone"]], choose, "options"),
      source === PHOTOGRAPHS
        ? photographing()
        : hint("It needs no app and no stand. Take a picture whenever you want the ranges."),
    ),
    card(
      "Or let cameras watch it",
      cameraList(keeper, source === PHOTOGRAPHS || source === DEMO ? [] : cameras),
    ),
    card(
      "To try it out",
      tabs(source, [[DEMO, "The made-up camera"]], choose, "options"),
      fileButton("A photograph or video", "image/*,video/*", chooseFootage),
    ),
  );
}

function markedPicture(
  { name, size_px, markers }: CameraView,
  camera: number,
  seen: Sight,
  known: Set<number>,
): View {
  const [width, height] = size_px;
  const rings = markers.map(({ id, x_px, y_px }) =>
    h(
      "g",
      { transform: `translate(${x_px} ${y_px})`, class: !known.has(id) && "stray" },
      h("circle", { r: width / 90 }),
      h("text", { y: -width / 65 }, id),
    ),
  );
  const picture = (pictures[camera] ??= new Picture("What the camera sees"));
  const canvas = picture.of("/api/camera.jpg", {
    camera,
    width: pixelsFor(Math.min(innerWidth, 900)),
    pictures: seen.pictures,
  });
  return [
    draft().cameras.length > 1 && hint(`Camera ${name}`),
    h(
      "div.picture",
      { style: `aspect-ratio: ${width / height}` },
      canvas,
      h("svg.found", { viewBox: `0 0 ${width} ${height}`, "font-size": width / 60 }, rings),
    ),
  ];
}

function findings(seen: Sight): View {
  const { game, units } = draft();
  const found = new Set(seen.views.flatMap(({ markers }) => markers.map(({ id }) => id)));
  const table = { name: "Table markers", markers: game.table?.markers?.flatMap(({ id }) => id ?? []) ?? [] };
  const tokens = { name: "Tokens", markers: game.tokens?.flatMap(({ marker }) => marker ?? []) ?? [] };
  const known = new Set([table, tokens, ...units].flatMap(({ markers }) => markers).concat(testMarkers()));
  const strays = [...found].filter((id) => !known.has(id));
  const ownCount = units.flatMap(({ markers }) => markers).filter((id) => found.has(id)).length;
  // Another game's stands may have the ids of this one's tokens, and then seem badly printed.
  const isOtherGame = strays.length > Math.max(ownCount, MOST_ODD_MARKERS);
  const counts = [table, ...units]
    .filter(({ markers }) => markers.length > 0)
    .map(({ name, markers }) => {
      const missing = markers.filter((id) => !found.has(id));
      const lacks =
        missing.length > 0 && missing.length < markers.length ? ` (not ${missing.join(", ")})` : "";
      return tag(
        `${name}: ${markers.length - missing.length} of ${markers.length}${lacks}`,
        missing.length === 0 ? "good" : "warn",
      );
    });
  return card(
    "What it sees",
    seen.views.map((view, camera) => markedPicture(view, camera, seen, known)),
    seen.busy
      ? hint("Looking…")
      : seen.found_table
        ? h("p.good", {}, "It has found the table.")
        : problem(seen.problem),
    seen.views.length > 0 && h("div.tags", {}, counts),
    isOtherGame
      ? problem(
          "Most of the markers in view are not this game's. Open the game that they belong to, or put this one's armies on the table.",
        )
      : [
          strays.length > 0 && hint(`In view, but not in this game: ${strays.join(", ")}.`),
          bullets(seen.warnings),
        ],
  );
}

export function cameraStep(): View {
  const seen = currentSight();
  const accuracy = seen && advice && card("How well it will measure", adviceView(advice));
  const test = seen?.found_table && testSheetCard(draft().cameras[0]?.source === PHOTOGRAPHS);
  return h("div.two-columns", {}, chooser(), h("div.stack", {}, seen && findings(seen), accuracy, test));
}
