// The tables of troop types and of their further weapons.

import { h, type View } from "../../shared/dom";
import { choicesOf, folded, hint, menu, type Choice } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { at, book, idsAt, put, textAt } from "./book";
import { cell, choiceCell, mistakeUnder, nameCell, removeButton, table, withMistake } from "./cells";
import { addStat, columnNotes, pathsOf, removeColumn, statCells, statHeading, statsOf } from "./columns";
import { actions } from "./lines";
import { askForName, namedChoices, nameOf, newId, removeType, rename, spelling } from "./names";
import { laidOver, type Path, type Tree } from "./tree";

const CLASSES: Choice[] = choicesOf(["foot", "horse", "gun", "wagon"]);

/** What a type has, or else what the type that it is like has. */
export function ofType(id: string, ...path: Path): string {
  return textAt("types", id, ...path) || textAt("types", textAt("types", id, "like"), ...path);
}

export function troopTypes(): string[] {
  return idsAt("types").filter((id) => ofType(id, "class") !== "leader");
}

function addType(): void {
  let model = troopTypes()[0] ?? "";
  askForName(
    "A new troop type",
    (typed) => {
      const id = newId(at("types"), typed);
      const like = textAt("types", model, "like") || model;
      put(["types", id], laidOver(at("types", model) as Tree, { like, name: spelling(typed) }));
      book().example.unit = { type: id };
    },
    () => [
      menu("It starts like", model, namedChoices("type", troopTypes()), (id) => (model = id)),
      hint("Every line that names that type holds for the new one too."),
    ],
  );
}

function weaponCell(label: string, path: Path, value: string): View {
  return withMistake(path, () =>
    choiceCell(label, value, namedChoices("weapon", idsAt("weapons")), (id) => put(path, id)),
  );
}

function furtherWeapons(): View {
  const stats = statsOf("arms");
  const cells = (path: Path): View[] => {
    const [, type = "", , arm = ""] = path;
    const name = `${nameOf("type", type)}, ${arm}`;
    return [
      name,
      weaponCell(`${name}: weapon`, [...path, "weapon"], textAt(...path, "weapon")),
      cell(`${name}: carried by`, [...path, "figures"], { placeholder: "–" }),
      cell(`${name}: facing`, [...path, "bearing"], { placeholder: "0" }),
      cell(`${name}: arc`, [...path, "arc"], { placeholder: "usual" }),
      ...statCells(name, path, stats, (stat) => textAt("weapons", textAt(...path, "weapon"), "stats", stat)),
      removeButton(name, () => put(path, undefined)),
    ];
  };
  let type = troopTypes()[0] ?? "";
  const add = (): void =>
    askForName(
      "A further weapon",
      (typed) => {
        const id = newId(at("types", type, "arms"), typed);
        const weapon =
          idsAt("weapons").find((each) => each === id) ?? idsAt("weapons").find((each) => each !== "none");
        put(["types", type, "arms", id], { weapon: weapon ?? "none" });
      },
      () => menu("For", type, namedChoices("type", troopTypes()), (id) => (type = id)),
    );
  const headings = ["", "Weapon", "Carried by", "Facing, °", "Arc, °", ...stats.map(statHeading), ""];
  const contents = [
    hint(
      "Give the figures that carry one in place of the usual weapon, or none if it is mounted. It faces so many degrees to the right of straight ahead, and its arc is the degrees on each side of that.",
    ),
    table(
      headings,
      pathsOf("arms").map((path) => [path.join(), cells(path)]),
    ),
    actions(["Add a further weapon", add]),
  ];
  return pathsOf("arms").length > 0
    ? [h("h3", {}, "Further weapons"), contents]
    : folded("Further weapons", contents);
}

/** The traits that are just lists of types, such as "machine". */
function typeLists(): string[] {
  return idsAt("traits").filter((id) => /^(type:[^\s()]+|false)$/.test(textAt("traits", id)));
}

function traitCell(id: string, trait: string): View {
  const listed = textAt("traits", trait).toLowerCase().split(/[:|]/).slice(1);
  const like = textAt("types", id, "like");
  const flip = (): void => {
    const types = listed.includes(id) ? listed.filter((each) => each !== id) : [...listed, id];
    put(["traits", trait], types.length > 0 ? `type:${types.join("|")}` : "false");
  };
  return h("input", {
    type: "checkbox",
    checked: listed.includes(id) || listed.includes(like),
    disabled: listed.includes(like),
    title: listed.includes(like) && `It counts as ${nameOf("type", like)}`,
    "aria-label": `${nameOf("type", id)}: ${spoken(trait)}`,
    onclick: flip,
  });
}

export function troopsTab(): View {
  const [stats, traits] = [statsOf("types"), typeLists()];
  const cells = (id: string): View[] => {
    const [name, path] = [nameOf("type", id), ["types", id]];
    return [
      nameCell(`Name of ${name}`, name, (typed) => rename("type", id, typed)),
      choiceCell(`${name}: class`, ofType(id, "class"), CLASSES, (chosen) => put([...path, "class"], chosen)),
      weaponCell(`${name}: weapon`, [...path, "weapon"], ofType(id, "weapon")),
      cell(`${name}: figures`, [...path, "figures"], { placeholder: ofType(id, "figures") || "1" }),
      ...statCells(name, path, stats, (stat) => ofType(id, "stats", stat)),
      ...traits.map((trait) => traitCell(id, trait)),
      removeButton(name, () => removeType(id)),
    ];
  };
  return [
    table(
      ["Type", "Class", "Weapon", "Figures", ...stats.map(statHeading), ...traits.map(spoken), ""],
      troopTypes().map((id) => [id, cells(id)]),
    ),
    columnNotes(stats),
    actions(
      ["Add a troop type", addType],
      ["Add a column", () => addStat(troopTypes().map((id) => ["types", id]))],
      ["Remove a column", () => removeColumn([...new Set([...stats, ...statsOf("arms")])])],
    ),
    furtherWeapons(),
    mistakeUnder(["types"]),
    mistakeUnder(["stats"]),
  ];
}
