// The tables of moves, shooting, melee and tests.

import { h, type View } from "../../shared/dom";
import { button, folded, hint, toggle } from "../../shared/widgets";
import { capital, spoken } from "../../shared/words";
import { alter, at, idsAt, put, textAt } from "./book";
import { cell, choiceCell, mistakeUnder, once, removeButton, table } from "./cells";
import { conditionCell, type Scope } from "./conditions";
import { actions, linesHeader, lineTable, outcomeTable, type LineTable } from "./lines";
import { askForName, newId } from "./names";
import { freeId, setAt, type Path } from "./tree";
import { facesFrom, lengthFrom, shareFrom, sidesFrom } from "./typed";

function goingTable(): View {
  const path = ["movement", "going"];
  const cells = (id: string): View[] => {
    const name = `Ground, ${textAt(...path, id, "why")}`;
    return [
      cell("Ground: reason", [...path, id, "why"], { style: "words" }),
      capital(((at(...path, id, "on") ?? []) as string[]).join(", ")),
      conditionCell(`${name}: when`, [...path, id, "when"], "unit"),
      cell(`${name}: speed`, [...path, id, "speed"], {
        placeholder: at(...path, id, "closed") === true ? "closed" : "1",
        read: shareFrom,
      }),
      cell(`${name}: cost`, [...path, id, "cost"], { placeholder: "0", read: lengthFrom }),
      removeButton(name, () => put([...path, id], undefined)),
    ];
  };
  const add = (label: string, on: string[], effect: object): [string, () => void] => [
    `Add ${label}`,
    () => put([...path, freeId(at(...path), "own")], { on, why: label, ...effect }),
  ];
  return h(
    "section.lines",
    {},
    linesHeader("Ground"),
    hint("A speed of 1/2 is half speed. A cost is taken off the move for each piece that is crossed."),
    table(
      ["Reason", "On", "When", "Speed", "Cost", ""],
      idsAt(...path).map((id) => [id, cells(id)]),
    ),
    actions(
      add("bad going", ["woods", "building", "rough"], { speed: 0.5 }),
      add("obstacles", ["obstacle"], { cost: 1 }),
    ),
    mistakeUnder(path),
  );
}

export function movesTab(): View {
  return [
    lineTable({
      title: "Distance",
      path: ["movement", "distance"],
      scope: "move",
      kind: "number",
      note: "Lines are read from the top, and a later one wins.",
    }),
    lineTable({ title: "Dice added to it", path: ["movement", "dice"], scope: "move", kind: "dice" }),
    goingTable(),
    lineTable({ title: "It cannot charge", path: ["charge", "cannot"], scope: "unit", kind: "conditions" }),
  ];
}

function naturalTable(title: string, path: Path, scope: Scope): View {
  const effects = [
    ["1", "always succeeds"],
    ["0", "always fails"],
    ["2", "counts as 2"],
    ["3", "counts as 3"],
    ["again", "is rolled again"],
  ] as const;
  const cells = (id: string): View[] => {
    const line = [...path, id];
    const name = `${title}, ${textAt(...line, "why")}`;
    const setEffect = (chosen: string): void =>
      alter(line, (rules) => {
        setAt(rules, [...line, "scores"], chosen === "again" ? undefined : Number(chosen));
        setAt(rules, [...line, "reroll"], chosen === "again" || undefined);
      });
    return [
      cell(`${title}: reason`, [...line, "why"], { style: "words" }),
      conditionCell(`${name}: when`, [...line, "when"], scope),
      cell(`${name}: faces`, [...line, "faces"], {
        text: [at(...line, "faces") as string[]].flat().join(" "),
        read: facesFrom,
      }),
      [
        choiceCell(
          `${name}: does`,
          at(...line, "reroll") === true ? "again" : textAt(...line, "scores") || "1",
          effects,
          setEffect,
        ),
        at(...line, "skips") !== undefined && hint(`and goes past “${textAt(...line, "skips")}”`),
      ],
      removeButton(name, () => put(line, undefined)),
    ];
  };
  const add = (): void =>
    put([...path, freeId(at(...path), "own")], { why: "my rule", faces: [1], scores: 0 });
  return h(
    "section.lines",
    {},
    linesHeader(title, add),
    table(
      ["Reason", "When", "A natural", "", ""],
      idsAt(...path).map((id) => [id, cells(id)]),
    ),
    mistakeUnder(path),
  );
}

/** One throw of an attack. */
function stageTables(name: string, path: Path, needs: string, scope: Scope): View {
  const lines = (title: string, key: string, kind: LineTable["kind"], note?: string): View =>
    lineTable({ title, path: [...path, key], scope, kind, note });
  const rare = [
    lines(`${name}: failures are rolled again`, "reroll_misses", "conditions"),
    naturalTable(`${name}: natural rolls`, [...path, "natural"], scope),
  ];
  const isUsed = idsAt(...path, "reroll_misses").length + idsAt(...path, "natural").length > 0;
  return [
    lines(name, needs, "number", "The least that a die must show."),
    lines(`${name}: modifiers`, "modifiers", "modifiers"),
    isUsed ? rare : folded(`${name}: re-rolls and natural rolls`, rare),
  ];
}

function addStage(part: string): void {
  let saves = false;
  askForName(
    "A further throw",
    (typed) => {
      const needs = { usual: { why: "usually", set: 4 } };
      put([part, "then", newId(at(part, "then"), typed)], {
        name: typed.trim(),
        needs,
        ...(saves && { saves }),
      });
    },
    () =>
      toggle("It is a save", saves, (on) => (saves = on), "The target throws, and each success stops a hit."),
  );
}

function removeStage(part: string, id: string): void {
  alter([part], (rules) => {
    setAt(rules, [part, "then", id], undefined);
    for (const stage of [[part], ...idsAt(part, "then").map((each) => [part, "then", each])]) {
      for (const line of idsAt(...stage, "natural"))
        if (at(...stage, "natural", line, "skips") === id)
          setAt(rules, [...stage, "natural", line], undefined);
    }
  });
}

export function attackTab(part: "shooting" | "melee"): View {
  const scope = part === "shooting" ? "shot" : "melee";
  const lines = (title: string, key: string, kind: LineTable["kind"], within: Scope = scope): View =>
    lineTable({ title, path: [part, key], scope: within, kind });
  const later = (id: string): View => {
    const name = textAt(part, "then", id, "name");
    return h(
      "div.stage.stack",
      { key: id },
      stageTables(name, [part, "then", id], "needs", scope),
      h(
        "div.chips",
        {},
        button(
          `Remove “${name}”`,
          once(() => removeStage(part, id)),
          "danger",
        ),
      ),
    );
  };
  const byTotals = [
    lines("Added to its total", "modifiers", "modifiers"),
    part === "shooting" && lines("Added to the target's total", "against", "modifiers"),
  ];
  const byHits = (): View => [
    lines("Dice", "dice", "number"),
    h("div.stage.stack", {}, stageTables("To hit", [part], "hit_on", scope)),
    idsAt(part, "then").map(later),
    (textAt(part, "method") || "hits") === "hits" &&
      actions(["Add a throw, such as a save", () => addStage(part)]),
    at(part, "damage") !== undefined && lines("Hits for each die that gets through", "damage", "number"),
    outcomeTable("Hits are halved", [part, "halving"]),
  ];
  return [
    h(
      "label.inline",
      {},
      "Each die has",
      cell("Sides of a die", [part, "die_sides"], { placeholder: "6", read: sidesFrom }),
      "sides",
    ),
    textAt(part, "method") === "totals" ? byTotals : byHits(),
    part === "shooting" && lines("Arc, in degrees each side", "arc", "number", "unit"),
    lines(part === "shooting" ? "It cannot shoot" : "It cannot fight", "cannot", "conditions"),
    mistakeUnder([part]),
  ];
}

const OCCASIONS = {
  hit: "After losses",
  shot_at: "After being shot at",
  fought: "After a melee",
  moved: "After a move",
  turn_ends: "At the end of a turn",
};

function removeRoll(id: string): void {
  alter(["rolls"], (rules) => {
    setAt(rules, ["rolls", id], undefined);
    for (const occasion of idsAt("consequences")) {
      for (const line of idsAt("consequences", occasion)) {
        const due = (at("consequences", occasion, line, "rolls_due") ?? []) as string[];
        if (due.includes(id)) setAt(rules, ["consequences", occasion, line], undefined);
      }
    }
  });
}

function addRoll(): void {
  let lowIsGood = false;
  askForName(
    "A new test",
    (typed) =>
      put(["rolls", newId(at("rolls"), typed)], {
        name: typed,
        dice: { usual: { why: "usually", roll: "2D6" } },
        against: { usual: { why: "usually", set: "" } },
        outcomes: {
          fails: { why: "fails" },
          passes: { why: "passes", when: `score ${lowIsGood ? "<=" : ">="} against`, passes: true },
        },
      }),
    () =>
      toggle(
        "A low score is good",
        lowIsGood,
        (on) => (lowIsGood = on),
        "Otherwise the score must reach the number that it is against.",
      ),
  );
}

export function testsTab(): View {
  const roll = (id: string): View => {
    const [name, path] = [textAt("rolls", id, "name") || spoken(id), ["rolls", id]];
    const lines = (title: string, key: string, kind: LineTable["kind"]): View =>
      lineTable({ title: `${name}: ${title}`, path: [...path, key], scope: "test", kind });
    return h(
      "div.stage.stack",
      { key: id },
      h(
        "label.inline",
        {},
        "The test is called",
        cell(`Name of the test ${spoken(id)}`, [...path, "name"], { style: "words" }),
      ),
      lines("dice", "dice", "dice"),
      lines("modifiers to the score", "modifiers", "modifiers"),
      lines("against", "against", "number"),
      outcomeTable(`${name}: the last result that applies`, [...path, "outcomes"]),
      h(
        "div.chips",
        {},
        button(
          `Remove “${name}”`,
          once(() => removeRoll(id)),
          "danger",
        ),
      ),
    );
  };
  return [
    idsAt("rolls").length === 0 && hint("These rules have no tests, such as one of morale."),
    idsAt("rolls").map(roll),
    actions(["Add a test", addRoll]),
    Object.entries(OCCASIONS).map(([occasion, title]) => outcomeTable(title, ["consequences", occasion])),
    mistakeUnder(["rolls"]),
    mistakeUnder(["consequences"]),
  ];
}
