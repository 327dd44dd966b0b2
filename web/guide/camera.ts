// Choosing the camera, and seeing what it finds.

import { adviceView, type Advice } from "../shared/accuracy";
import { get, NoAnswer, pause } from "../shared/api";
import { h, type View } from "../shared/dom";
import { Picture, pixelsFor } from "../shared/picture";
import { openSheet, redraw, sentenceOf } from "../shared/screen";
import {
  bullets,
  button,
  card,
  closing,
  fileButton,
  folded,
  hint,
  lengthField,
  problem,
  tabs,
  tag,
  textField,
  type Choice,
} from "../shared/widgets";
import { chooseCamera, chooseFootage, draft, guide, loadShelf, type Shelf } from "./draft";

export interface Sight {
  /** Rises with each picture that has been searched. */
  looks: number;
  pictures: number;
  busy: boolean;
  size_px: [number, number] | null;
  found_table: boolean;
  /** Lengths would only be "about" so long. */
  has_rough_scale: boolean;
  problem: string;
  warnings: string[];
  /** The one of those that tells why the scale is in doubt, or empty. */
  scale_warning: string;
  markers: { id: number; x_px: number; y_px: number }[];
}

const picture = new Picture("What the camera sees");
let sight: Sight | undefined;
let advice: Advice | undefined;
let sightOf = "";
let wantedAt = 0;
let looking = false;

/** Which camera a sight is of, for which game. */
function subject(): string {
  return JSON.stringify([guide.draft?.file, guide.draft?.camera]);
}

async function look(): Promise<void> {
  const of = subject();
  try {
    const seen = await get<Sight>("/api/setup/sight", { file: draft().file });
    if (of !== subject()) return;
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
      size_px: null,
      found_table: false,
      has_rough_scale: false,
      problem: sentenceOf(error),
      warnings: [],
      scale_warning: "",
      markers: [],
    };
    await pause(1);
  }
}

async function keepLooking(): Promise<void> {
  looking = true;
  while (Date.now() - wantedAt < 2000 && guide.draft?.camera.source) {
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

function askForSource(): void {
  let source = "";
  openSheet("A stream, or a file on this computer", () => [
    textField("Address or path", source, (typed) => (source = typed), {
      placeholder: "rtsp://… or http://…",
    }),
    hint("A phone with a webcam app shows such an address."),
    button(
      "Use it",
      closing(() => chooseCamera({ source: source.trim() })),
      "main",
      source.trim() !== "",
    ),
  ]);
}

function chooser({ cameras }: Shelf): View {
  const { source, height_mm } = draft().camera;
  const choices = cameras.map((camera): Choice => [camera.source, camera.name]);
  choices.push(["demo", "The made-up camera"]);
  if (source && !choices.some(([each]) => each === source))
    choices.push([source, source.replace(/^\/.*\//, "")]);
  return card(
    "Which camera?",
    cameras.length === 0 && hint("No webcam is plugged in."),
    tabs(source, choices, (chosen) => chooseCamera({ source: chosen }), "options"),
    h(
      "div.chips",
      {},
      button("Look for webcams", loadShelf),
      button("A stream", askForSource),
      fileButton("A photograph or video", "image/*,video/*", chooseFootage),
    ),
    source !== "" &&
      folded(
        "Its height, if you have hills",
        lengthField(
          "From the cloth up to the lens, in cm",
          height_mm,
          (mm) => chooseCamera({ height_mm: mm }),
          {
            unit: "cm",
            leastMm: 200,
            mostMm: 20000,
            whenDone: true,
          },
        ),
      ),
  );
}

function markedPicture({ size_px, markers, pictures }: Sight, known: Set<number>): View {
  if (!size_px) return null;
  const [width, height] = size_px;
  const rings = markers.map(({ id, x_px, y_px }) =>
    h(
      "g",
      { transform: `translate(${x_px} ${y_px})`, class: !known.has(id) && "stray" },
      h("circle", { r: width / 90 }),
      h("text", { y: -width / 65 }, id),
    ),
  );
  const canvas = picture.of("/api/camera.jpg", { width: pixelsFor(Math.min(innerWidth, 900)), pictures });
  return h(
    "div.picture",
    { style: `aspect-ratio: ${width / height}` },
    canvas,
    h("svg.found", { viewBox: `0 0 ${width} ${height}`, "font-size": width / 60 }, rings),
  );
}

function findings(seen: Sight): View {
  const { game, units } = draft();
  const found = new Set(seen.markers.map(({ id }) => id));
  const table = { name: "Table markers", markers: game.table?.markers?.flatMap(({ id }) => id ?? []) ?? [] };
  const tokens = { name: "Tokens", markers: game.tokens?.flatMap(({ marker }) => marker ?? []) ?? [] };
  const known = new Set([table, tokens, ...units].flatMap(({ markers }) => markers));
  const strays = [...found].filter((id) => !known.has(id));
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
    markedPicture(seen, known),
    seen.busy
      ? hint("Looking…")
      : seen.found_table
        ? h("p.good", {}, "It has found the table.")
        : problem(seen.problem),
    seen.size_px && h("div.tags", {}, counts),
    strays.length > 0 && hint(`In view, but not in this game: ${strays.join(", ")}.`),
    bullets(seen.warnings),
  );
}

export function cameraStep(shelf: Shelf): View {
  const seen = currentSight();
  const accuracy = seen && advice && card("How well it will measure", adviceView(advice));
  return h("div.two-columns", {}, chooser(shelf), h("div.stack", {}, seen && findings(seen), accuracy));
}
