// A phone on a stand. It sends one frame at a time, and takes the next only when that has been answered, so a slow
// Wi-Fi drops frames and queues none.

import { createElement } from "preact";
import { get, newId, NoAnswer, pause, post } from "../shared/api";
import { isKeptAwake, keepAwake } from "../shared/awake";
import { h, type View } from "../shared/dom";
import { redraw, sentenceOf, showPage } from "../shared/screen";
import { button, hint, problem } from "../shared/widgets";
import { percent } from "../shared/words";
import { nextFrame, NotAllowed, openCamera, video } from "./film";
import { warningPage } from "./warning";

interface StreamReply {
  name: string;
  sees_table: boolean;
  share: number;
  problem: string;
  wanted: boolean;
  /** The frame took so long to come that it was thrown away. */
  late: boolean;
  /** The next frame names this, which tells Vedette how old it can be. */
  clock: number;
}

const BETWEEN_FRAMES_S = 0.25;
const PATIENCE_S = 4;
const [LEAST_QUALITY, BEST_QUALITY] = [0.5, 0.85];
const SLOW = "The Wi-Fi is too slow for the pictures; bring the router or the computer nearer.";

let sender = "";
let reply: StreamReply | undefined;
let trouble = "";
let quality = BEST_QUALITY;
let tryAgain: (() => void) | undefined;

/** The picture keeps its size on a slow Wi-Fi, since another size would be another lens. */
async function sendFrame(after: number): Promise<StreamReply> {
  const frame = await nextFrame(quality);
  const began = performance.now();
  try {
    return await post<StreamReply>("/api/stream", frame, { sender, after }, PATIENCE_S);
  } finally {
    const step = performance.now() - began > 1000 ? -0.1 : 0.01;
    quality = Math.min(BEST_QUALITY, Math.max(LEAST_QUALITY, quality + step));
  }
}

async function takeTurn(): Promise<void> {
  const rested = pause(BETWEEN_FRAMES_S);
  void keepAwake();
  await openCamera();
  reply = await (reply?.wanted
    ? sendFrame(reply.clock)
    : get<StreamReply>("/api/stream", { sender }, PATIENCE_S));
  trouble = reply.late ? SLOW : "";
  redraw();
  await (reply.wanted ? rested : pause(1));
}

async function keepSending(): Promise<never> {
  for (;;) {
    try {
      if (document.hidden) throw new Error("No pictures are sent while this page is hidden.");
      await takeTurn();
    } catch (error) {
      reply = undefined;
      trouble = sentenceOf(error);
      if (error instanceof NoAnswer) trouble += " If it is, reload this page.";
      redraw();
      await (error instanceof NotAllowed ? new Promise<void>((resolve) => (tryAgain = resolve)) : pause(1));
      tryAgain = undefined;
    }
  }
}

function verdict(): View {
  if (trouble !== "") return problem(trouble);
  if (!reply) return hint("Starting the camera…");
  if (!reply.wanted)
    return h(
      "p.notice",
      {},
      "Vedette is not using this camera just now. It will start by itself when its game is opened.",
    );
  if (reply.sees_table) return h("p.good", {}, `It sees the table: ${percent(reply.share)} of it.`);
  return reply.problem === "" ? hint("Looking for the table…") : problem(reply.problem);
}

function holdVideo(frame: HTMLElement | null): void {
  frame?.append(video);
}

function streamPage(): View {
  return h(
    "main.camera.filming",
    {},
    createElement("div", { class: "viewfinder", ref: holdVideo }) as View,
    h(
      "div.stack",
      {},
      h("h1", {}, reply?.name ? `Camera ${reply.name}` : "Camera"),
      h("div.verdict", { role: "status" }, verdict()),
      tryAgain && button("Try again", tryAgain, "main"),
      reply && !isKeptAwake() && button("Keep the screen on", keepAwake),
      hint(
        "Stand the phone where it sees the table and nobody will knock it. Plug it in, and leave this page open.",
        reply && !isKeptAwake() && " If the screen still goes dark, turn off the phone's auto-lock.",
      ),
    ),
  );
}

export function showCameraPage(): void {
  document.title = "Vedette: camera";
  if (location.protocol !== "https:") {
    showPage(warningPage);
    return;
  }
  // It is the same phone after a reload.
  sender = sessionStorage.getItem("sender") ?? newId();
  sessionStorage.setItem("sender", sender);
  showPage(streamPage);
  void keepSending();
}
