// The one measurement that takes the printer's error out of every range.

import { h, type View } from "../shared/dom";
import { distance } from "../shared/geometry";
import { LENGTH_UNITS, readLength, type LengthUnit } from "../shared/lengths";
import { card, folded, hint, problem, row, textField } from "../shared/widgets";
import { MM_PER } from "../shared/words";
import { currentSight } from "./camera";
import { draft, edit, guide } from "./draft";
import { tableSize } from "./game_file";
import { isMeasured, measureMenu, placesFor } from "./table";

/** Something to lay a tape on. */
interface Span {
  label: string;
  /** How long it should be, to a tape in this unit. */
  expectedMm: (unit: LengthUnit) => number;
  /** The least and the most that it can be, as shares of that. */
  shares: [number, number];
  /** What it was found to be, as a share of that. */
  found: number | undefined;
  keep: (share: number | undefined) => Promise<void>;
}

function inUnit(lengthMm: number, unit: LengthUnit = guide.measure): number {
  return Math.round((100 * lengthMm) / LENGTH_UNITS[unit].mm) / 100;
}

/** What was typed, as a share of the span's expected length. Throws at a slip. */
function shareOf(text: string, { expectedMm, shares: [least, most] }: Span): number {
  const typed = readLength(text);
  if (!typed) throw new Error(`“${text}” is no length; type one, such as 9.4 cm, 3 3/4 in or 6 ft 10.`);
  const share = (unit: LengthUnit): number => (typed.count * LENGTH_UNITS[unit].mm) / expectedMm(unit);
  const fits = (unit: LengthUnit): boolean => share(unit) >= least && share(unit) <= most;
  const unit = typed.unit ?? guide.measure;
  if (fits(unit)) return share(unit);
  const meant = (["inch", "cm", "mm"] as const).find(fits);
  const cure = meant
    ? `if you measured in ${LENGTH_UNITS[meant].name}, type “${typed.count} ${LENGTH_UNITS[meant].short}”`
    : "measure it again";
  const expected = Math.round(inUnit(expectedMm(unit), unit));
  throw new Error(
    `It should be near ${expected} ${LENGTH_UNITS[unit].name}, and cannot be ${typed.count}; ${cure}.`,
  );
}

function spanField(span: Span): View {
  const shown = span.found === undefined ? "" : String(inUnit(span.found * span.expectedMm(guide.measure)));
  const take = (text: string): Promise<void> =>
    span.keep(text.trim() === "" ? undefined : shareOf(text, span));
  return textField(span.label, shown, take, { whenDone: true });
}

/** It is 100 mm long above its line and 4 inches below, so that either kind of tape can be laid on it. */
function ruler(): Span {
  const ruler_mm = draft().game.table?.ruler_mm;
  return {
    label: `The ${guide.measure === "inch" ? "4-inch" : "100 mm"} ruler measures`,
    expectedMm: (unit) => (unit === "inch" ? 4 * MM_PER.inch : 100),
    shares: [0.7, 1.3],
    found: ruler_mm && ruler_mm / 100,
    keep: (share) =>
      edit((game) => {
        (game.table ??= {}).ruler_mm = share && Math.round(share * 10000) / 100;
      }),
  };
}

function betweenMarkers(): Span {
  const { game } = draft();
  const ids = (game.table?.markers ?? []).map(({ id }) => id);
  const known = game.table?.known_length;
  const [from = 0, to = 0] = known ? [known.from, known.to] : [ids[0], ids[Math.min(2, ids.length - 1)]];
  const places = placesFor(ids.length, tableSize(game));
  const [one = [0, 0], other = [0, 0]] = [from, to].map((id) => places[ids.indexOf(id)]);
  const expectedMm = distance(one, other);
  return {
    label: `From the middle of ${from} to the middle of ${to}`,
    expectedMm: () => expectedMm,
    shares: [0.55, 1.25],
    found: known && known.length_mm / expectedMm,
    keep: (share) =>
      edit((edited) => {
        (edited.table ??= {}).known_length =
          share === undefined ? undefined : { from, to, length_mm: Math.round(share * expectedMm * 10) / 10 };
      }),
  };
}

/** What the table's scale rests on; empty if nothing has been measured. */
export function scaleText(): string {
  const { known_length: known, ruler_mm } = draft().game.table ?? {};
  if (isMeasured(draft().game)) return "";
  if (known) {
    const length = `${inUnit(known.length_mm)}${guide.measure === "inch" ? "″" : " cm"}`;
    return `Markers ${known.from} and ${known.to} are ${length} apart. Measure again if they have been laid anew.`;
  }
  return ruler_mm === undefined ? "" : `The markers were printed at ${Math.round(ruler_mm * 10) / 10}%.`;
}

/** Why the camera does not bear out what was measured; empty if it does, or has not looked. */
export function scaleDoubt(): string {
  const sight = scaleText() === "" ? undefined : currentSight();
  if (!sight?.has_rough_scale) return "";
  return (
    sight.scale_warning ||
    "What was measured does not agree with the markers that the camera sees; measure it again."
  );
}

export function scaleCard(): View {
  const { game, needs_scale } = draft();
  if ((isMeasured(game) && !needs_scale) || (game.table?.markers?.length ?? 0) < 2) return false;
  return card(
    "One measurement",
    h(
      "p",
      {},
      "Printers often shrink a page, and every range would then be too long. Lay a tape on the ruler at the foot of a page of table markers.",
    ),
    row(spanField(ruler()), measureMenu()),
    folded(
      "Or tape the table, which is surer",
      hint("Do this once the table markers are laid, and again whenever you lay them anew."),
      spanField(betweenMarkers()),
    ),
    scaleDoubt() === "" ? scaleText() !== "" && h("p.good", {}, scaleText()) : problem(scaleDoubt()),
  );
}
