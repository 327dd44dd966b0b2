// A rule file names a stat as "stat_move", and a player as "Move".

import { idsAt, textAt } from "./book";

export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

export function statName(id: string): string {
  return textAt("stats", id, "name");
}

export function namesStat(sum: string, id: string): boolean {
  return [...sum.matchAll(/stat_([\p{L}\p{M}\p{N}_]+)/giu)].some((found) => found[1]?.toLowerCase() === id);
}

export function withStatNames(sum: string): string {
  return sum
    .replace(/^0 - (?=abs|stat_)/, "-")
    .replace(/(target\.)?stat_([\p{L}\p{M}\p{N}_]+)/gu, (whole, ofTarget: string | undefined, id: string) =>
      idsAt("stats").includes(id) ? `${ofTarget ? "target's " : ""}${statName(id)}` : whole,
    );
}

/** A condition has words of its own, such as "range", so there a name must be typed with its capitals. */
export function withStatIds(typed: string, place: "sum" | "condition" = "sum"): string {
  const names = new Map(idsAt("stats").map((id) => [statName(id).toLowerCase(), id]));
  const sum = typed
    .replace(/×/g, "*")
    .replace(/÷/g, "/")
    .replace(/([\p{L}\d)] )x(?= [\p{L}\d(])/gu, "$1*");
  const escaped = idsAt("stats")
    .map(statName)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map(literally);
  if (escaped.length === 0) return sum;
  const name = new RegExp(
    `(^|[\\s(+*/,<>=-])([Tt]arget['’]?s\\s+|target\\.)?(${escaped.join("|")})(?=$|[\\s)+*/,<>=-])`,
    place === "sum" ? "giu" : "gu",
  );
  return sum.replace(
    name,
    (_, before: string, ofTarget: string | undefined, found: string) =>
      `${before}${ofTarget ? "target." : ""}stat_${names.get(found.toLowerCase()) ?? ""}`,
  );
}

/** Vedette words a mistake for whoever writes a rule file. These are the cures that differ in the tables. */
const CURES: [RegExp, string][] = [
  [/remove the band with null/, "type a dash if the weapon lacks this band"],
  [/a word from the manual's page on house rules/, "the name of a column"],
  [/see where it may be used on the manual's page on house rules/, "leave it out"],
  [/write one, as in \[6\]/, "type one, as in 6 or 5+"],
  [/^"(die_sides|speed|faces|figures|bearing|arc)" holds/, "This holds"],
];

export function inPlainWords(mistake: string): string {
  return CURES.reduce((text, [cure, plain]) => text.replace(cure, plain), withStatNames(mistake));
}
