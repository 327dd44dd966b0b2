// The table of weapons and their range bands.

import type { View } from "../../shared/dom";
import { hint, menu, textField } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { allRangePaths, rangePaths } from "./bands";
import { alter, at, book, idsAt, put, textAt } from "./book";
import { cell, mistakeUnder, nameCell, removeButton, table } from "./cells";
import { addStat, columnNotes, removeColumn, statCells, statHeading, statsOf } from "./columns";
import { actions, moveBeforeAdditions } from "./lines";
import {
  askForName,
  dropDeadLines,
  nameOf,
  newId,
  removeWeapon,
  rename,
  renameKey,
  replaceKind,
  spelling,
} from "./names";
import { withStatIds, withStatNames } from "./sums";
import { freeId, idFrom, laidOver, setAt, type Path, type Tree } from "./tree";
import { lengthFrom, lengthUnder, valueFrom } from "./typed";

const HIT_ON = ["shooting", "hit_on"];

function weapons(): string[] {
  return idsAt("weapons").filter((id) => id !== "none" || idsAt("weapons", id, "bands").length > 0);
}

function rowName([, id = "", , fire]: Path): string {
  return nameOf("weapon", id) + (fire === undefined ? "" : `, ${fire}`);
}

function newBandId(typed: string): string {
  return newId(Object.fromEntries(book().bands.map((id) => [id, 1])), typed);
}

function renameBand(from: string, typed: string): void {
  if (idFrom(typed) === from) return;
  const to = newBandId(typed);
  alter(["weapons"], (rules) => {
    for (const path of allRangePaths(rules))
      if (at(...path, from) !== undefined) renameKey(rules, path, from, to);
    replaceKind(rules, "band", from, to, [spoken(from), spoken(to).toLowerCase()]);
    book().bands = book().bands.map((band) => (band === from ? to : band));
  });
}

function removeBand(id: string): void {
  alter(["weapons"], (rules) => {
    for (const path of allRangePaths(rules)) setAt(rules, [...path, id], undefined);
    replaceKind(rules, "band", id);
    dropDeadLines(rules);
    book().bands = book().bands.filter((band) => band !== id);
  });
}

/** Its range gives it its place among the others, and it needs a number to hit if they each have one. */
function addBand(): void {
  const rows = weapons().flatMap((id) => rangePaths(book().rules, id));
  if (rows.length === 0) throw new Error("A band belongs to a weapon; add a weapon first.");
  const goesByBand = idsAt(...HIT_ON).some((line) => /^band:\S+$/.test(textAt(...HIT_ON, line, "when")));
  const given = { row: "0", range: "", needs: "" };
  const add = (typed: string): void => {
    const [id, path] = [newBandId(typed), rows[Number(given.row)] ?? []];
    const [range, needs] = [lengthUnder(book().rules, given.range), valueFrom(given.needs)];
    if (!range) throw new Error("Type the far end of the band, as in 24 or 60 cm.");
    if (goesByBand && (typeof needs !== "number" || needs < 1))
      throw new Error("Type what a die needs to hit at that range, as in 6.");
    alter([...path, id], (rules) => {
      const { bands } = book();
      const farther = bands.findIndex((band) => (lengthUnder(rules, at(...path, band)) ?? 0) > range);
      bands.splice(farther < 0 ? bands.length : farther, 0, id);
      setAt(rules, [...path, id], lengthFrom(given.range));
      if (!goesByBand) return;
      const line = freeId(at(...HIT_ON), `at-${id}`);
      setAt(rules, [...HIT_ON, line], {
        why: `${spoken(id).toLowerCase()} range`,
        when: `band:${id}`,
        set: needs,
      });
      moveBeforeAdditions(rules, HIT_ON, line);
    });
  };
  askForName("A new range band", add, () => [
    menu(
      "For",
      given.row,
      rows.map((path, row) => [String(row), rowName(path)]),
      (row) => (given.row = row),
    ),
    textField("Its far end", given.range, (text) => (given.range = text)),
    goesByBand && textField("A die hits on", given.needs, (text) => (given.needs = text)),
    hint("Give other weapons this band in the table, and any modifier for it under Shooting."),
  ]);
}

function addWeapon(typed: string): void {
  const id = newId(at("weapons"), typed);
  const model = weapons().find((each) => each !== "none" && idsAt("weapons", each, "bands").length > 0);
  const band = book().bands[0] ?? "range";
  alter(["weapons", id], (rules) => {
    const like = model === undefined ? { bands: { [band]: 12 } } : (at("weapons", model) as Tree);
    setAt(rules, ["weapons", id], laidOver(like, { name: spelling(typed) }));
    if (book().bands.length === 0) book().bands = [band];
  });
  book().example.unit.weapon = id;
}

export function weaponsTab(): View {
  const [{ bands, rules }, stats] = [book(), statsOf("weapons")];
  const cells = (path: Path, place: number): View[] => {
    const [, id = "", , fire] = path;
    const [name, own] = [rowName(path), nameOf("weapon", id)];
    const ranges = bands.map((band) =>
      cell(`${name}: ${band} range`, [...path, band], {
        placeholder: "–",
        text: withStatNames(textAt(...path, band)),
        set: (typed) => put([...path, band], lengthFrom(withStatIds(typed))),
      }),
    );
    if (place > 0) return [name, ...ranges];
    if (id === "none") return ["A unit that names none", ...ranges];
    return [
      [nameCell(`Name of ${own}`, own, (typed) => rename("weapon", id, typed)), fire && hint(fire)],
      ...ranges,
      ...statCells(name, ["weapons", id], stats, () => ""),
      cell(`${name}: template`, ["weapons", id, "template"], { placeholder: "–", read: lengthFrom }),
      removeButton(own, () => removeWeapon(id)),
    ];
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
  const bandColumns = bands.map((band): [string, () => void] => [spoken(band), () => removeBand(band)]);
  return [
    hint(
      "Each range is the far end of its band, or the name of a column of the troops. A round template is given by its width.",
    ),
    table(
      headings,
      weapons().flatMap((id) =>
        rangePaths(rules, id).map((path, place): [string, View[]] => [path.join(), cells(path, place)]),
      ),
    ),
    columnNotes(stats),
    actions(
      ["Add a weapon", () => askForName("A new weapon", addWeapon)],
      ["Add a range band", addBand],
      ["Add a column", () => addStat(weapons().map((id) => ["weapons", id]))],
      ["Remove a column", () => removeColumn(stats, bandColumns)],
    ),
    mistakeUnder(["weapons"]),
  ];
}
