import { key } from "../shared/api";
import { h, type View } from "../shared/dom";
import { showPhones } from "../shared/phones";
import { quitButton } from "../shared/quit";
import { onBack, tell } from "../shared/screen";
import { button, tabs, tag } from "../shared/widgets";
import { showInitiative } from "./cards";
import { ask, busy, change, game, order, sideClass, unitOf, units } from "./game";
import { casualtyOffer, unseenOffer } from "./lifted";
import { forgetLog, logPanel, showReports } from "./log";
import { ageTag, firstPictureNotice, lacksPicture, pictureButton } from "./look";
import { lossAtQuitting, morePanel } from "./more";
import { notice, noticeStrip, problemNotice, type MaybeNotice } from "./notices";
import type { GameState } from "./state";
import { forgetTableNotices, scaleNotice, unreadNotice } from "./table_notices";
import { scrollToUnit, tableView, viewControls } from "./table_view";
import { endTurn, forgetLastTurn, lastTurnButton, lastTurnOffer } from "./turn";
import { forgetUndos, undo, undoNotice } from "./undo";
import { showRoll } from "./unit_sheets";
import { unitList, unitPanel } from "./units";
import { gameValues } from "./values";

const STAGE_NOTICES = {
  deploying: ["Deploying: moves do not count yet.", "Begin the battle"],
  paused: ["Paused: moves do not count.", "Play on"],
  packing_up: ["Packing up: moves do not count.", "Play on"],
} as const;

let panel: "units" | "log" | "more" = "units";
/** Back has been pressed with nothing to close, and nothing has been tapped since. */
let isLeaving = false;
/** What the page last showed, so that it starts at the top when that changes. */
let showing = "";

addEventListener("click", () => (isLeaving = false), true);

/** Forgets what the page was doing in the game before. */
export function enterGame(): void {
  panel = "units";
  tell([]);
  forgetTableNotices();
  forgetUndos();
  forgetLog();
  forgetLastTurn();
  busy.unit = busy.picking = undefined;
}

export function turnHeading(state: GameState): View {
  const { play } = state;
  const phase = [play.active_side, play.phase_name].filter(Boolean).join(": ");
  return h("span.words", {}, h("h1", {}, `Turn ${play.turn}`), h("span.phase", {}, phase), ageTag(state));
}

export function victoryText({ play: { victory } }: GameState): string {
  return victory ? `${victory.side === null ? "A draw" : `${victory.side} won`}: ${victory.why}` : "";
}

function seatTag({ seat }: GameState): View {
  if (seat.umpire) return tag("Umpire", "warn");
  if (seat.side) return tag(seat.side, `own ${sideClass(seat.side)}`);
  return !seat.may_play && tag("Watching");
}

/** So that the test after a volley is one tap away. The chosen unit's panel shows its own. */
function testDue({ rules }: GameState): MaybeNotice {
  const due = units().filter(
    ({ id, status, rolls_due }) => id !== busy.unit && status === "in-play" && rolls_due.length > 0,
  );
  const unit = due.find(({ is_own }) => is_own) ?? due[0];
  const roll = rules.rolls.find(({ id }) => id === unit?.rolls_due[0]);
  return (
    unit &&
    roll &&
    notice(
      `${unit.name}: ${roll.name.toLowerCase()} is due.`,
      button("Roll it", () => showRoll(unit, roll)),
    )
  );
}

function endPicking(): unknown {
  const { picking } = busy;
  busy.picking = undefined;
  return picking?.cancel?.();
}

/** The most pressing come first, since a small screen shows only one or two until it is asked. */
function notices(): MaybeNotice[] {
  const state = game();
  const { picking } = busy;
  const plays = state.seat.may_play;
  if (picking) return [notice(picking.prompt, button(picking.cancel ? "Done" : "Cancel", endPicking))];
  const stage =
    state.stage === "playing" || state.settings.laying_out ? undefined : STAGE_NOTICES[state.stage];
  return [
    key !== "" && !plays && notice("This link no longer gives a seat. Scan a new code to play."),
    problemNotice(state.problem),
    problemNotice(state.warning),
    undoNotice(state),
    firstPictureNotice(state),
    // Here it asks for the next picture.
    state.look && unreadNotice(state),
    state.settings.laying_out &&
      notice(
        "Put each stand in its outline.",
        plays && button("Stop", () => change("lay_out", { on: false })),
      ),
    stage && notice(stage[0], plays && button(stage[1], () => change("stage", { stage: "playing" }), "main")),
    state.play.victory &&
      notice(victoryText(state), plays && state.recorded && button("Report", showReports, "main")),
    plays && !stage && panel === "units" && testDue(state),
    !stage && casualtyOffer(state),
    !state.look && unreadNotice(state),
    !stage && unseenOffer(state),
    panel === "units" && busy.unit === undefined && lastTurnOffer(state),
    panel === "units" && busy.unit === undefined && scaleNotice(state),
  ];
}

function choose(id: string | undefined): void {
  busy.unit = id;
  panel = "units";
  if (id !== undefined) scrollToUnit();
  // The table shows the unit too, unless that would give it away. The page does not depend on it.
  if (game().seat.may_play && !unitOf(id)?.hidden) ask("select", { unit: id }).catch(() => undefined);
}

function showPanel(chosen: typeof panel): void {
  panel = chosen;
  // On a screen so small that the whole page scrolls, it starts out of sight.
  requestAnimationFrame(() => document.querySelector(".play > nav")?.scrollIntoView());
}

function warnOfLeaving(): void {
  isLeaving = true;
  tell(["Press Back again to leave the game."]);
}

/** What the browser's Back will do, press by press. */
function stepsBack(): (() => unknown)[] {
  return [
    busy.picking !== undefined && endPicking,
    panel !== "units" && (() => (panel = "units")),
    busy.unit !== undefined && (() => choose(undefined)),
    !isLeaving && warnOfLeaving,
  ].filter((step) => step !== false);
}

function turnButtons(state: GameState): View {
  const { phases, initiative } = state.rules;
  const hasInitiative = initiative !== "none";
  const wantsPicture = lacksPicture(state) || (state.look !== undefined && state.unread !== null);
  const isLast = state.play.phase === phases[phases.length - 1];
  return [
    button("Undo", () => undo(state.last_action?.command)),
    hasInitiative && button("Initiative", showInitiative),
    state.stage === "playing" &&
      !hasInitiative &&
      !state.look &&
      button("Pause", () => change("stage", { stage: "paused" })),
    state.look && pictureButton(wantsPicture ? "main" : ""),
    button(
      isLast ? "Next turn" : "Next phase",
      () => (isLast ? endTurn("next_phase") : order("next_phase")),
      wantsPicture ? "" : "main",
    ),
  ];
}

export function playPage(state: GameState): View {
  document.title = `${state.game} · Vedette`;
  onBack(
    () => stepsBack()[0],
    () => stepsBack().length,
  );
  const unit = unitOf(busy.unit);
  // It may have hidden, or this page may have lost the seat that saw it.
  busy.unit = unit?.id;
  const isAtUnit = panel === "units" && unit !== undefined && !busy.picking;
  const toShow = isAtUnit ? unit.id : (busy.picking?.prompt ?? "");
  if (toShow !== showing) scrollTo(0, 0);
  showing = toShow;
  const contents =
    panel === "log"
      ? logPanel()
      : panel === "more"
        ? morePanel()
        : unit
          ? unitPanel(unit, choose)
          : [gameValues(), unitList(choose), lastTurnButton(state)];
  return h(
    "main.play",
    { class: isAtUnit && "at-unit" },
    h(
      "header.top",
      {},
      turnHeading(state),
      seatTag(state),
      state.seat.may_host && button("Phones", showPhones, "plain"),
      quitButton(state.seat, "Quit", lossAtQuitting()),
    ),
    h("div.table", {}, tableView(choose), viewControls()),
    noticeStrip(notices, isAtUnit),
    h(
      "nav",
      {},
      tabs(
        panel,
        [
          ["units", "Units"],
          ["log", "Log"],
          ["more", "More"],
        ],
        showPanel,
        "underlined",
      ),
    ),
    h("div.panel.stack", { key: `${panel} ${busy.unit ?? ""}` }, contents),
    state.seat.may_play && h("footer.row", {}, turnButtons(state)),
  );
}
