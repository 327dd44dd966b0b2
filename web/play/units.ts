// The list of units, and one unit with its targets.

import { h, type View } from "../shared/dom";
import { button, entry, folded, hint, tag } from "../shared/widgets";
import { capital, counted, percent, spoken } from "../shared/words";
import { showAttack } from "./attack";
import { cardText } from "./cards";
import {
  canHit,
  chargeOnOffer,
  enemiesInPlay,
  game,
  isInMelee,
  length,
  pairOf,
  rollsDue,
  sideClass,
  units,
} from "./game";
import { showNote } from "./log";
import { unreadTag } from "./look";
import { measured } from "./measured";
import type { CloseCall, Pair, Unit } from "./state";
import { showAllButton } from "./table_view";
import {
  showCasualties,
  showFormations,
  showMorale,
  showMove,
  showOther,
  showRoll,
  startPlacing,
} from "./unit_sheets";

type Choose = (id: string | undefined) => unknown;

function strength(unit: Unit): string {
  return unit.counts_hits ? counted(unit.hits, "hit") : `${unit.figures} of ${unit.full_figures}`;
}

/** A single model has no formation to speak of, unless it has been given one. */
function kind({ type, formation, full_figures }: Unit): string {
  const isIdle = full_figures === 1 && formation === game().rules.formations[0];
  return `${spoken(type)}${isIdle ? "" : `, ${formation}`} `;
}

function tags(unit: Unit): View {
  const inPlay = unit.status === "in-play";
  const movedMm = unit.moves.reduce((sum, move) => sum + move.distance_mm, 0);
  const marks = Object.entries(unit.marks).filter(
    ([id]) =>
      id !== "moved" && id !== "has_fired" && !game().rules.marks.find((mark) => mark.id === id)?.quiet,
  );
  return [
    unit.hidden && tag("Hidden", "warn"),
    !inPlay && tag(spoken(unit.status)),
    inPlay && unit.stands_mm.length === 0 && tag("Not seen", "warn"),
    inPlay && unreadTag(unit),
    unit.morale !== game().rules.morale_states[0] && tag(spoken(unit.morale), "warn"),
    unit.must_move && tag("Must move", "warn"),
    unit.allowance_mm !== null && tag(`May move ${length(unit.allowance_mm)}`),
    movedMm > 0 && tag(`Moved ${measured(movedMm)}`),
    unit.card !== null && tag(`Card ${cardText(unit.card)}`),
    unit.activated && tag("Acted"),
    marks.map(([id, count]) => tag(count > 1 ? `${spoken(id)} ${count}` : spoken(id))),
  ];
}

export function unitList(choose: Choose): View {
  return game().play.sides.map(({ name, figures_lost, points }) => {
    const own = units().filter(({ side }) => side === name);
    const score = [figures_lost > 0 && `${figures_lost} lost`, points !== 0 && counted(points, "point")]
      .filter(Boolean)
      .join(", ");
    const line = (unit: Unit): View => {
      const due = rollsDue(unit).map((roll) => tag(`${roll.name} due`, "warn"));
      return entry(unit.name, [kind(unit), due, tags(unit)], () => choose(unit.id), strength(unit), unit.id);
    };
    return (
      own.length > 0 &&
      h(
        "section.army",
        { class: sideClass(name) },
        h("h3", {}, name, h("span.hint", {}, score)),
        own.map(line),
      )
    );
  });
}

function shotText(pair: Pair): string {
  if (pair.shot !== null) return canHit(pair) ? capital(pair.shot) : "Cannot hit";
  if (pair.band === null) return "No shot";
  return !pair.in_arc ? "Out of arc" : pair.line_of_fire === "blocked" ? "Blocked" : "No shot";
}

/** With no rule book there is only the tape. */
function gapLine(pair: Pair, target: Unit, open: () => void): View {
  const detail = [
    pair.contact !== null && tag("In contact", "warn"),
    pair.aspect !== "front" && tag(pair.aspect === "flank" ? "On its flank" : "In its rear"),
    pair.band !== null && tag("In range"),
    !pair.in_arc && tag("Out of arc"),
    pair.close_calls.some(({ limit }) => limit === "range" || limit === "arc") &&
      tag("Too close to call", "warn"),
  ];
  return entry(target.name, detail, open, h("b", {}, measured(pair.gap_mm, pair.doubtful)), target.id);
}

/** In a melee, or beside one, only a doubt about the shot or the quarter matters. */
function callsWorthMaking(pair: Pair): CloseCall[] {
  const isHeld = pair.overlap || isInMelee(pair.from);
  return pair.close_calls.filter(
    ({ limit, otherwise }) => !isHeld || limit === "aspect" || otherwise.expected_hits !== pair.expected_hits,
  );
}

function targetLine(unit: Unit, target: Unit): View {
  const pair = pairOf(unit.id, target.id);
  const open = (): void => showAttack(unit, target);
  if (!pair) return entry(target.name, "", open, "›", target.id);
  if (!game().rules.has_dice) return gapLine(pair, target, open);
  const touches = pair.contact !== null || pair.overlap;
  const charge = chargeOnOffer(pair);
  // A range runs from the measuring point, so it is not the gap, and is of no use where there is no shot.
  const hasRange = !touches && (pair.band !== null || charge === 0);
  const band = pair.band === null || pair.band === "range" ? "" : `, ${pair.band}`;
  const isUnsure = callsWorthMaking(pair).length > 0 && pair.too_close.length > 0;
  const detail = [
    hasRange && `${measured(pair.range_mm, pair.doubtful)}${band} `,
    touches && tag(pair.overlap ? "Overlap" : "In contact", "warn"),
    charge > 0 && tag(`Charge ${measured(pair.gap_mm, pair.doubtful)}: ${percent(charge)}`),
    pair.fires_again && tag("Has fired", "warn"),
    pair.enfilade && canHit(pair) && tag("Enfilade", "warn"),
    game().rules.has_quarters && pair.aspect !== "front" && tag(`In its ${pair.aspect}`),
    pair.cover && (pair.can_fire || !touches) && tag("Cover"),
    pair.doubtful === true && tag("Position unsure", "warn"),
    isUnsure && tag("Too close to call", "warn"),
    unit.declared_target === target.id && tag("Declared"),
  ];
  return entry(
    target.name,
    detail,
    open,
    h(canHit(pair) && !pair.fires_again ? "b.shot" : "span", {}, shotText(pair)),
    target.id,
  );
}

function targets(unit: Unit): View {
  const { settings, seat, rules } = game();
  const enemies = enemiesInPlay(unit);
  const worth = (enemy: Unit): number => {
    const pair = pairOf(unit.id, enemy.id);
    if (pair && !rules.has_dice) return 1 / (1 + pair.gap_mm);
    return !pair
      ? 0
      : (pair.contact !== null ? 1000 : pair.overlap ? 500 : 0) +
          (canHit(pair) ? 1 + (pair.expected_hits ?? 0) : chargeOnOffer(pair));
  };
  const lines = (list: Unit[]): View => list.map((enemy) => targetLine(unit, enemy));
  if (!settings.ranges && !seat.umpire)
    return [hint("Ranges are off: choose a target, and declare it."), lines(enemies)];
  const near = enemies.filter((enemy) => worth(enemy) > 0).sort((one, other) => worth(other) - worth(one));
  const others = enemies.filter((enemy) => worth(enemy) === 0);
  return [
    near.length > 0
      ? h("div", {}, lines(near))
      : hint(rules.has_dice ? "It can neither shoot at nor charge anyone." : "No enemy is near."),
    others.length > 0 && folded(`Other enemies (${others.length})`, h("div", {}, lines(others))),
  ];
}

function enfilades(unit: Unit): View {
  const threats = units().filter(({ id }) => {
    const pair = pairOf(id, unit.id);
    return pair !== undefined && pair.enfilade && canHit(pair);
  });
  return (
    threats.length > 0 &&
    h("div.notice", {}, `Enfiladed by ${threats.map(({ name }) => name).join(" and ")}.`)
  );
}

export function unitPanel(unit: Unit, choose: Choose): View {
  const plays = game().seat.may_play;
  const act = (label: string, action: (unit: Unit) => void, style = ""): View =>
    button(label, () => action(unit), style);
  const inPlay = unit.status === "in-play";
  const unseen = inPlay && unit.stands_mm.length === 0;
  return h(
    "section.unit.stack",
    { key: unit.id, class: sideClass(unit.side) },
    h(
      "header",
      {},
      h("button.plain", { "aria-label": "All units", onclick: () => choose(undefined) }, "‹"),
      h("span.words", {}, h("h2", {}, unit.name), h("span.hint", {}, kind(unit), tags(unit))),
      h("b.strength", {}, strength(unit)),
    ),
    h(
      "div.due.row",
      {},
      rollsDue(unit).map((roll) => button(`${roll.name} is due`, () => showRoll(unit, roll), "main")),
    ),
    unseen && [
      hint(game().look ? "No picture has shown this unit yet." : "The camera does not see this unit."),
      unit.is_own && act("Place it by hand", startPlacing, "main"),
    ],
    inPlay && !unseen && targets(unit),
    enfilades(unit),
    showAllButton(),
    plays &&
      h(
        "div.actions.row",
        {},
        unit.is_own && (game().rules.has_dice ? act("Move", showMove) : act("Morale", showMorale)),
        act("Casualties", showCasualties),
        unit.is_own && act("Formation", showFormations),
        unit.is_own ? act("Other", showOther) : act("Note", showNote),
      ),
  );
}
