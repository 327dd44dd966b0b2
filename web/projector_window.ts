// The page that a projector shows: light on black, drawn by the server at the window's own size.

import { newId, post } from "./shared/api";
import { cornerKey, cornerPad } from "./shared/corners";
import { h, type View } from "./shared/dom";
import { Follower } from "./shared/follow";
import { Picture } from "./shared/picture";
import { attempt, showPage } from "./shared/screen";
import type { SiteState } from "./shared/site";
import { staleBanner } from "./shared/widgets";

const id = newId();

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
      post("/api/projector/shown", { pattern }).catch(() => {
        picture.shown = ""; // So it is fetched and acknowledged again.
      });
    }),
  );
}

const picture = new Picture("The overlay", acknowledge);
const follower = new Follower<SiteState>("/api/projector", () => ({ window: id, ...size() }));

function view(): View {
  const state = follower.state;
  if (!state) return staleBanner(follower.staleness);
  const { doing, pattern } = state.projector;
  const version = doing === "calibrating" ? { pattern } : { news: state.news, doing };
  const fillsScreen = document.fullscreenElement !== null || innerHeight >= screen.height;
  const canvas = picture.of("/api/projector.png", { ...size(), ...version });
  const staleness = follower.staleness || picture.staleness;
  return h(
    "main.projector",
    {
      class: staleness !== "" && "dimmed",
      onclick: () => (doing === "nothing" ? document.documentElement.requestFullscreen() : undefined),
    },
    canvas,
    doing === "lining_up" && state.seat.may_play && cornerPad(state.projector),
    doing === "nothing" &&
      !fillsScreen &&
      staleness === "" &&
      h("p.floating", {}, "Drag this window on to the projector, then click to fill its screen."),
    staleBanner(staleness),
  );
}

export function showProjectorWindow(): void {
  document.title = "Vedette: projector";
  addEventListener("keydown", (event) => {
    if (follower.state?.projector.doing === "lining_up") void attempt(() => cornerKey(event));
  });
  showPage(view);
  void follower.follow(0.03);
}
