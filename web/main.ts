import { showCameraPage } from "./camera/page";
import { enterGuide, guidePage } from "./guide/page";
import { photographPrompt } from "./guide/photograph";
import { scanPrompt } from "./guide/scan";
import { follower } from "./play/game";
import { enterGame, playPage } from "./play/page";
import { tvPage } from "./play/tv";
import { showProjectorWindow } from "./projector_window";
import { keepAwake } from "./shared/awake";
import { h, type View } from "./shared/dom";
import { farewell } from "./shared/quit";
import { attempt, closeSheet, onBack, showPage } from "./shared/screen";
import { hint, staleBanner } from "./shared/widgets";

const isTv = location.pathname === "/tv";
let mode = "";

function waiting(sentence: string, more?: View): View {
  return h(
    "main.waiting",
    {},
    h("img", { src: "/icon.svg", alt: "" }),
    h("h1", {}, "Vedette"),
    h("p", {}, sentence),
    more,
  );
}

function body(): View {
  const state = follower.state;
  if (!state) return waiting("Looking for the game…");
  const guides = state.mode === "guide" && state.seat.may_host && !isTv;
  if (state.mode !== mode) {
    mode = state.mode;
    closeSheet();
    onBack(() => undefined);
    if (guides) void attempt(enterGuide);
    else enterGame();
  }
  if (state.mode === "game") return isTv ? tvPage(state) : playPage(state);
  if (state.scan?.is_open && !guides && !isTv) return scanPrompt(state.scan);
  return guides
    ? guidePage(state)
    : waiting(
        "The game will show here when it is started, or carried on, at the computer.",
        !isTv && photographPrompt(state),
      );
}

// Nobody touches these screens during a game.
if (isTv || location.pathname === "/projector") {
  void keepAwake();
  document.addEventListener("visibilitychange", () => void keepAwake());
}

// Scanning another code changes only the part after the "#", which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

if (location.pathname === "/projector") {
  showProjectorWindow();
} else if (location.pathname === "/camera") {
  showCameraPage();
} else {
  showPage(
    () =>
      farewell !== undefined
        ? waiting("Vedette has stopped.", hint(`${farewell} You can close this page.`))
        : [
            staleBanner(follower.staleness),
            h("div.body", { class: follower.staleness !== "" && "dimmed" }, body()),
          ],
    () => follower.staleness || (follower.state?.mode === "game" ? follower.state.problem : ""),
  );
  void follower.follow(isTv ? 0.07 : 0.15);
}
