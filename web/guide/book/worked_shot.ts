// Two units on a bare table, under the rules as they now stand.

import { h, type View } from "../../shared/dom";
import {
  bullets,
  choicesOf,
  hint,
  menu,
  numberField,
  problem,
  row,
  tabs,
  textField,
  toggle,
  type Choice,
} from "../../shared/widgets";
import { capital } from "../../shared/words";
import { book, changed, editor, idsAt, type ExampleUnit } from "./book";
import { namedChoices } from "./names";
import { ofType, troopTypes } from "./troops";

export type Worked = "fire" | "melee" | "move";

const BEARINGS: Choice[] = [
  ["0", "Ahead"],
  ["90", "To the side"],
  ["180", "Behind"],
];

function set<Holder, Key extends keyof Holder>(holder: Holder, key: Key): (value: Holder[Key]) => void {
  return (value) => {
    holder[key] = value;
    void changed();
  };
}

function unitFields(who: string, unit: ExampleUnit): View {
  const figures = (count: number | undefined): void =>
    set(unit, "figures")((count && Math.min(1000, Math.max(1, Math.round(count)))) || undefined);
  return row(
    menu(who, unit.type ?? "", namedChoices("type", troopTypes()), set(unit, "type")),
    numberField(`${who}'s figures`, unit.figures, figures, {
      placeholder: ofType(unit.type ?? "", "figures") || "1",
    }),
  );
}

function answer(kind: Worked): View {
  const odds = editor.example?.[kind];
  if (!odds) return hint(editor.mistake ? "Mend the mistake, and it will be worked out." : "Working it out…");
  const throws = odds.possible ? (odds.throws ?? []).filter(({ text }) => text !== "") : [];
  return h(
    "div.stack.tight.answer",
    { class: (editor.mistake !== undefined || editor.trouble !== "") && "outdated", role: "status" },
    h("p.summary", {}, capital(odds.summary)),
    throws.length > 0 &&
      h(
        "div.throws",
        {},
        throws.map(({ unit, text }) => h("p", {}, capital(kind === "melee" ? `${unit}: ${text}` : text))),
      ),
  );
}

/** For a screen too narrow to show the example beside the tables. */
export function glance(kind: Worked): View {
  return h("div.glance", { "aria-hidden": "true" }, answer(kind));
}

export function workedShot(kind: Worked, choose: (kind: Worked) => void): View {
  const { example } = book();
  const { unit, target } = example;
  const usual = (choices: Choice[]): Choice[] => [["", "The usual"], ...choices];
  return h(
    "aside.card.stack.worked",
    { "aria-label": "A worked example" },
    tabs(
      kind,
      [
        ["fire", "A shot"],
        ["melee", "A melee"],
        ["move", "A move"],
      ],
      choose,
    ),
    problem(editor.trouble),
    answer(kind),
    unitFields("Attacker", unit),
    row(
      menu("Weapon", unit.weapon ?? "", usual(namedChoices("weapon", idsAt("weapons"))), (id) =>
        set(unit, "weapon")(id || undefined),
      ),
      menu("Formation", unit.formation ?? "", usual(choicesOf(idsAt("formations"))), (id) =>
        set(unit, "formation")(id || undefined),
      ),
    ),
    kind !== "move" && unitFields("Target", target),
    kind === "fire" && [
      row(
        textField("Range", example.range, set(example, "range")),
        menu("The target lies", String(example.bearing), BEARINGS, (deg) =>
          set(example, "bearing")(Number(deg)),
        ),
      ),
      toggle("The attacker moved", unit.moved === true, set(unit, "moved")),
    ],
    kind === "move" && toggle("It is charging", example.charging, set(example, "charging")),
    kind !== "move" && [
      toggle("The target is in cover", example.cover, set(example, "cover")),
      numberField("Stands in each", example.stands, (count) =>
        set(example, "stands")(Math.min(20, Math.max(1, Math.round(count ?? 1)))),
      ),
    ],
    !editor.mistake && bullets(editor.example?.[kind].why.map(capital) ?? []),
  );
}
