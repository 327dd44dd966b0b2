// The sheet of guesses about a turn's fighting. tests/report/night_sheet_test.cpp counts its taps.

import { h, type View } from "../shared/dom";
import { button, hint, menu, tabs, type Choice } from "../shared/widgets";
import { counted } from "../shared/words";
import { game, nameOf, sideClass, unitOf, units } from "./game";
import type { Unit } from "./state";
import {
  callOff,
  draftUnit,
  fallenMarkers,
  isHurt,
  lineOf,
  meleesOf,
  mostLost,
  setMeleeLoss,
  setStandsFell,
  type Draft,
  type DraftMelee,
  type DraftUnit,
  type Fate,
} from "./turn_draft";

/** Losses up to these take one tap. */
const QUICK_IN_MELEE = 8;
const QUICK_TO_FIRE = 3;

function chip(label: string, isOn: boolean, action: () => unknown, name = label): View {
  return h(
    "button.repeats",
    { type: "button", "aria-pressed": String(isOn), "aria-label": name, onclick: action },
    label,
  );
}

function reasonFor({ guess }: DraftUnit): View {
  const reasons = [
    guess &&
      guess.figures_counted > 0 &&
      `${counted(guess.figures_counted, "figure is", "figures are")} counted already.`,
    guess?.fate === "routs" ? "It ran far back." : guess?.went_back && "It went back.",
    guess?.presumed_hurt && "So it has probably lost at least one.",
    guess?.fate === "rallies" && "It advanced again.",
  ].filter(Boolean);
  return reasons.length > 0 && hint(reasons.join(" "));
}

function fateChips(draft: Draft, unit: Unit): View {
  const line = draft.units.get(unit.id) ?? draftUnit();
  const fateChip = (fate: Fate, label: string): View =>
    chip(
      label,
      line.fate === fate,
      () => (lineOf(draft, unit.id).fate = line.fate === fate ? "" : fate),
      `${label}: ${unit.name}`,
    );
  const gone = line.guess?.markers_gone.length ?? 0;
  const fell = fallenMarkers(draft, unit.id).length > 0;
  const keepsRouted = game().rules.morale_states.includes("routed");
  return h(
    "div.chips",
    {},
    unit.morale === "routed" || line.guess?.fate === "rallies"
      ? fateChip("rallies", "Rallied")
      : fateChip("routs", keepsRouted ? "Routed" : "Routed off"),
    fateChip("destroyed", "Destroyed"),
    gone > 0 && chip(`${counted(gone, "stand")} lost`, fell, () => setStandsFell(draft, unit.id, !fell)),
  );
}

/** A stepper with a button for each small number. The last of those shows any higher count. */
function lossStepper(
  unit: Unit,
  lost: number,
  most: number,
  quick: number,
  set: (lost: number) => unknown,
): View {
  const step = (to: number, sign: string, word: string): View =>
    h(
      "button.repeats",
      {
        type: "button",
        "aria-label": `${word}: ${unit.name}`,
        disabled: to < 0 || to > most,
        onclick: () => set(to),
      },
      sign,
    );
  const counts = Array.from({ length: Math.min(quick, most) }, (_, place) =>
    place + 1 === quick ? Math.max(quick, lost) : place + 1,
  );
  const told = lost > 0 && (unit.counts_hits ? ` took ${counted(lost, "hit")}` : ` lost ${lost}`);
  return h(
    "div.stepper.losses",
    {},
    h("span", {}, unit.name, told && h("b", {}, told)),
    h(
      "div",
      { style: `--buttons: ${quick + 2}` },
      step(lost - 1, "−", "Fewer"),
      counts.map((count) =>
        chip(String(count), count === lost, () => set(count), `${count} lost: ${unit.name}`),
      ),
      step(lost + 1, "+", "More"),
    ),
  );
}

function meleeSide(draft: Draft, melee: DraftMelee, side: 0 | 1): View {
  const unit = unitOf(melee.units[side]);
  if (!unit) return false;
  const lost = melee.lost[side];
  const set = (count: number): void => setMeleeLoss(melee, side, count);
  return h(
    "div.loser",
    { class: sideClass(unit.side) },
    lossStepper(unit, lost, mostLost(draft, unit, lost), QUICK_IN_MELEE, set),
    meleesOf(draft, unit.id)[0] === melee && [
      fateChips(draft, unit),
      reasonFor(draft.units.get(unit.id) ?? draftUnit()),
    ],
  );
}

function meleeCard(draft: Draft, melee: DraftMelee): View {
  const [one, other] = melee.units.map(nameOf);
  const title = `${one} against ${other}`;
  const results: Choice<DraftMelee["result"]>[] = [
    ["won", `${one} won`],
    ["tied", "Drawn"],
    ["lost", `${other} won`],
  ];
  return h(
    "section.fought.stack",
    { "aria-label": title, class: !melee.fought && "maybe" },
    h(
      "div.titled",
      {},
      h("h3", {}, melee.fought ? title : `Did ${one} fight ${other}?`),
      melee.fought
        ? button("No melee", () => callOff(draft, melee), "plain")
        : button("They did", () => (melee.fought = true), "plain"),
    ),
    meleeSide(draft, melee, 0),
    meleeSide(draft, melee, 1),
    melee.fought &&
      tabs(melee.result, results, (result) => Object.assign(melee, { result, isDecided: true })),
  );
}

function causeMenu(unit: Unit, line: DraftUnit): View {
  const enemies = unit.enemies.filter((id) => unitOf(id)?.status !== "reserve");
  const ids = new Set([...(line.guess?.shooters ?? []), ...enemies]);
  const choices = [...ids].map((id): Choice => [id, nameOf(id)]);
  return menu(
    `Fire on ${unit.name} came from`,
    line.cause,
    [...choices, ["", "Nobody, or not known"]],
    (id) => (line.cause = id),
  );
}

function unitRow(draft: Draft, unit: Unit, line: DraftUnit, showsAll: boolean): View {
  const hurt = isHurt(draft, unit.id);
  const isInMelee = meleesOf(draft, unit.id).length > 0;
  const isOpen =
    showsAll ||
    hurt ||
    line.fate !== "" ||
    !line.guess ||
    line.guess.markers_gone.length > 0 ||
    line.guess.fate !== "" ||
    unit.morale === "routed";
  // A side speaks of an enemy's nerve only where the table shows it, or the enemy has suffered.
  const maySay = unit.is_own || line.lost > 0 || line.standsFell || (line.guess?.fate ?? "") !== "";
  return h(
    "div.loser",
    { key: unit.id, class: sideClass(unit.side) },
    lossStepper(
      unit,
      line.lost,
      mostLost(draft, unit, line.lost),
      QUICK_TO_FIRE,
      (lost) => (line.lost = lost),
    ),
    hurt && causeMenu(unit, line),
    !isInMelee && isOpen && maySay && [fateChips(draft, unit), reasonFor(line)],
  );
}

function pickUnit(label: string, among: Unit[], take: (id: string) => unknown, chosen = ""): View {
  const choices = among.map(({ id, name }): Choice => [id, name]);
  return among.length > 0 && menu(label, chosen, [["", "Choose…"], ...choices], take);
}

/** Returns what draws the sheet's guesses as they then are. */
export function guessesView(draft: Draft): () => View {
  const inPlay = (): Unit[] => units().filter(({ status }) => status === "in-play");
  for (const { id, morale, is_own } of inPlay()) if (morale === "routed" && is_own) lineOf(draft, id);
  // The rows keep their places while the players tap, those of which the table shows something first.
  const isShown = ([id, line]: [string, DraftUnit]): number => Number(isHurt(draft, id) || line.fate !== "");
  const rows = [...draft.units]
    .filter(([, { guess }]) => !guess || guess.melee === null || guess.shooters.length > 0)
    .sort((one, other) => isShown(other) - isShown(one))
    .map(([id]) => id);
  let attacker = "";
  let showsAll = false;
  const showAll = (): void => {
    showsAll = true;
    rows.push(
      ...inPlay()
        .map(({ id }) => id)
        .filter((id) => !rows.includes(id)),
    );
  };
  const addMelee = (defender: string): void => {
    const known = draft.melees.find(({ units }) => units.includes(attacker) && units.includes(defender));
    if (known) known.fought = true;
    else
      draft.melees.push({
        units: [attacker, defender],
        fought: true,
        lost: [0, 0],
        result: "",
        isDecided: false,
      });
    attacker = "";
  };
  return () => {
    for (const [id, line] of draft.units) {
      if (!rows.includes(id) && meleesOf(draft, id).length === 0 && (isHurt(draft, id) || line.fate !== ""))
        rows.push(id);
    }
    const enemies = inPlay().filter(({ enemies }) => enemies.includes(attacker));
    return [
      draft.melees.map((melee) => meleeCard(draft, melee)),
      rows.length > 0 && h("h3", {}, draft.melees.length > 0 ? "Losses outside a melee" : "Losses"),
      rows.map((id) => {
        const unit = unitOf(id);
        return unit && unitRow(draft, unit, lineOf(draft, id), showsAll);
      }),
      !showsAll && button("Add a loss or a rout of any unit", showAll, "plain"),
      pickUnit("Add a melee begun by", inPlay(), (id) => (attacker = id), attacker),
      pickUnit("Against", enemies, (id) => id !== "" && addMelee(id)),
    ];
  };
}
