// Lengths and numbers as people type them.

import { MM_PER, type Measure } from "./words";

export type LengthUnit = Measure | "mm" | "foot" | "metre";

export const LENGTH_UNITS: Record<LengthUnit, { mm: number; name: string; short: string }> = {
  inch: { mm: MM_PER.inch, name: "inches", short: "in" },
  cm: { mm: MM_PER.cm, name: "centimetres", short: "cm" },
  mm: { mm: 1, name: "millimetres", short: "mm" },
  foot: { mm: 12 * MM_PER.inch, name: "feet", short: "ft" },
  metre: { mm: 1000, name: "metres", short: "m" },
};

const UNIT_NAMES: [RegExp, LengthUnit][] = [
  [/^(mm|millimet(re|er)s?)\.?$/, "mm"],
  [/^(cm|centimet(re|er)s?)\.?$/, "cm"],
  [/^(m|met(re|er)s?)\.?$/, "metre"],
  [/^(["″”“]|''|’’|ins?|inch|inches)\.?$/, "inch"],
];

interface TypedLength {
  count: number;
  unit?: LengthUnit;
}

/** "9,4", "-1", ".5", "3 3/4" or "½". "1,000" might be one or a thousand, and so is no number. */
export function readNumber(text: string): number | undefined {
  const plain = text
    .replace(/[¼-¾⅐-⅞]/, " $&")
    .normalize("NFKC")
    .replace("⁄", "/")
    .replace("−", "-")
    .trim();
  const decimal = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(plain) && !/^[1-9]\d{0,2},\d{3}$/.test(plain);
  if (decimal) return Number(plain.replace(",", "."));
  const [, whole = "0", above, below] = /^(?:(\d+)[\s-]+)?(\d+)\s*\/\s*([1-9]\d*)$/.exec(plain) ?? [];
  return Number(above) < Number(below) ? Number(whole) + Number(above) / Number(below) : undefined;
}

function readInOneUnit(text: string): TypedLength | undefined {
  const [, number = "", name = ""] = /^(.*?)\s*([^\d¼-¾⅐-⅞]*?)\s*$/.exec(text.toLowerCase()) ?? [];
  const count = readNumber(number);
  const unit = UNIT_NAMES.find(([names]) => names.test(name))?.[1];
  return count === undefined || count < 0 || (name !== "" && !unit) ? undefined : { count, unit };
}

/** A length as it is read off a tape: "9,4", "3 3/4", "94 mm" or "6 ft 10". Undefined unless all of it makes sense. */
export function readLength(text: string): TypedLength | undefined {
  const [, feet, rest = ""] =
    /^([^'′’a-z]+?)\s*(?:['′’](?!['’])|ft\.?|feet|foot)[\s,-]*(.*)$/i.exec(text) ?? [];
  if (feet === undefined) return readInOneUnit(text);
  const whole = readNumber(feet);
  const inches = readInOneUnit(rest || "0");
  if (whole === undefined || !inches || (inches.unit ?? "inch") !== "inch" || inches.count >= 12)
    return undefined;
  return { count: 12 * whole + inches.count, unit: "inch" };
}

export interface LengthLimits {
  /** Of a bare number, and the one that the length is shown in. */
  unit: LengthUnit;
  leastMm: number;
  mostMm: number;
}

/** Throws, in the unit that was typed, unless the text is a length within the limits. */
export function lengthMmOf(text: string, { unit: usual, leastMm, mostMm }: LengthLimits): number {
  const typed = readLength(text);
  if (!typed) throw new Error(`“${text}” is no length; type one, such as 40 mm, 5 1/2 in or 6 ft.`);
  const fits = (unit: LengthUnit): boolean =>
    typed.count * LENGTH_UNITS[unit].mm >= leastMm && typed.count * LENGTH_UNITS[unit].mm <= mostMm;
  const { mm, name } = LENGTH_UNITS[typed.unit ?? usual];
  if (fits(typed.unit ?? usual)) return Math.round(typed.count * mm * 100) / 100;
  const [least, most] = [Math.ceil((10 * leastMm) / mm) / 10, Math.floor((10 * mostMm) / mm) / 10];
  const meant = typed.unit ? undefined : (["foot", "inch", "cm", "mm", "metre"] as const).find(fits);
  const cure = meant
    ? `. If you meant ${LENGTH_UNITS[meant].name}, type “${text.trim()} ${LENGTH_UNITS[meant].short}”`
    : "";
  throw new Error(`it cannot be ${typed.count} ${name}; give from ${least} to ${most}${cure}.`);
}
