// Tables of the named lines that make up a number, a roll or a prohibition.

import { h, type View } from "../../shared/dom";
import { button, hint, type Choice } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { alter, at, book, idsAt, put, textAt } from "./book";
import { cell, choiceCell, mistakeUnder, once, removeButton, table } from "./cells";
import { conditionCell, writtenCondition, type Scope } from "./conditions";
import { withStatIds, withStatNames } from "./sums";
import { freeId, isTree, keysOf, setAt, valueAt, type Path, type Tree } from "./tree";
import { shareFrom, valueFrom } from "./typed";

export interface LineTable {
  title: string;
  path: Path;
  scope: Scope;
  kind: "number" | "modifiers" | "dice" | "conditions";
  note?: string;
}

const CHANGES: Record<LineTable["kind"], Choice[]> = {
  number: [
    ["set", "is"],
    ["add", "add"],
    ["times", "times"],
    ["at_most", "at most"],
    ["at_least", "at least"],
  ],
  modifiers: [
    ["add", "add"],
    ["set", "is"],
    ["times", "times"],
    ["at_most", "at most"],
    ["at_least", "at least"],
  ],
  dice: [
    ["roll", "roll"],
    ["add", "add"],
    ["drop", "lose the"],
  ],
  conditions: [],
};

/** A bare value stands for one line, and becomes one before anything is done to it. */
export function spellOut(rules: Tree, { path, kind }: Pick<LineTable, "path" | "kind">): Tree {
  const given = valueAt(rules, path);
  if (isTree(given)) return given;
  const lines: Tree =
    given === undefined ? {} : { usual: { why: "usually", [kind === "dice" ? "roll" : "set"]: given } };
  setAt(rules, path, lines);
  return lines;
}

/**
 * The later line wins, so one that sets the number goes before those that add to it. A rule file puts its new lines
 * last, so those that come after it are given new ids.
 */
export function moveBeforeAdditions(rules: Tree, path: Path, id: string): void {
  const lines = valueAt(rules, path) as Tree;
  const others = keysOf(lines).filter((key) => key !== id);
  const sets = (key: string): boolean =>
    ["set", "roll"].some((change) => valueAt(lines, [key, change]) !== undefined);
  const last = others.map(sets).lastIndexOf(true);
  for (const key of others.slice(last + 1)) {
    if (keysOf(lines).indexOf(key) > keysOf(lines).indexOf(id)) continue;
    lines[freeId({ ...(valueAt(book().beneath, path) as Tree | undefined), ...lines }, key)] = lines[key];
    setAt(lines, [key], undefined);
  }
}

function addLine(lines: LineTable): void {
  alter(lines.path, (rules) => {
    const all = spellOut(rules, lines);
    const id = freeId({ ...(valueAt(book().beneath, lines.path) as Tree | undefined), ...all }, "own");
    const isFirst = keysOf(all).length === 0;
    // An amount starts empty, so that the player is asked for it.
    const change = {
      number: { [isFirst ? "set" : "add"]: "" },
      modifiers: { add: "" },
      dice: { [isFirst ? "roll" : "add"]: "D6" },
      conditions: { when: "moved" },
    }[lines.kind];
    all[id] = { why: "my rule", ...change };
  });
}

function lineCells(lines: LineTable, id: string): View[] {
  const path = [...lines.path, id];
  const name = `${lines.title}, ${textAt(...path, "why") || spoken(id)}`;
  const changes = CHANGES[lines.kind];
  const change = changes.find(([key]) => at(...path, key) !== undefined)?.[0];
  const changeTo = (key: string): void =>
    alter(path, (rules) => {
      const amount = key === "drop" ? "lowest" : change === "drop" ? "D6" : at(...path, change ?? "");
      setAt(rules, [...path, change ?? ""], undefined);
      setAt(rules, [...path, key], amount ?? 0);
      if (key === "set" || key === "roll") moveBeforeAdditions(rules, lines.path, id);
    });
  const amount = (key: string): View =>
    cell(`${name}: amount`, [...path, key], {
      style: "sum",
      text: withStatNames(textAt(...path, key)),
      set: (typed) =>
        put(
          [...path, key],
          lines.kind === "dice"
            ? typed
            : ((key === "times" ? shareFrom : valueFrom)(withStatIds(typed)) ?? ""),
        ),
    });
  return [
    cell(`${lines.title}: reason`, [...path, "why"], { style: "words" }),
    conditionCell(`${name}: when`, [...path, "when"], lines.scope),
    ...(change === undefined ? [] : [choiceCell(`${name}: does`, change, changes, changeTo), amount(change)]),
    removeButton(name, () => put(path, undefined)),
  ];
}

export function linesHeader(title: string, add?: () => void): View {
  return h(
    "header",
    {},
    h("h3", {}, title),
    add &&
      h(
        "button.plain",
        { type: "button", "aria-label": `Add a line: ${title}`, onclick: once(add) },
        "Add a line",
      ),
  );
}

export function lineTable(lines: LineTable): View {
  const { title, path, kind, note } = lines;
  const given = at(...path);
  const headings =
    kind === "conditions"
      ? ["Reason", "When", ""]
      : ["Reason", "When", "", kind === "dice" ? "Dice" : "Amount", ""];
  const body =
    given === undefined || isTree(given)
      ? table(
          headings,
          idsAt(...path).map((id) => [id, lineCells(lines, id)]),
        )
      : h(
          "div.grid",
          {},
          cell(title, path, {
            style: "sum",
            text: withStatNames(textAt(...path)),
            read: (typed) => valueFrom(withStatIds(typed)),
          }),
        );
  return h(
    "section.lines",
    { key: path.join() },
    linesHeader(title, () => addLine(lines)),
    note && hint(note),
    body,
    mistakeUnder(path),
  );
}

/** Lines that the tables cannot make, but whose words and conditions can be changed. */
export function outcomeTable(title: string, path: Path): View {
  const cells = (id: string): View[] => [
    cell(`${title}: what happens`, [...path, id, "why"], { style: "words" }),
    writtenCondition(`${title}, ${spoken(id)}: when`, [...path, id, "when"], "Otherwise"),
    removeButton(`${title}, ${spoken(id)}`, () => put([...path, id], undefined)),
  ];
  const body = table(
    ["The unit", "When", ""],
    idsAt(...path).map((id) => [id, cells(id)]),
  );
  return body && h("section.lines", { key: path.join() }, linesHeader(title), body, mistakeUnder(path));
}

export function actions(...buttons: [label: string, action: () => unknown][]): View {
  return h(
    "div.chips",
    {},
    buttons.map(([label, action]) => button(label, once(action))),
  );
}
