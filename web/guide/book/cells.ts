// The fields and tables that a rule book is entered in. Each field shows its own mistake.

import { h, type View } from "../../shared/dom";
import { typedValue, type Choice } from "../../shared/widgets";
import { capital } from "../../shared/words";
import { changed, editor, put, textAt, whileTyping } from "./book";
import { inPlainWords } from "./sums";
import type { Path, Value } from "./tree";
import { valueFrom } from "./typed";

/** The paths that have a field in the view that is being made. */
const shown = new Set<string>();

export function startView(): void {
  shown.clear();
}

export function mistakeText(): string {
  return capital(inPlainWords(editor.mistake?.text ?? ""));
}

function mistakeView(): View {
  return h("p.problem.mistake", { role: "alert" }, mistakeText());
}

function isWrong(path: Path): boolean {
  shown.add(JSON.stringify(path));
  return JSON.stringify(editor.mistake?.path) === JSON.stringify(path);
}

/** The mistake, if it lies under `path` and no field of its own has shown it. Call it after making those fields. */
export function mistakeUnder(path: Path): View {
  const { mistake } = editor;
  if (!mistake || shown.has(JSON.stringify(mistake.path)) || path.some((key, i) => mistake.path[i] !== key))
    return null;
  shown.add(JSON.stringify(mistake.path));
  return mistakeView();
}

export function withMistake(path: Path, control: (wrong: boolean) => View): View {
  const wrong = isWrong(path);
  return [control(wrong), wrong && mistakeView()];
}

interface CellOptions {
  style?: string;
  placeholder?: string;
  /** What is shown, if that is not just what is at the path. */
  text?: string;
  read?: (text: string) => Value | undefined;
  set?: (text: string) => void;
}

export function cell(label: string, path: Path, options: CellOptions = {}): View {
  const { style = "number", placeholder, text = textAt(...path), read = valueFrom } = options;
  const set = options.set ?? ((typed: string): void => put(path, style === "words" ? typed : read(typed)));
  return withMistake(path, (wrong) =>
    h("input", {
      class: style,
      value: text,
      placeholder,
      autocomplete: "off",
      "aria-label": label,
      "aria-invalid": wrong,
      oninput: (event) => whileTyping(path, () => set(typedValue(event))),
    }),
  );
}

/** For a name, which is taken only once it has been typed. */
export function nameCell(label: string, name: string, rename: (typed: string) => void): View {
  return h("input.name", {
    value: name,
    autocomplete: "off",
    "aria-label": label,
    onchange: (event) => rename(typedValue(event).trim()),
  });
}

export function choiceCell(
  label: string,
  value: string,
  choices: readonly Choice[],
  set: (value: string) => void,
): View {
  return h(
    "select",
    { value, "aria-label": label, onchange: (event) => set(typedValue(event)) },
    choices.map(([each, text]) => h("option", { value: each }, text)),
  );
}

/** A tap that has an answer to wait for counts once, whatever has come under the finger by the second of two. */
export function once(change: () => unknown): () => Promise<void> {
  return () => {
    change();
    return changed();
  };
}

export function removeButton(what: string, remove: () => void): View {
  return h("button.plain", { type: "button", "aria-label": `Remove ${what}`, onclick: once(remove) }, "✕");
}

export function table(headings: View[], rows: [key: string, cells: View[]][]): View {
  const body = rows.map(([key, cells]) =>
    h(
      "tr",
      { key },
      cells.map((each, column) =>
        h("td", { "data-heading": typeof headings[column] === "string" && headings[column] }, each),
      ),
    ),
  );
  return (
    rows.length > 0 &&
    h(
      "div.grid",
      {},
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((each) => h("th", {}, each)),
          ),
        ),
        h("tbody", {}, body),
      ),
    )
  );
}
