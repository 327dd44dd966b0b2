// Numbers as they are typed from a book. What makes no sense here is kept as text, and shown as a mistake.

import { LENGTH_UNITS, readLength, readNumber } from "../../shared/lengths";
import { valueAt, type Tree, type Value } from "./tree";

function plain(text: string): string {
  return text
    .trim()
    .replace(/[−–—]/g, "-")
    .replace(/[″”]/g, '"')
    .replace(/^(\d*)\s*½/, (_, whole: string) => `${whole || 0}.5`);
}

/** As a book says "none". */
export function isDash(text: string): boolean {
  return /^(-+|n\/a|none)$/i.test(plain(text));
}

/** "4+", "+1", "2,5" or "6½". */
export function valueFrom(typed: string): Value | undefined {
  const text = plain(typed);
  if (text === "" || isDash(text)) return undefined;
  const [, number = ""] = /^([+-]?\d+(?:[.,]\d+)?)\+?$/.exec(text) ?? [];
  return readNumber(number) ?? text;
}

/** Also "4 1/2", "30cm" or "2 ft". */
export function lengthFrom(typed: string): Value | undefined {
  const length = readLength(plain(typed));
  if (!length) return valueFrom(typed);
  const { count, unit } = length;
  if (unit === "metre") return `${100 * count} cm`;
  return unit === undefined ? count : unit === "inch" ? `${count}"` : `${count} ${unit}`;
}

/** Also "1/2", "50%", "half" or "x2". */
export function shareFrom(typed: string): Value | undefined {
  const text = plain(typed)
    .replace(/^[x×]\s*(?=\d)/i, "")
    .replace(/^half$/i, "1/2")
    .replace(/\s*%$/, "/100");
  const [, above, below] = /^(\d+(?:\.\d+)?)\s*\/\s*([1-9]\d*)$/.exec(text) ?? [];
  return above === undefined ? valueFrom(text) : Number(above) / Number(below);
}

/** Also "D10". */
export function sidesFrom(typed: string): Value | undefined {
  return valueFrom(typed.replace(/^\s*1?d(?=\d)/i, ""));
}

/** "6", "5 or 6", "5+", "1-2" or "2 or less". */
export function facesFrom(typed: string): Value[] {
  return plain(typed)
    .replace(/\s*(\+|(or|and) (more|over|higher|better|up))/gi, "+")
    .replace(/(\d+)\s*(or|and) (less|under|lower)/gi, "1-$1")
    .replace(/\s*(-|to)\s*/gi, "-")
    .split(/(?:[\s,;/&]|or|and)+/i)
    .filter(Boolean)
    .map((face) => (/^\d+$/.test(face) ? Number(face) : face));
}

/** In the measure of these rules; undefined if it is no fixed length. */
export function lengthUnder(rules: Tree, value: Value | undefined): number | undefined {
  if (typeof value === "number") return value;
  const length = typeof value === "string" ? readLength(plain(value)) : undefined;
  if (!length?.unit) return length?.count;
  const measure = (valueAt(rules, ["measuring", "unit"]) as string).toLowerCase();
  const own = Object.entries(LENGTH_UNITS).find(([unit]) => unit === measure)?.[1].mm ?? 1;
  return (length.count * LENGTH_UNITS[length.unit].mm) / own;
}
