import { download } from "../shared/api";
import { h, type View } from "../shared/dom";
import { closeSheet, openSheet } from "../shared/screen";
import {
  bullets,
  button,
  confirmFirst,
  entry,
  fileButton,
  folded,
  hint,
  menu,
  row,
  tag,
  textField,
  type Choice,
} from "../shared/widgets";
import { counted, spoken } from "../shared/words";
import { draft, edit, importArmy, sides, type UnitSummary } from "./draft";
import { withPlainKeys } from "./game_file";
import { showNewUnit, showUnit } from "./unit_form";

const ARMY_FILES = ".csv,.tsv,.txt,.json";

function offerToCopyArmies(): void {
  const copy = (): Promise<void> =>
    edit((game) => Object.assign(game, { armies: undefined }, withPlainKeys(draft().whole_game)));
  confirmFirst(
    "Copy the armies into this game?",
    "It takes them from army files, which other games may share. You can change a copy here, and those files stay as they are.",
    "Copy them",
    copy,
  );
}

function unitLine(unit: UnitSummary): View {
  // An id such as 44 may be a number in the file.
  const typed = draft().game.units?.find(({ id }) => String(id as unknown) === unit.id);
  const detail = [
    `${spoken(unit.type)}, ${counted(unit.figures, "figure")} `,
    unit.hidden && tag("Hidden", "warn"),
  ];
  const open = (): void => {
    if (typed) showUnit({ ...typed, name: unit.name });
    else offerToCopyArmies();
  };
  return entry(
    unit.name,
    detail,
    open,
    unit.markers.length > 0 ? counted(unit.markers.length, "marker") : "No marker",
    unit.id,
  );
}

function allyMenu(side: string): View {
  const partners = (draft().game.sides ?? []).flatMap(({ name, allies = [] }) =>
    name === side ? allies : allies.includes(side) ? [name] : [],
  );
  const others = sides()
    .filter((other) => other !== side)
    .map((other): Choice => [other, other]);
  const set = (ally: string): Promise<void> =>
    edit((game) => {
      game.sides = sides().map((name) => {
        const before = game.sides?.find((each) => each.name === name)?.allies ?? [];
        return {
          name,
          allies: name === side ? [ally].filter(Boolean) : before.filter((each) => each !== side),
        };
      });
    });
  return menu("Allied with", partners[0] ?? "", [["", "Nobody"], ...others], set);
}

function armyCard(side: string, index: number): View {
  const { units, file } = draft();
  const remove = (): void => {
    confirmFirst(`Remove ${side}?`, "All of its units go from this game.", "Remove", () =>
      edit((game) => {
        // By id, since the file may spell the side in several ways.
        const ids = units.filter((unit) => unit.side === side).map(({ id }) => id);
        game.units = game.units?.filter(({ id }) => !ids.includes(String(id as unknown)));
      }),
    );
  };
  return h(
    "section.card.army.stack",
    { key: side, class: `side-${index % 4}`, "aria-label": side },
    h("h3", {}, side),
    h("div", {}, units.filter((unit) => unit.side === side).map(unitLine)),
    row(
      button("Add a unit", () => showNewUnit(side)),
      fileButton("Import more", ARMY_FILES, (chosen) => importArmy(chosen, side)),
    ),
    sides().length > 2 && allyMenu(side),
    row(
      button(
        "Save as an army file",
        () => download(`${side}.json`, "/api/setup/army", { file, side }),
        "plain",
      ),
      button(
        "Remove",
        units.some((unit) => unit.side === side && unit.elsewhere) ? offerToCopyArmies : remove,
        "plain",
      ),
    ),
  );
}

function showNewArmy(): void {
  let side = "";
  const named = (): string => {
    if (side.trim() === "") throw new Error("The side has no name; give it one first.");
    return side.trim();
  };
  const take = async (file: File): Promise<void> => {
    await importArmy(file, side.trim());
    closeSheet();
  };
  openSheet("A new army", () => [
    textField("Side", side, (typed) => (side = typed), {
      placeholder: sides().length === 0 ? "British" : "French",
    }),
    row(
      fileButton("Import a file", ARMY_FILES, take),
      button("Build it here", () => showNewUnit(named()), "main"),
    ),
    hint(
      "Import an army file from an earlier game, which keeps its markers, or a spreadsheet saved as CSV, like this:",
    ),
    h(
      "table.sample",
      {},
      [
        ["Unit", "Type", "Figures", "Stands", "Base"],
        ["44th Foot", "regulars", 12, 4, "60x40"],
        ["Rangers", "lights", 6, 2, "60x40"],
      ].map((cells) =>
        h(
          "tr",
          {},
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  ]);
}

export function armiesStep(): View {
  const { warnings } = draft();
  return [
    h("div.cards", {}, sides().map(armyCard)),
    button("Add an army", showNewArmy, sides().length < 2 ? "main" : ""),
    warnings.length > 0 &&
      folded(
        `Worth a look (${warnings.length})`,
        bullets(warnings.map((warning) => warning.replace(/^.*?, line \d+: /, ""))),
      ),
  ];
}
