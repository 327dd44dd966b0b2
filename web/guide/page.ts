// The guide's steps, in the order in which a first game needs them.

import { h, type View } from "../shared/dom";
import { showPhones } from "../shared/phones";
import { isLinedUp, projectorSetup } from "../shared/projector_setup";
import { programButtons } from "../shared/quit";
import { onBack, tell } from "../shared/screen";
import type { SiteState } from "../shared/site";
import { button, card, entry, hint, row } from "../shared/widgets";
import { counted } from "../shared/words";
import { armiesStep } from "./armies";
import { editor, resumeBook } from "./book/book";
import { bookPage } from "./book/page";
import { cameraStep, currentSight } from "./camera";
import { draft, goTo, guide, loadShelf, openGame, sides, undo, type Shelf } from "./draft";
import { printStep } from "./print";
import { carryOn, startGame } from "./recordings";
import { rulesStep, useOwnRules } from "./rules";
import { scaleCard, scaleDoubt, scaleText } from "./scale";
import { followScan, groundText } from "./scan";
import { tableStep } from "./table";
import { terrainStep } from "./terrain";
import { victoryStep } from "./victory";
import { welcome } from "./welcome";

interface Step {
  name: string;
  lead: string;
  view: (state: SiteState, shelf: Shelf) => View;
}

function playStep({ projector }: SiteState): View {
  const { file, units, game, recordings, cameras, needs_scale, to_print, swaps, ground } = draft();
  const recorded = recordings.length > 0;
  const standIns = game.units?.filter(({ was }) => was?.type ?? was?.weapon).length ?? 0;
  const foundTable = currentSight()?.found_table === true;
  const check = (step: string, done: boolean, detail: string, title = step): View =>
    entry(title, detail, () => goTo(step), h(done ? "b.good" : "span", {}, done ? "✓" : "›"));
  const ready = cameras.length > 0 && units.length > 0 && !needs_scale;
  const isDoubted = scaleDoubt() !== "";
  const scale = isDoubted
    ? "The measure and the camera disagree, so ranges will only be “about”."
    : scaleText();
  const summary = card(
    "",
    h(
      "div",
      {},
      check(
        "Armies",
        sides().length > 1 && standIns === 0,
        standIns > 0
          ? `These rules lack the type or the weapon of ${counted(standIns, "unit")}.`
          : units.length > 0
            ? `${counted(units.length, "unit")}: ${sides().join(", ")}`
            : "There are no units yet.",
      ),
      to_print.length + swaps.length > 0 &&
        check(
          "Print",
          false,
          to_print.length > 0 ? `${to_print.length} not yet printed.` : `${swaps.length} to swap.`,
          "Markers",
        ),
      (needs_scale || scale !== "") &&
        check(
          "Print",
          !needs_scale && !isDoubted,
          scale || "The game cannot start until one thing is measured.",
          "Scale",
        ),
      check(
        "Camera",
        foundTable,
        foundTable
          ? "It has found the table."
          : cameras.length > 0
            ? "It has not found the table yet."
            : "None has been chosen.",
      ),
      check("Terrain", (game.terrain?.length ?? 0) > 0, counted(game.terrain?.length ?? 0, "piece")),
      ground &&
        check(
          "Terrain",
          ground.doubt === "" && ground.proposals.length + ground.warnings.length === 0,
          ground.doubt ||
            (ground.proposals.length > 0
              ? `${counted(ground.proposals.length, "piece")} that the scan found will not count until confirmed.`
              : [groundText(), ...ground.warnings].join(" ")),
          "Ground",
        ),
      check(
        "Projector",
        isLinedUp(projector),
        isLinedUp(projector) ? "Lined up." : "None; a phone or a television will do.",
      ),
    ),
    row(
      button(
        recorded ? "Start afresh" : "Start the game",
        () => startGame(file),
        recorded ? "" : "main",
        ready,
      ),
      recorded && button("Carry on", () => carryOn(file, game.name ?? file, recordings), "main", ready),
    ),
    recorded && hint("Starting afresh keeps the earlier recording."),
  );
  return [(needs_scale || isDoubted) && scaleCard(), summary];
}

const STEPS: Step[] = [
  {
    name: "Rules",
    lead: "Vedette measures, and gives the odds, by the rules that you play.",
    view: (_, shelf) => rulesStep(shelf),
  },
  {
    name: "Table",
    lead: "A few printed markers round the edge tell the camera where it is.",
    view: tableStep,
  },
  {
    name: "Armies",
    lead: "Take your own armies, import a list, or build a side here. Each is marked once, for every game.",
    view: armiesStep,
  },
  { name: "Print", lead: "The markers come as a PDF, at their true size.", view: printStep },
  {
    name: "Camera",
    lead: "Photograph the table with a phone, or fix cameras where nobody will knock them.",
    view: cameraStep,
  },
  {
    name: "Terrain",
    lead: "Scan the table or trace the scenery, so that Vedette knows what blocks fire and slows a march.",
    view: terrainStep,
  },
  {
    name: "Victory",
    lead: "Optional. Vedette announces the winner if you say how the game is won.",
    view: victoryStep,
  },
  {
    name: "Projector",
    lead: "Optional. A projector draws arcs and ranges on the table itself.",
    view: ({ projector }) => {
      currentSight(); // The camera is needed to watch the dots.
      return card("", projectorSetup(projector));
    },
  },
  {
    name: "Play",
    lead: "The game is recorded as you play, so you can stop and carry on another day.",
    view: playStep,
  },
];

function leave(): Promise<void> {
  tell([]);
  goTo("");
  return loadShelf();
}

/** The rule editor keeps what is not saved, and offers it again. */
async function stepBack(): Promise<void> {
  const before = STEPS[STEPS.findIndex(({ name }) => name === guide.step) - 1];
  if (editor.book) editor.book = undefined;
  else if (before) goTo(before.name);
  else await leave();
}

export async function enterGuide(): Promise<void> {
  onBack(
    () => guide.draft && stepBack,
    () => STEPS.findIndex(({ name }) => name === guide.step) + (editor.book ? 2 : 1),
  );
  const { file, step = "" } = JSON.parse(sessionStorage.getItem("guide") ?? "{}") as {
    file?: string;
    step?: string;
  };
  const isReload = guide.shelf === undefined;
  goTo("");
  await loadShelf();
  if (!isReload || file === undefined || !guide.shelf?.games.some((game) => game.file === file)) return;
  await openGame(file);
  goTo(step);
  if (step === "Rules") await resumeBook();
}

function stepLink({ name }: Step, index: number): View {
  return h(
    "button",
    { "aria-current": name === guide.step && "step", onclick: () => goTo(name) },
    h("i", { "aria-hidden": "true" }, index + 1),
    h("span", {}, name),
  );
}

export function guidePage(state: SiteState): View {
  document.title = "Vedette";
  const index = STEPS.findIndex(({ name }) => name === guide.step);
  const [before, step, next] = [STEPS[index - 1], STEPS[index], STEPS[index + 1]];
  if (!guide.shelf) return null;
  if (!guide.draft || !step) return welcome(guide.shelf, programButtons(state.seat));
  followScan(state);
  if (editor.book) return [bookPage(useOwnRules), programButtons(state.seat)];
  return h(
    "main.guide",
    {},
    h(
      "header.top",
      {},
      button("‹ Games", leave, "plain"),
      h("b", {}, guide.draft.game.name),
      button("Undo", () => undo("undo"), "plain", guide.draft.can_undo),
      guide.draft.can_redo && button("Redo", () => undo("redo"), "plain"),
      button("Phones", showPhones, "plain"),
    ),
    h("nav", { "aria-label": "Steps" }, STEPS.map(stepLink)),
    h(
      "div.step.stack",
      { key: step.name },
      h("div", {}, h("h1", {}, step.name), h("p.lead", {}, step.lead)),
      step.view(state, guide.shelf),
    ),
    programButtons(state.seat),
    h(
      "footer.row",
      {},
      before && button("Back", () => goTo(before.name)),
      next && button(`Next: ${next.name}`, () => goTo(next.name), "main"),
    ),
  );
}
