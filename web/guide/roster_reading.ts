// How a list was read, column by column and row by row, with the means to say otherwise.

import { h, type View } from "../shared/dom";
import {
  bullets,
  button,
  choicesOf,
  folded,
  hint,
  menu,
  numberField,
  problem,
  row,
  textField,
  type Choice,
} from "../shared/widgets";
import { capital, counted } from "../shared/words";

export type RowMeaning = "unit" | "more" | "brigade" | "out";

export interface Basing {
  /** As a roster's cell would give it: "25 round". */
  size?: string;
  figures_per_stand?: number;
}

/** What the user has said. `{}` is nothing. The keys are those that the reading gives. */
export interface RosterChoices {
  sheet?: string;
  /** 0 if the list has no headings. */
  headings_row?: number;
  columns?: Record<string, string>;
  rows?: Record<string, RowMeaning>;
  /** Under "*" for every kind of troops that has no entry. */
  bases?: Record<string, Basing>;
  /** For each column of words, such as "type", the rules' word for each of the list's. */
  words?: Record<string, Record<string, string>>;
}

export interface ColumnReading {
  key: string;
  letter: string;
  heading: string;
  sample: string[];
  /** One of the reading's `meanings`. */
  meaning: string;
  doubt: string;
}

export interface RowReading {
  key: string;
  number: number;
  sample: string;
  meaning: RowMeaning;
  doubt: string;
}

export interface UnitReading {
  name: string;
  type: string;
  figures: number | null;
  stands: number;
  /** "60x40 mm, 25 mm round". */
  base: string;
}

export interface RosterQuestion {
  about: "sheet" | "column" | "row" | "base" | "word";
  key: string;
  text: string;
  /** Nothing can be imported until it is answered. Otherwise `answer` is taken. */
  blocks: boolean;
  /** It stays in the list, so that the answer can be changed. */
  answered: boolean;
  answer: string;
  /** Of a word: its column's meaning, and the words that the rules know. */
  column: string;
  options: string[];
  /** Of a base: the list gives figures, and not how many stands they are on. */
  counts_stands: boolean;
}

export interface RosterReading {
  /** The army's name, if the list has one. */
  title: string;
  sheets: string[];
  sheet: string;
  headings_row: number;
  /** All that a column can mean. */
  meanings: string[];
  columns: ColumnReading[];
  rows: RowReading[];
  units: UnitReading[];
  questions: RosterQuestion[];
  remarks: string[];
  /** Why it cannot be imported as it stands; empty if it can. */
  problem: string;
}

interface Panel {
  reading: RosterReading;
  choices: RosterChoices;
  /** Tells of the choices with these in place of their like. */
  choose: (changed: RosterChoices) => unknown;
}

const ROW_MEANINGS: Choice<RowMeaning>[] = [
  ["unit", "A unit of its own"],
  ["more", "More of the unit above"],
  ["brigade", "A brigade’s name"],
  ["out", "Left out"],
];
const COLUMN_LABELS: Record<string, string> = { unit: "The unit’s name", stat: "A stat", out: "Left out" };
/** The value of a menu that has yet to be used. No word is spelt so. */
const UNCHOSEN = " ";

/** While a question blocks, nothing is chosen for the user: picking what is shown already would say nothing. */
function answerMenu(
  label: string,
  value: string,
  options: readonly Choice[],
  blocks: boolean,
  set: (value: string) => unknown,
): View {
  return blocks
    ? menu(
        label,
        UNCHOSEN,
        [[UNCHOSEN, "Choose…"], ...options],
        (chosen) => chosen !== UNCHOSEN && set(chosen),
      )
    : menu(label, value, options, set);
}

function columnMenu({ reading, choices, choose }: Panel, column: ColumnReading, blocks = false): View {
  return answerMenu(
    `${column.heading || `Column ${column.letter}`}: ${column.sample.join(", ") || "empty"}`,
    column.meaning,
    reading.meanings.map((meaning) => [meaning, COLUMN_LABELS[meaning] ?? capital(meaning)]),
    blocks,
    (meaning) => choose({ columns: { ...choices.columns, [column.key]: meaning } }),
  );
}

function rowMenu({ choices, choose }: Panel, line: RowReading, blocks = false): View {
  return answerMenu(`Row ${line.number}: ${line.sample}`, line.meaning, ROW_MEANINGS, blocks, (meaning) =>
    choose({ rows: { ...choices.rows, [line.key]: meaning as RowMeaning } }),
  );
}

function sheetMenu({ reading, choices, choose }: Panel, blocks: boolean): View {
  const sheets = reading.sheets.map((name): Choice => [name, name]);
  // What was said of one sheet's rows and columns does not hold for another's.
  const forgotten = choices.sheet === undefined ? {} : { headings_row: undefined, columns: {}, rows: {} };
  return answerMenu("Sheet", reading.sheet, sheets, blocks, (sheet) => choose({ sheet, ...forgotten }));
}

function baseFields({ choices, choose }: Panel, key: string, usual: string, countsStands: boolean): View {
  const basing = choices.bases?.[key] ?? {};
  const set = (changed: Basing): unknown =>
    choose({ bases: { ...choices.bases, [key]: { ...basing, ...changed } } });
  return row(
    usual !== "" &&
      textField("Base", basing.size ?? "", (size) => set({ size }), { placeholder: usual, whenDone: true }),
    countsStands &&
      numberField("Figures on each", basing.figures_per_stand, (count) => set({ figures_per_stand: count }), {
        whenDone: true,
      }),
  );
}

function answerView(panel: Panel, question: RosterQuestion): View {
  const { reading, choices, choose } = panel;
  const { key, blocks } = question;
  switch (question.about) {
    case "sheet":
      return sheetMenu(panel, blocks);
    case "column":
      return reading.columns
        .filter((each) => each.key === key)
        .map((each) => columnMenu(panel, each, blocks));
    case "row":
      return reading.rows.filter((each) => each.key === key).map((each) => rowMenu(panel, each, blocks));
    case "base":
      return baseFields(panel, key, question.answer, question.counts_stands);
    case "word": {
      const options = choicesOf(question.options);
      if (question.column !== "type") options.push(["", "The usual one"]);
      return answerMenu(
        `${capital(question.column)} for “${key}”`,
        question.answer,
        options,
        blocks,
        (word) =>
          choose({
            words: {
              ...choices.words,
              [question.column]: { ...choices.words?.[question.column], [key]: word },
            },
          }),
      );
    }
  }
}

function questionView(panel: Panel, question: RosterQuestion): View {
  return h(
    "div.question.stack.tight",
    {
      key: `${question.about} ${question.column} ${question.key}`,
      class: question.blocks ? "blocks" : question.answered ? "answered" : undefined,
    },
    h("p", {}, question.text),
    answerView(panel, question),
  );
}

/** An army builder's list has many weapons that the rules will not know. */
function usualWordsButtons({ choices, choose }: Panel, questions: RosterQuestion[]): View {
  const open = questions.filter((each) => each.about === "word" && each.blocks && each.column !== "type");
  return [...new Set(open.map((each) => each.column))]
    .filter((column) => open.filter((each) => each.column === column).length > 1)
    .map((column) =>
      button(`Give the rest their usual ${column}`, () =>
        choose({ words: { ...choices.words, [column]: { ...choices.words?.[column], "*": "" } } }),
      ),
    );
}

function basesView(panel: Panel, questions: RosterQuestion[]): View {
  const each = questions.map((question) => questionView(panel, question));
  const usual = questions.find((question) => question.answer !== "")?.answer ?? "";
  const countsStands = questions.some((question) => question.counts_stands);
  return (
    questions.length > 0 && [
      h("h3", {}, "Bases"),
      hint("Width by depth, such as 60x40, 2″ x 1″ or 25 round. Ranges are measured from a base’s edge."),
      questions.length > 2 &&
        h(
          "div.question.stack.tight",
          {},
          h("p", {}, "For all that you leave blank below:"),
          baseFields(panel, "*", usual, countsStands),
        ),
      each,
    ]
  );
}

function unitsView(units: UnitReading[]): View {
  const figures = units.reduce((sum, unit) => sum + (unit.figures ?? 0), 0);
  const stands = units.reduce((sum, unit) => sum + unit.stands, 0);
  const totals = [
    counted(units.length, "unit"),
    figures > 0 && counted(figures, "figure"),
    counted(stands, "stand"),
  ];
  const lines = units.map((unit) =>
    h(
      "tr",
      {},
      h("td", {}, unit.name, h("div.hint", {}, [unit.type, unit.base].filter(Boolean).join(" · "))),
      h("td", {}, unit.figures ?? "–"),
      h("td", {}, unit.stands),
    ),
  );
  const head = ["Unit", "Figures", "Stands"].map((word) => h("th", {}, word));
  return (
    units.length > 0 && [
      h("h3", {}, totals.filter(Boolean).join(", ")),
      h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, lines)),
    ]
  );
}

function withDoubt(key: string, control: View, doubt: string): View {
  return h("div.stack.tight", { key }, control, doubt !== "" && hint(doubt));
}

/** `change` is told of all the choices, old and new. The caller then asks for the reading afresh. */
export function readingView(
  reading: RosterReading,
  choices: RosterChoices,
  change: (choices: RosterChoices) => unknown,
): View {
  const panel: Panel = { reading, choices, choose: (changed) => change({ ...choices, ...changed }) };
  const bases = reading.questions.filter((question) => question.about === "base");
  const others = reading.questions.filter((question) => question.about !== "base");
  return h(
    "div.reading.stack",
    {},
    // A question that blocks is the problem, and says so itself.
    !others.some((question) => question.blocks) && problem(reading.problem),
    others.map((question) => questionView(panel, question)),
    usualWordsButtons(panel, others),
    unitsView(reading.units),
    bullets(reading.remarks),
    basesView(panel, bases),
    folded(
      `How ${counted(reading.columns.length, "column")} ${reading.columns.length === 1 ? "was" : "were"} read`,
      numberField(
        "The row of headings, or 0 if there is none",
        reading.headings_row,
        (number) => panel.choose({ headings_row: number }),
        { whenDone: true },
      ),
      reading.columns.map((column) => withDoubt(column.key, columnMenu(panel, column), column.doubt)),
    ),
    folded(
      `How ${counted(reading.rows.length, "row")} ${reading.rows.length === 1 ? "was" : "were"} read`,
      reading.rows.map((line) => withDoubt(line.key, rowMenu(panel, line), line.doubt)),
    ),
  );
}
