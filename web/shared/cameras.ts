// The table's cameras, as the host adds, names and drops them: in the guide, and during play.

import { get, pause, post } from "./api";
import { h, type View } from "./dom";
import { joiningCode } from "./phones";
import { openSheet, redraw } from "./screen";
import { button, entry, fileButton, folded, hint, lengthField, problem, row, textField } from "./widgets";
import { percent } from "./words";

export interface CameraChoice {
  source: string;
  /** One with none is given a number. */
  name?: string;
  height_mm?: number;
  /** A lens file's value, or its text. */
  lens?: object | string;
}

interface CameraState {
  choice: CameraChoice;
  sees_table: boolean;
  share: number;
  problem: string;
  /** These two are a phone's. */
  link?: string;
  rows?: string[];
}

interface Cameras {
  cameras: CameraState[];
  share: number;
  on_network: boolean;
  webcams: { source: string; name: string }[];
}

/** Where the cameras are listed. */
export interface CameraKeeper {
  list: () => CameraChoice[];
  save: (cameras: CameraChoice[]) => Promise<unknown>;
  /** Leaves one camera's sheet. */
  back: () => void;
}

const LIVE_PHONE = "live-phone";

let known: Cameras | undefined;
let wantedAt = 0;
let asking = false;

async function ask(): Promise<void> {
  known = await get<Cameras>("/api/cameras", {}, 8);
}

async function keepAsking(): Promise<void> {
  asking = true;
  while (Date.now() - wantedAt < 2000) {
    await ask().catch(() => undefined);
    redraw();
    await pause(0.7);
  }
  asking = false;
}

/** How the cameras are doing. It goes on asking for as long as this is called. */
function currentCameras(): Cameras | undefined {
  wantedAt = Date.now();
  if (!asking) void keepAsking();
  return known;
}

function stateOf(source: string): CameraState | undefined {
  return currentCameras()?.cameras.find(({ choice }) => choice.source === source);
}

function kindOf(source: string): string {
  if (source.startsWith(`${LIVE_PHONE}:`)) return "a phone";
  const webcam = known?.webcams.find((each) => each.source === source);
  return webcam?.name ?? source.replace(/^\/.*\/|^\w+:\/\/(.*@)?|\?.*/g, "");
}

function verdictOn(state: CameraState | undefined): string {
  if (state?.sees_table) return `It sees ${percent(state.share)} of the table.`;
  return state && state.problem !== "" ? state.problem : "Looking…";
}

function phoneCode({ link, rows, sees_table }: CameraState): View {
  const code = [
    joiningCode(known?.on_network === true, rows ?? [], ask),
    known?.on_network &&
      hint("Scan this with the phone that is to be the camera. It gives no seat in the game."),
    h("a.button", { href: link, target: "_blank" }, "Use this device as the camera"),
  ];
  return sees_table ? folded("Its QR code", code) : code;
}

function showCamera(keeper: CameraKeeper, source: string): void {
  const own = (): CameraChoice | undefined => keeper.list().find((each) => each.source === source);
  const change = (changed: Partial<CameraChoice>): Promise<unknown> =>
    keeper.save(keeper.list().map((each) => (each.source === source ? { ...each, ...changed } : each)));
  let { name = "", height_mm } = own() ?? {};
  const leaveWith = (work: () => Promise<unknown>) => async (): Promise<void> => {
    await work();
    keeper.back();
  };
  const drop = (): Promise<unknown> => keeper.save(keeper.list().filter((each) => each.source !== source));
  openSheet(`Camera ${name}: ${kindOf(source)}`, () => {
    const state = stateOf(source);
    return [
      state?.link !== undefined && phoneCode(state),
      state?.problem
        ? problem(state.problem)
        : h("p", { class: state?.sees_table && "good" }, verdictOn(state)),
      textField("Name", name, (typed) => (name = typed), { placeholder: "north, or by the window" }),
      folded(
        "Its height and its lens, if you have hills",
        lengthField("From the cloth up to the lens, in cm", height_mm, (mm) => (height_mm = mm), {
          unit: "cm",
          leastMm: 200,
          mostMm: 20000,
        }),
        own()?.lens === undefined
          ? fileButton("Choose a lens file", ".json", async (file) => change({ lens: await file.text() }))
          : button("Do without its lens file", () => change({ lens: undefined })),
        hint("The command “vedette calibrate lens” makes one. Without it, the lens is estimated."),
      ),
      row(
        button("Drop it", leaveWith(drop), "danger"),
        button(
          "Done",
          leaveWith(() => change({ name, height_mm })),
          "main",
        ),
      ),
    ];
  });
}

/** Footage, photographs and the made-up camera give way, since they go with no other. */
function add(keeper: CameraKeeper, source: string): Promise<unknown> {
  const others = keeper.list().filter((each) => !/^(demo|phone)$|\/footage\//.test(each.source));
  return keeper.save([...others, { source }]);
}

async function addPhone(keeper: CameraKeeper): Promise<void> {
  let number = 1;
  while (keeper.list().some(({ source }) => source === `${LIVE_PHONE}:${number}`)) number++;
  await add(keeper, `${LIVE_PHONE}:${number}`);
  await ask();
  showCamera(keeper, `${LIVE_PHONE}:${number}`);
}

function askForSource(keeper: CameraKeeper): void {
  let source = "";
  const use = async (): Promise<void> => {
    await add(keeper, source.trim());
    keeper.back();
  };
  openSheet("A stream, or a file on this computer", () => [
    textField("Address or path", source, (typed) => (source = typed), {
      placeholder: "rtsp://… or http://…",
    }),
    hint("A phone with a webcam app shows such an address."),
    button("Use it", use, "main", source.trim() !== ""),
  ]);
}

/** These cameras of the keeper's, each with its share of the table, and the ways to add one. */
export function cameraList(keeper: CameraKeeper, shown = keeper.list()): View {
  const site = currentCameras();
  const unused = site?.webcams.filter(({ source }) => !shown.some((each) => each.source === source)) ?? [];
  const entries = shown.map(({ source, name = "" }) =>
    entry(
      `Camera ${name}: ${kindOf(source)}`,
      verdictOn(stateOf(source)),
      () => showCamera(keeper, source),
      "›",
      source,
    ),
  );
  return [
    entries.length > 0 && h("div", {}, entries),
    site && entries.length > 1 && h("p", {}, `Together they see ${percent(site.share)} of the table.`),
    hint(entries.length > 0 ? "Add another. Two on opposite sides see round the figures." : "Add a camera."),
    h(
      "div.chips",
      {},
      unused.map(({ source, name }) => button(name, () => add(keeper, source))),
      button("A phone on a stand", () => addPhone(keeper)),
      button("A stream", () => askForSource(keeper)),
    ),
    site?.webcams.length === 0 && hint("No webcam is plugged in."),
  ];
}

/** During play. */
export async function showCameras(): Promise<void> {
  const keeper: CameraKeeper = {
    list: () => known?.cameras.map(({ choice }) => choice) ?? [],
    save: async (cameras) => (known = await post<Cameras>("/api/cameras", cameras)),
    back: () => openSheet("Cameras", () => cameraList(keeper)),
  };
  await ask();
  keeper.back();
}
