// The page on which a player enters his own rule book.

import { saveAs } from "../../shared/api";
import { h, type View } from "../../shared/dom";
import { tell } from "../../shared/screen";
import { button, confirmFirst, hint, tabs, type Choice } from "../../shared/widgets";
import { book, bookText, changed, closeBook, editor, put, saveBook, textAt, undo } from "./book";
import { cell, choiceCell, mistakeText, mistakeUnder, startView } from "./cells";
import { attackTab, movesTab, testsTab } from "./procedures";
import { troopsTab } from "./troops";
import { weaponsTab } from "./weapons";
import { glance, workedShot, type Worked } from "./worked_shot";

interface Tab {
  name: string;
  /** The parts of a rule file that it shows. */
  parts: string[];
  worked?: Worked;
  view: () => View;
}

const TABS: Tab[] = [
  { name: "Troops", parts: ["types", "stats"], view: troopsTab },
  { name: "Weapons", parts: ["weapons"], worked: "fire", view: weaponsTab },
  { name: "Moves", parts: ["movement", "charge"], worked: "move", view: movesTab },
  { name: "Shooting", parts: ["shooting"], worked: "fire", view: () => attackTab("shooting") },
  { name: "Melee", parts: ["melee"], worked: "melee", view: () => attackTab("melee") },
  { name: "Tests", parts: ["rolls", "consequences"], view: testsTab },
];
const MEASURES: Choice[] = [
  ["inch", "inches"],
  ["cm", "centimetres"],
  ["mm", "millimetres"],
];

let tab = TABS[0];
let worked: Worked = "fire";

function turnTo(name: string): void {
  tab = TABS.find((each) => each.name === name);
  worked = tab?.worked ?? worked;
}

function close(): void {
  closeBook();
  turnTo("Troops");
  worked = "fire";
}

function takeBack(): void {
  // A field is not redrawn while it has the caret, and a tap on a button does not take that from it everywhere.
  (document.activeElement as HTMLElement | null)?.blur();
  undo();
}

function mistakeElsewhere(): View {
  const shown = mistakeUnder([]);
  const home = TABS.find(({ parts }) => parts.includes(editor.mistake?.path[0] ?? ""));
  return (
    shown &&
    h(
      "div.stack.tight",
      {},
      shown,
      home &&
        home !== tab &&
        h(
          "div.chips",
          {},
          button(`See it under ${home.name}`, () => turnTo(home.name)),
        ),
    )
  );
}

/** `use` makes a saved file the rules of the game that is being set up. */
export function bookPage(use: (file: string, renamed: Record<string, string>) => Promise<void>): View {
  const save = async (asCopy: boolean): Promise<string> => {
    await changed();
    if (editor.mistake) throw new Error(`Mend this first; nothing is lost. ${mistakeText()}`);
    const file = await saveBook(asCopy);
    await use(file, book().renamed);
    book().renamed = {};
    return file;
  };
  const finish = async (asCopy: boolean): Promise<void> => {
    const file = await save(asCopy);
    close();
    tell([`Saved as ${file}, beside your games. This game now uses it.`]);
  };
  const leave = (): void =>
    book().isChanged
      ? confirmFirst("Leave without saving?", "What you have entered will be gone.", "Throw it away", close)
      : close();
  startView();
  const heading = h(
    "div.chips",
    {},
    h("label.inline", {}, "These rules are called", cell("The rules' name", ["name"], { style: "words" })),
    h(
      "label.inline",
      {},
      "and measure in",
      choiceCell("Measure", textAt("measuring", "unit"), MEASURES, (unit) =>
        put(["measuring", "unit"], unit),
      ),
    ),
  );
  const tables = tab?.view();
  return h(
    "main.book",
    {},
    h(
      "header.top",
      {},
      button("‹ Rules", leave, "plain"),
      h("h1", {}, "Your own rules"),
      button("Undo", takeBack, "repeats", editor.past.length > 0),
      glance(worked),
    ),
    h(
      "div.stack.tables",
      {},
      heading,
      tabs(
        tab?.name,
        TABS.map(({ name }) => [name, name]),
        turnTo,
        "underlined",
      ),
      mistakeElsewhere(),
      h("div.stack", { key: tab?.name }, tables),
      hint("An amount may be a sum, such as up(figures / 3), or the name of a column."),
    ),
    workedShot(worked, (kind) => (worked = kind)),
    h(
      "footer.row",
      {},
      button("Save a file for your club", async () => saveAs(await save(false), new Blob([bookText()]))),
      book().file !== undefined && button("Save as a copy", () => finish(true)),
      button("Save and use", () => finish(false), "main"),
    ),
  );
}
