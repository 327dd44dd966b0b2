// The columns of stats that types and weapons have.

import type { View } from "../../shared/dom";
import { openSheet } from "../../shared/screen";
import { button, closing, hint, toggle } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { alter, at, book, idsAt, textAt } from "./book";
import { cell, nameCell } from "./cells";
import { spellOut } from "./lines";
import { askForName, reword } from "./names";
import { namesStat, statName } from "./sums";
import { freeId, idFrom, keysOf, setAt, textsOf, valueAt, type Path, type Tree } from "./tree";
import { isDash, lengthFrom, valueFrom } from "./typed";

type Holders = "types" | "weapons" | "arms";

export function pathsOf(holders: Holders): Path[] {
  if (holders === "weapons") return idsAt("weapons").map((id) => ["weapons", id]);
  const types = idsAt("types").map((id) => ["types", id]);
  return holders === "types"
    ? types
    : types.flatMap((type) => idsAt(...type, "arms").map((arm) => [...type, "arms", arm]));
}

function placesOf(stat: string): Path[] {
  return [...pathsOf("types"), ...pathsOf("weapons"), ...pathsOf("arms")].map((path) => [
    ...path,
    "stats",
    stat,
  ]);
}

/** A stat's column is with those who give it, and with the troops if nobody does. */
export function statsOf(holders: Holders): string[] {
  const isGiven = (stat: string, by: Holders): boolean =>
    pathsOf(by).some((path) => at(...path, "stats", stat) !== undefined);
  return idsAt("stats").filter(
    (stat) =>
      isGiven(stat, holders) || (holders === "types" && !isGiven(stat, "weapons") && !isGiven(stat, "arms")),
  );
}

function usesOf(stat: string): [Path, string][] {
  return textsOf(book().rules).filter(([, text]) => namesStat(text, stat));
}

/** An army list's heading must lead to one column, and so must a name in a sum. */
function checkName(typed: string, own?: string): void {
  const key = idFrom(typed, "_");
  if (!/\p{L}/u.test(key)) throw new Error("A column's name needs a letter; type one.");
  for (const other of idsAt("stats").filter((id) => id !== own)) {
    if (idFrom(statName(other), "_") === key)
      throw new Error(`There is a column “${statName(other)}” already; choose another name.`);
    if (other === key)
      throw new Error(
        `“${typed}” in an army list fills the column that is now “${statName(other)}”; choose another name.`,
      );
  }
}

function renameStat(stat: string, typed: string): void {
  checkName(typed, stat);
  const path = ["stats", stat];
  // Armies that were made under the names it was saved with still use them.
  const earlier = [
    valueAt(book().saved, [...path, "also_called"]) ?? [],
    valueAt(book().saved, [...path, "name"]) ?? [],
  ]
    .flat()
    .filter((name) => ![stat, idFrom(typed, "_")].includes(idFrom(name as string, "_")));
  alter([...path, "name"], (rules) => {
    reword(rules, (sum) => namesStat(sum, stat), statName(stat), typed);
    setAt(rules, [...path, "name"], typed);
    setAt(rules, [...path, "also_called"], earlier.length > 0 ? earlier : undefined);
  });
}

export function statHeading(stat: string): View {
  return nameCell(`Name of the column ${spoken(stat)}`, statName(stat), (typed) => renameStat(stat, typed));
}

/** What a unit does if it lacks the number that it must throw: otherwise 0 would always hit, and never pass. */
function provideForNone(rules: Tree, stat: string): void {
  const why = `has no ${statName(stat)}`;
  for (const [path, sum] of usesOf(stat)) {
    if (!new RegExp(`^stat_${stat}( *[+-] *\\d+)?$`).test(sum)) continue;
    const [part = "", table = ""] = path;
    const only = path[path.length - 1] === "set" ? textAt(...path.slice(0, -1), "when") : "";
    const when = [only.includes(" or ") ? `(${only})` : only, `stat_${stat} = 0`]
      .filter(Boolean)
      .join(" and ");
    const add = (lines: Path, line: Tree): void => {
      const all = spellOut(rules, { path: lines, kind: "number" });
      if (!keysOf(all).some((id) => valueAt(all, [id, "when"]) === when))
        all[freeId({ ...(valueAt(book().beneath, lines) as Tree | undefined), ...all }, `no-${stat}`)] = {
          when,
          ...line,
        };
    };
    if (table === "hit_on" && part === "shooting") add([part, "cannot"], { why: `it ${why}` });
    if (table === "hit_on" && part === "melee" && at(part, "dice") !== undefined)
      add([part, "dice"], { why: `it ${why}`, at_most: 0 });
    if (part === "rolls" && path[2] === "against")
      add([part, table, "outcomes"], { why: `${why}, and passes`, passes: true });
  }
}

/** The modifiers that take this stat off a die. */
function deductionsOf(stat: string): Path[] {
  const deduction = new RegExp(`^(0 *)?- *(abs\\()?(target\\.)?stat_${stat}\\)?$`);
  return usesOf(stat)
    .filter(
      ([path, sum]) => path.includes("modifiers") && path[path.length - 1] === "add" && deduction.test(sum),
    )
    .map(([path]) => path);
}

/** Books print what is taken off as 1 or as -1. A file that had both signs in the column meant both. */
function deductEitherSign(rules: Tree, stat: string): void {
  if (placesOf(stat).some((path) => Number(valueAt(book().saved, path)) < 0)) return;
  for (const path of deductionsOf(stat))
    setAt(rules, path, textAt(...path).replace(/(target\.)?stat_[^)]+$/, "abs($&)"));
}

export function statCells(
  name: string,
  holder: Path,
  stats: string[],
  usual: (stat: string) => string,
): View[] {
  return stats.map((stat) => {
    const path = [...holder, "stats", stat];
    const set = (typed: string): void =>
      alter(path, (rules) => {
        const value = isDash(typed)
          ? 0
          : (at("stats", stat, "length") === true ? lengthFrom : valueFrom)(typed);
        setAt(rules, path, value);
        if (value === 0) provideForNone(rules, stat);
        if (Number(value) < 0) deductEitherSign(rules, stat);
      });
    return cell(`${name}: ${statName(stat)}`, path, {
      placeholder: usual(stat) || textAt("stats", stat, "usual") || "0",
      set,
    });
  });
}

export function columnNotes(stats: string[]): View {
  const note = (stat: string): View => {
    const name = statName(stat);
    if (usesOf(stat).length === 0)
      return hint(
        `“${name}” does nothing yet. Type its name as the amount of a line, under Moves, Shooting, Melee or Tests.`,
      );
    const [deduction] = deductionsOf(stat);
    if (!deduction) return null;
    const isEither = textAt(...deduction).includes("abs(");
    return hint(
      `“${name}” is taken off the die: ${isEither ? "1 and −1 both make" : "1 makes"} the throw harder by one.`,
    );
  };
  return [
    stats.length > 0 && hint("A dash, or 0, is none. An empty box takes the grey number."),
    stats.map(note),
  ];
}

export function addStat(holders: Path[]): void {
  let isLength = false;
  askForName(
    "A new column",
    (typed) => {
      checkName(typed);
      const id = freeId(at("stats"), idFrom(typed, "_"), "_");
      alter(["stats", id], (rules) => {
        setAt(rules, ["stats", id], { name: typed, ...(isLength && { length: true }) });
        for (const path of holders) setAt(rules, [...path, "stats", id], 0);
      });
    },
    () => [
      toggle("It is a length", isLength, (on) => (isLength = on)),
      hint("To use it, type its name as the amount of a line, or “target's” and its name."),
    ],
  );
}

function removeStat(stat: string): void {
  const users = usesOf(stat).map(
    ([path]) => `“${textAt(...path.slice(0, -1), "why") || spoken(path[1] ?? "")}” in ${path[0] ?? ""}`,
  );
  if (users.length > 0)
    throw new Error(
      `${statName(stat)} is used by ${[...new Set(users)].join(", ")}; change or remove those lines first.`,
    );
  alter(["stats"], (rules) => {
    for (const path of [...placesOf(stat), ["stats", stat]]) setAt(rules, path, undefined);
  });
}

/** `others` are a table's columns that are no stats. */
export function removeColumn(stats: string[], others: [name: string, remove: () => void][] = []): void {
  const columns = [
    ...others,
    ...stats.map((stat) => [statName(stat), (): void => removeStat(stat)] as const),
  ];
  openSheet("Remove a column", () =>
    columns.length > 0
      ? columns.map(([name, remove]) => button(`Remove “${name}”`, closing(remove), "danger"))
      : hint("This table has none that can be removed."),
  );
}
