export type Measure = "inch" | "cm";

export const MM_PER: Record<Measure, number> = { inch: 25.4, cm: 10 };

export function lengthText(lengthMm: number, measure: Measure): string {
  return (lengthMm / MM_PER[measure]).toFixed(1) + (measure === "inch" ? "″" : " cm");
}

const UNIT_NAMES: [RegExp, Measure | "mm"][] = [
  [/^(mm|millimet(re|er)s?)$/, "mm"],
  [/^(cm|centimet(re|er)s?)$/, "cm"],
  [/^(["″”]|''|in|inch|inches)$/, "inch"],
];
const FRACTIONS: Record<string, string> = {
  "⅛": "1/8",
  "¼": "1/4",
  "⅜": "3/8",
  "½": "1/2",
  "⅝": "5/8",
  "¾": "3/4",
  "⅞": "7/8",
};

interface TypedLength {
  count: number;
  unit?: Measure | "mm";
}

/** A length as it is read off a tape: "9,4", "3 3/4", "94 mm" or "6 ft 10". Undefined unless all of it makes sense. */
export function readLength(text: string): TypedLength | undefined {
  const [, feet, rest = ""] =
    /^\s*(\d+(?:[.,]\d+)?)\s*(?:['′’](?!')|ft\.?|feet|foot)[\s,-]*(.*)$/i.exec(text) ?? [];
  if (feet === undefined) return readInOneUnit(text);
  const inches = readInOneUnit(rest || "0");
  if (!inches || (inches.unit ?? "inch") !== "inch" || inches.count >= 12) return undefined;
  return { count: 12 * Number(feet.replace(",", ".")) + inches.count, unit: "inch" };
}

function readInOneUnit(text: string): TypedLength | undefined {
  const plain = text.toLowerCase().replace(/[⅛¼⅜½⅝¾⅞]/, (sign) => ` ${FRACTIONS[sign] ?? ""}`);
  const parts = /^\s*(\d+(?:[.,]\d+)?)(?:[\s-]+(\d+)\s*\/\s*([1-9]\d*))?\s*(\D*?)\s*$/.exec(plain);
  if (!parts) return undefined;
  const [, whole = "", above = "0", below = "1", name = ""] = parts;
  const unit = UNIT_NAMES.find(([names]) => names.test(name))?.[1];
  if (name !== "" && !unit) return undefined;
  return { count: Number(whole.replace(",", ".")) + Number(above) / Number(below), unit };
}

/** Never rounds a chance up to a certainty, or down to none. */
export function percent(chance: number): string {
  if (chance > 1e-9 && chance < 0.005) return "<1%";
  if (chance < 1 - 1e-9 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An id of the rules, such as "light-gun", as words. */
export function spoken(id: string): string {
  return capital(id.replace(/[-_]/g, " "));
}
