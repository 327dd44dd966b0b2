// The page that a projector shows: light on black, drawn by the server at the window's own size.

import { newId, post } from "./shared/api";
import { cornerKey, cornerPad } from "./shared/corners";
import { h, type View } from "./shared/dom";
import { Follower } from "./shared/follow";
import { Picture } from "./shared/picture";
import { attempt, showPage } from "./shared/screen";
import type { SiteState } from "./shared/site";
import { staleBanner } from "./shared/widgets";

/** A browser may have no storage, or forbid it. */
function withStorage<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// The id is left for a reload to find. While the page lives it is not there, so a copy of the tab gets its own.
const id = withStorage(() => sessionStorage.getItem("projector-page")) ?? newId();
const hideId = (): void => withStorage(() => sessionStorage.removeItem("projector-page"));

/** The number that this tab had, or else the lowest that this browser has had. The aim goes with it. */
let wanted =
  withStorage(() => sessionStorage.getItem("projector") ?? localStorage.getItem("projector")) ?? undefined;
let remembered = 0;

function remember(number: number): void {
  document.title = `Vedette: projector ${number}`;
  if (number === 0 || remembered === number) return;
  remembered = number;
  wanted = String(number);
  withStorage(() => {
    sessionStorage.setItem("projector", String(number));
    const lowest = Math.min(number, Number(localStorage.getItem("projector") ?? number));
    localStorage.setItem("projector", String(lowest));
  });
}

function size(): { width: number; height: number } {
  const scale = Math.min(devicePixelRatio, 3840 / innerWidth, 3840 / innerHeight);
  return {
    width: Math.max(100, Math.round(innerWidth * scale)),
    height: Math.max(100, Math.round(innerHeight * scale)),
  };
}

/** The camera must not look for a pattern before it has been painted. */
function acknowledge(): void {
  const shown = new URL(picture.shown, location.href).searchParams;
  if (!shown.has("pattern")) return;
  const pattern = Number(shown.get("pattern"));
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      post("/api/projector/shown", { pattern, window: Number(shown.get("window")) }).catch(() => {
        picture.shown = ""; // So it is fetched and acknowledged again.
      });
    }),
  );
}

const picture = new Picture("The overlay", acknowledge);
const follower = new Follower<SiteState & { window: number }>("/api/projector", () => ({
  page: id,
  window: wanted,
  ...size(),
}));

function view(): View {
  const state = follower.state;
  if (!state) return staleBanner(follower.staleness);
  remember(state.window);
  const { pattern, chosen, windows } = state.projector;
  const doing =
    chosen === state.window || state.projector.doing === "calibrating" ? state.projector.doing : "nothing";
  const version = doing === "calibrating" ? { pattern } : { news: state.news, doing };
  const fillsScreen = document.fullscreenElement !== null || innerHeight >= screen.height;
  const canvas = picture.of("/api/projector.png", { window: state.window, ...size(), ...version });
  const staleness = follower.staleness || picture.staleness;
  const takesDrags = doing === "lining_up" && state.seat.may_play;
  const asksForClick = doing === "nothing" && !fillsScreen && staleness === "";
  const name = windows.length > 1 ? `This is projector ${state.window}. ` : "";
  return h(
    takesDrags || asksForClick ? "main.projector" : "main.projector.no-cursor",
    {
      class: staleness !== "" && "dimmed",
      onclick: () => (doing === "nothing" ? document.documentElement.requestFullscreen() : undefined),
    },
    canvas,
    takesDrags && cornerPad(state.projector),
    asksForClick &&
      h("p.floating", {}, `${name}Drag this window on to the projector, then click to fill its screen.`),
    staleBanner(staleness),
  );
}

export function showProjectorWindow(): void {
  document.title = "Vedette: projector";
  hideId();
  addEventListener("pageshow", hideId);
  addEventListener("pagehide", () => withStorage(() => sessionStorage.setItem("projector-page", id)));
  addEventListener("keydown", (event) => {
    const state = follower.state;
    if (state?.projector.doing === "lining_up" && state.projector.chosen === state.window)
      void attempt(() => cornerKey(event));
  });
  showPage(view);
  void follower.follow(0.03);
}
