// What a rule file allows, but a player who types it into a table does not mean. Only what he has changed is
// looked at, since a file that was written by hand may mean it.

import { spoken } from "../../shared/words";
import { allRangePaths } from "./bands";
import type { Book, Mistake } from "./book";
import { textsOf, valueAt, type Path, type Tree } from "./tree";
import { lengthUnder } from "./typed";

const NUMBER = String.raw`\d[\d.,]*\s*(?:"|cm|mm|in|\+)?`;
const TWO_NUMBERS = new RegExp(String.raw`^${NUMBER}\s*(?:-|/|to)\s*${NUMBER}$`, "i");
const THOUSANDS = /^[1-9]\d{0,2},\d{3}(?!\d)/;
const LENGTH = /^[+-]?\d[\d.,]*\s*("|cm|mm|in|inch|inches)$/i;
const DICE = /(?:^|[\s(+*/,])((\d*)d([1-9]\d*))(?![\p{L}\d_])/iu;
const AMOUNTS = [
  "set",
  "add",
  "times",
  "at_most",
  "at_least",
  "hit_on",
  "needs",
  "dice",
  "damage",
  "distance",
];

function slipIn(rules: Tree, path: Path, text: string): string | undefined {
  const [part, table] = path;
  const [key = "", holder] = [...path].reverse();
  const isStat = holder === "stats" && part !== "stats";
  const isRange = part === "weapons" && (path[2] === "bands" || path[2] === "fire");
  const isRoll = (part === "movement" && table === "dice") || (part === "rolls" && path[2] === "dice");
  const isLength = isStat
    ? valueAt(rules, ["stats", key, "length"]) === true
    : part === "weapons" || part === "movement";
  if (isRoll || !(isStat || isRange || AMOUNTS.includes(key) || key === "template" || key === "cost"))
    return undefined;

  const [, dice, count, sides] = DICE.exec(text) ?? [];
  if (dice !== undefined) {
    const average = (Number(count || 1) * (Number(sides) + 1)) / 2;
    const forMoves =
      isLength && part !== "weapons" ? " Dice for a move go under Moves, in “Dice added to it”." : "";
    return `Vedette cannot throw ${dice.toUpperCase()} for this. Type its average, ${average}, and the odds will be only a guide.${forMoves}`;
  }
  if (TWO_NUMBERS.test(text))
    return isRange
      ? "A range is one number; type only the far end of the band."
      : "That is two numbers; type only one.";
  if (THOUSANDS.test(text))
    return "That can be read in two ways; type it without the comma, or with a point.";
  if (!isLength && LENGTH.test(text)) return "This is no length; type a plain number, such as 4.";
  if (isStat && !isLength) return "This column holds a plain number; type it as 4 or 4+, or a dash for none.";
  return undefined;
}

function bandOutOfOrder({ rules, saved, bands }: Book, lastChanged: Path): Mistake | undefined {
  for (const path of allRangePaths(rules)) {
    if (JSON.stringify(valueAt(rules, path)) === JSON.stringify(valueAt(saved, path))) continue;
    let nearer = { band: "", range: 0 };
    for (const band of bands) {
      const range = lengthUnder(rules, valueAt(rules, [...path, band]));
      if (range === undefined || range <= 0) continue;
      if (range <= nearer.range) {
        return {
          path: [...path, [...path, nearer.band].join() === lastChanged.join() ? nearer.band : band],
          text: `${spoken(band)} must reach farther than ${spoken(nearer.band)}; type the far end of each band, or a dash if the weapon lacks it.`,
        };
      }
      nearer = { band, range };
    }
  }
  return undefined;
}

export function firstSlip(book: Book, lastChanged: Path): Mistake | undefined {
  for (const [path, typed] of textsOf(book.rules)) {
    const text = typed === valueAt(book.saved, path) ? undefined : slipIn(book.rules, path, typed);
    if (text !== undefined) return { path, text };
  }
  return bandOutOfOrder(book, lastChanged);
}
