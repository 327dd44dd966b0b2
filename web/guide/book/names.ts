// Giving, changing and taking away the names that conditions use.

import { openSheet } from "../../shared/screen";
import type { View } from "../../shared/dom";
import { button, closing, textField, type Choice } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { alter, at, book, idsAt, textAt } from "./book";
import { literally } from "./sums";
import {
  freeId,
  idFrom,
  isTree,
  keysOf,
  laidOver,
  rewrite,
  setAt,
  textsOf,
  valueAt,
  type Path,
  type Tree,
} from "./tree";

export function nameOf(word: "type" | "weapon", id: string): string {
  return textAt(`${word}s`, id, "name") || spoken(id);
}

export function namedChoices(word: "type" | "weapon", ids: string[]): Choice[] {
  return ids.map((id) => [id, nameOf(word, id)]);
}

/** The `name` that keeps a player's spelling; null if the id does. */
export function spelling(typed: string): string | null {
  return typed === spoken(idFrom(typed)) ? null : typed;
}

export function askForName(
  title: string,
  take: (typed: string) => void,
  more: () => View = () => null,
): void {
  let typed = "";
  openSheet(title, () => [
    textField("Name", typed, (text) => (typed = text)),
    more(),
    button(
      "Add it",
      closing(() => take(typed.trim())),
      "main",
      idFrom(typed) !== "",
    ),
  ]);
}

/** Throws if the name is taken, or is none. */
export function newId(table: unknown, typed: string): string {
  const id = idFrom(typed);
  if (id === "") throw new Error("A name needs a letter or a digit; type one.");
  if (freeId(table, id) !== id) throw new Error(`There is a “${spoken(id)}” already; choose another name.`);
  return id;
}

/** Changes a name in the reason of each line that has a sum or a condition which `isAbout` it. */
export function reword(rules: Tree, isAbout: (text: string) => boolean, from: string, to: string): void {
  // A column may be called "A", and that is not the word "a".
  const name = new RegExp(
    `(^|[^\\p{L}\\p{N}'’])${literally(from)}(?![\\p{L}\\p{N}])`,
    from.length > 2 ? "giu" : "gu",
  );
  const lines = textsOf(rules).flatMap(([path, text]) =>
    isAbout(text) ? valueAt(rules, path.slice(0, -1)) : [],
  );
  for (const line of new Set(lines))
    if (isTree(line) && typeof line.why === "string")
      line.why = line.why.replace(name, (_, before: string) => before + to);
}

/**
 * In every condition, and in its reason if `names` gives the old and the new. With no `to`, a condition that named
 * only this kind never holds.
 */
export function replaceKind(
  rules: Tree,
  word: string,
  from: string,
  to?: string,
  names?: [string, string],
): void {
  const named = new RegExp(`(target\\.)?\\b${word}:([^\\s(),]+)`, "gi");
  const isAbout = (text: string): boolean =>
    [...text.matchAll(named)].some((found) => found[2]?.toLowerCase().split("|").includes(from));
  if (names) reword(rules, isAbout, ...names);
  rewrite(rules, (text) =>
    text.replace(named, (whole, ofTarget: string | undefined, listed: string) => {
      const kinds = listed.toLowerCase().split("|");
      if (!kinds.includes(from)) return whole;
      const kept = kinds.flatMap((kind) => (kind === from ? (to ?? []) : kind));
      return kept.length > 0 ? `${ofTarget ?? ""}${word}:${kept.join("|")}` : "false";
    }),
  );
}

/** Keeps its place in the table. */
export function renameKey(rules: Tree, path: Path, from: string, to: string): void {
  const entries = Object.entries(valueAt(rules, path) ?? {}) as [string, Tree][];
  setAt(rules, path, Object.fromEntries(entries.map(([key, value]) => [key === from ? to : key, value])));
}

export function rename(word: "type" | "weapon", from: string, typed: string): void {
  const to = idFrom(typed) === from ? from : newId(at(`${word}s`), typed);
  alter([`${word}s`, to], (rules) => {
    replaceKind(rules, word, from, to, [nameOf(word, from), typed]);
    renameKey(rules, [`${word}s`], from, to);
    setAt(rules, [`${word}s`, to, "name"], spelling(typed) ?? undefined);
    if (to === from) return;
    const holder = word === "type" ? "like" : "weapon";
    rewrite(rules.types as Tree, (text, key) => (key === holder && text === from ? to : text));
    for (const unit of [book().example.unit, book().example.target]) if (unit[word] === from) unit[word] = to;
    book().renamed[`${word}:${from}`] = to;
  });
}

/** Lines that could then never apply go too. */
export function dropDeadLines(tree: Tree): void {
  for (const key of keysOf(tree)) {
    const when = valueAt(tree, [key, "when"]);
    if (typeof when === "string" && !when.includes(" or ") && when.split(" and ").includes("false"))
      setAt(tree, [key], undefined);
    else if (keysOf(tree[key]).length > 0) dropDeadLines(tree[key] as Tree);
  }
}

export function removeType(id: string): void {
  if (idsAt("types").filter((each) => at("types", each, "class") !== "leader").length === 1)
    throw new Error("The rules need a troop type; add another first.");
  alter(["types"], (rules) => {
    const heirs = idsAt("types").filter((each) => at("types", each, "like") === id);
    for (const heir of heirs)
      setAt(
        rules,
        ["types", heir],
        laidOver(laidOver(at("types", id) as Tree, { name: null, arms: null }), {
          ...(at("types", heir) as Tree),
          like: null,
        }),
      );
    setAt(rules, ["types", id], undefined);
    replaceKind(rules, "type", id, heirs.join("|") || undefined);
    dropDeadLines(rules);
  });
}

export function removeWeapon(id: string): void {
  const users = idsAt("types").filter((type) =>
    [[], ...idsAt("types", type, "arms").map((arm) => ["arms", arm])].some(
      (inner) => at("types", type, ...inner, "weapon") === id,
    ),
  );
  if (users.length > 0)
    throw new Error(
      `${users.map((type) => nameOf("type", type)).join(", ")} still carry it; give them another weapon first.`,
    );
  alter(["weapons"], (rules) => {
    setAt(rules, ["weapons", id], undefined);
    replaceKind(rules, "weapon", id);
    dropDeadLines(rules);
  });
}
