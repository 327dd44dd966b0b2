// The tables of troop types and of weapons.

import { h, type View } from "../../shared/dom";
import { choicesOf, folded, hint, menu, toggle, type Choice } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { alter, at, book, idsAt, put, textAt } from "./book";
import { cell, choiceCell, mistakeUnder, nameCell, removeButton, table, withMistake } from "./cells";
import { bandIds } from "./conditions";
import { actions } from "./lines";
import { askForName, newId, removeType, removeWeapon, rename, renameKey, replaceKind } from "./names";
import { idFrom, laidOver, setAt, type Path, type Tree } from "./tree";

const CLASSES: Choice[] = choicesOf(["foot", "horse", "gun", "wagon", "leader"]);

/** What a type has, or else what the type that it is like has. */
export function ofType(id: string, ...path: Path): string {
  return textAt("types", id, ...path) || textAt("types", textAt("types", id, "like"), ...path);
}

export function troopTypes(): string[] {
  return idsAt("types").filter((id) => ofType(id, "class") !== "leader");
}

function isGivenBy(stat: string, holders: Path[]): boolean {
  return holders.some((path) => at(...path, "stats", stat) !== undefined);
}

function weaponPaths(): Path[] {
  return idsAt("weapons").map((id) => ["weapons", id]);
}

function armPaths(): Path[] {
  return troopTypes().flatMap((type) =>
    idsAt("types", type, "arms").map((arm) => ["types", type, "arms", arm]),
  );
}

/** A stat's column is with those who give it, and with the troops if nobody does. */
function statsOf(holders: "types" | "weapons" | "arms"): string[] {
  const paths = { types: troopTypes().map((id) => ["types", id]), weapons: weaponPaths(), arms: armPaths() };
  return idsAt("stats").filter(
    (stat) =>
      isGivenBy(stat, paths[holders]) ||
      (holders === "types" && !isGivenBy(stat, [...paths.weapons, ...paths.arms])),
  );
}

function statHeading(stat: string): View {
  return cell(`Name of the column ${spoken(stat)}`, ["stats", stat, "name"], { style: "words" });
}

function statCells(name: string, path: Path, stats: string[], usual: (stat: string) => string): View[] {
  return stats.map((stat) =>
    cell(`${name}: ${textAt("stats", stat, "name")}`, [...path, "stats", stat], {
      placeholder: usual(stat) || textAt("stats", stat, "usual") || "0",
    }),
  );
}

function addStat(holders: Path[]): void {
  let isLength = false;
  askForName(
    "A new column",
    (typed) => {
      const id = newId(at("stats"), typed, "_");
      alter(["stats", id], (rules) => {
        setAt(rules, ["stats", id], { name: typed.trim(), ...(isLength && { length: true }) });
        for (const path of holders) setAt(rules, [...path, "stats", id], 0);
      });
    },
    () => [
      toggle("It is a length", isLength, (on) => (isLength = on)),
      hint("To use it, type its name as the amount of a line, or “target's” and its name."),
    ],
  );
}

function addType(): void {
  let model = troopTypes()[0] ?? "";
  askForName(
    "A new troop type",
    (typed) => {
      const id = newId(at("types"), typed);
      const like = textAt("types", model, "like") || model;
      put(["types", id], laidOver(at("types", model) as Tree, { like }));
      book().example.unit = { type: id };
    },
    () => [
      menu("It starts like", model, choicesOf(troopTypes()), (id) => (model = id)),
      hint("Every line that names that type holds for the new one too."),
    ],
  );
}

function weaponCell(label: string, path: Path, value: string): View {
  return withMistake(path, () =>
    choiceCell(label, value, choicesOf(idsAt("weapons")), (id) => put(path, id)),
  );
}

function furtherWeapons(): View {
  const stats = statsOf("arms");
  const cells = (path: Path): View[] => {
    const [, type = "", , arm = ""] = path;
    const name = `${spoken(type)}, ${arm}`;
    return [
      name,
      weaponCell(`${name}: weapon`, [...path, "weapon"], textAt(...path, "weapon")),
      cell(`${name}: carried by`, [...path, "figures"], { placeholder: "–" }),
      cell(`${name}: points`, [...path, "bearing"], { placeholder: "0" }),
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
      () => menu("For", type, choicesOf(troopTypes()), (id) => (type = id)),
    );
  const headings = ["", "Weapon", "Carried by", "Points", "Arc", ...stats.map(statHeading), ""];
  const contents = [
    hint(
      "Give the figures that carry one in place of the usual weapon, or none if it is mounted. It points so many degrees to the right of straight ahead, and its arc is the degrees on each side of that.",
    ),
    table(
      headings,
      armPaths().map((path) => [path.join(), cells(path)]),
    ),
    actions(["Add a further weapon", add]),
  ];
  return armPaths().length > 0
    ? [h("h3", {}, "Further weapons"), contents]
    : folded("Further weapons", contents);
}

export function troopsTab(): View {
  const stats = statsOf("types");
  const cells = (id: string): View[] => {
    const [name, path] = [spoken(id), ["types", id]];
    return [
      nameCell(`Name of ${name}`, name, (typed) => rename("type", id, typed)),
      choiceCell(`${name}: class`, ofType(id, "class"), CLASSES.slice(0, -1), (chosen) =>
        put([...path, "class"], chosen),
      ),
      weaponCell(`${name}: weapon`, [...path, "weapon"], ofType(id, "weapon")),
      cell(`${name}: figures`, [...path, "figures"], { placeholder: ofType(id, "figures") || "1" }),
      ...statCells(name, path, stats, (stat) => ofType(id, "stats", stat)),
      removeButton(name, () => removeType(id)),
    ];
  };
  return [
    table(
      ["Type", "Class", "Weapon", "Figures", ...stats.map(statHeading), ""],
      troopTypes().map((id) => [id, cells(id)]),
    ),
    actions(
      ["Add a troop type", addType],
      ["Add a column", () => addStat(troopTypes().map((id) => ["types", id]))],
    ),
    furtherWeapons(),
    mistakeUnder(["types"]),
    mistakeUnder(["stats"]),
  ];
}

/** The places of a weapon's ranges: one, or one for each kind of fire. */
function rangePaths(id: string): Path[] {
  const fires = idsAt("weapons", id, "fire").map((fire) => ["weapons", id, "fire", fire]);
  return fires.length > 0 && idsAt("weapons", id, "bands").length === 0
    ? fires
    : [["weapons", id, "bands"], ...fires];
}

function renameBand(from: string, typed: string): void {
  if (idFrom(typed) === from) return;
  const to = newId(Object.fromEntries(bandIds().map((id) => [id, 1])), typed);
  alter(["weapons"], (rules) => {
    for (const path of idsAt("weapons").flatMap(rangePaths))
      if (at(...path, from) !== undefined) renameKey(rules, path, from, to);
    replaceKind(rules, "band", from, to);
  });
}

export function weaponsTab(): View {
  const weapons = idsAt("weapons").filter((id) => id !== "none" || idsAt("weapons", id, "bands").length > 0);
  const [bands, stats] = [bandIds(), statsOf("weapons")];
  const cells = (path: Path, place: number): View[] => {
    const [, id = "", , fire] = path;
    const name = spoken(id) + (fire === undefined ? "" : `, ${fire}`);
    const ranges = bands.map((band) => cell(`${name}: ${band} range`, [...path, band], { placeholder: "–" }));
    if (place > 0) return [name, ...ranges];
    return [
      [
        nameCell(`Name of ${spoken(id)}`, spoken(id), (typed) => rename("weapon", id, typed)),
        fire && hint(fire),
      ],
      ...ranges,
      ...statCells(name, ["weapons", id], stats, () => ""),
      cell(`${name}: template`, ["weapons", id, "template"], { placeholder: "–" }),
      removeButton(spoken(id), () => removeWeapon(id)),
    ];
  };
  const addWeapon = (typed: string): void => {
    const id = newId(at("weapons"), typed);
    const model = weapons.find((each) => idsAt("weapons", each, "bands").length > 0);
    put(
      ["weapons", id],
      model === undefined ? { bands: { range: 12 } } : laidOver({}, at("weapons", model) as Tree),
    );
    book().example.unit.weapon = id;
  };
  const addBand = (typed: string): void => {
    const id = newId(Object.fromEntries(bands.map((each) => [each, 1])), typed);
    const path = rangePaths(weapons[0] ?? "none")[0] ?? [];
    const longest = Math.max(0, ...idsAt(...path).map((band) => Number(at(...path, band)) || 0));
    put([...path, id], longest + 6);
  };
  const headings = [
    "Weapon",
    ...bands.map((band) =>
      nameCell(`Name of the ${band} band`, spoken(band), (typed) => renameBand(band, typed)),
    ),
    ...stats.map(statHeading),
    "Template",
    "",
  ];
  return [
    hint("Each range is the far end of its band. A round template is given by its width."),
    table(
      headings,
      weapons.flatMap((id) =>
        rangePaths(id).map((path, place): [string, View[]] => [path.join(), cells(path, place)]),
      ),
    ),
    actions(
      ["Add a weapon", () => askForName("A new weapon", addWeapon)],
      ["Add a range band", () => askForName("A new range band", addBand)],
      ["Add a column", () => addStat(weapons.map((id) => ["weapons", id]))],
    ),
    mistakeUnder(["weapons"]),
  ];
}
