// Giving, changing and taking away the names that conditions use.

import { openSheet } from "../../shared/screen";
import type { View } from "../../shared/dom";
import { button, closing, textField } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { alter, at, book, idsAt } from "./book";
import { freeId, idFrom, keysOf, laidOver, rewrite, setAt, valueAt, type Path, type Tree } from "./tree";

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
      closing(() => take(typed)),
      "main",
      idFrom(typed) !== "",
    ),
  ]);
}

/** Throws if the name is taken, or is none. */
export function newId(table: unknown, typed: string, joint = "-"): string {
  const id = idFrom(typed, joint);
  if (id === "") throw new Error("A name needs a letter or a digit; type one.");
  if (freeId(table, id) !== id) throw new Error(`There is a “${spoken(id)}” already; choose another name.`);
  return id;
}

/** In every condition. With no `to`, a condition that named only this kind never holds. */
export function replaceKind(rules: Tree, word: string, from: string, to?: string): void {
  const named = new RegExp(`(target\\.)?\\b${word}:([^\\s(),]+)`, "gi");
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
  if (idFrom(typed) === from) return;
  const to = newId(at(`${word}s`), typed);
  alter([`${word}s`, to], (rules) => {
    renameKey(rules, [`${word}s`], from, to);
    replaceKind(rules, word, from, to);
    const holder = word === "type" ? "like" : "weapon";
    rewrite(rules.types as Tree, (text, key) => (key === holder && text === from ? to : text));
    for (const unit of [book().example.unit, book().example.target]) if (unit[word] === from) unit[word] = to;
    book().renamed[`${word}:${from}`] = to;
  });
}

/** Lines that could then never apply go too. */
function dropDeadLines(tree: Tree): void {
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
        laidOver(at("types", id) as Tree, { ...(at("types", heir) as Tree), like: null }),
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
    throw new Error(`${users.map(spoken).join(", ")} still carry it; give them another weapon first.`);
  alter(["weapons"], (rules) => {
    setAt(rules, ["weapons", id], undefined);
    replaceKind(rules, "weapon", id);
    dropDeadLines(rules);
  });
}
