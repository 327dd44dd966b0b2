// When a line applies, chosen from lists in plain words.

import { h, type View } from "../../shared/dom";
import type { Choice } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { at, idsAt, put, textAt } from "./book";
import { cell, typedValue, withMistake } from "./cells";
import type { Path } from "./tree";

/** What is known where the line stands. */
export type Scope = "unit" | "move" | "shot" | "melee" | "test";

type Group = [title: string, choices: Choice[]];

const BY_HAND = "(by hand)";

/** The lines whose condition the player has chosen to write out. */
const writtenOut = new Set<string>();

function both(word: string, yes: string, no: string): Choice[] {
  return [
    [word, yes],
    [`not ${word}`, no],
  ];
}

function unitGroup(prefix: string, who: string): Group {
  const kinds = (word: string, ids: string[], verb: string, negative: string): Choice[] =>
    ids.flatMap((id) => {
      const name = spoken(id).toLowerCase();
      return both(`${prefix}${word}:${id}`, `${who} ${verb} ${name}`, `${who} ${negative} ${name}`);
    });
  const marks = idsAt("marks").filter((id) => id !== "moved" && at("marks", id, "quiet") !== true);
  const words = (word: string, yes: string, no: string): Choice[] =>
    both(prefix + word, `${who} ${yes}`, `${who} ${no}`);
  return [
    who,
    [
      ...words("moved", "moved", "did not move"),
      ...words("on_hill", "is on a hill", "is not on a hill"),
      ...words("in_bad_going", "is in bad going", "is not in bad going"),
      ...kinds(
        "type",
        idsAt("types").filter((id) => at("types", id, "class") !== "leader"),
        "is",
        "is not",
      ),
      ...kinds("class", ["foot", "horse", "gun"], "is any", "is no"),
      ...kinds(
        "weapon",
        idsAt("weapons").filter((id) => id !== "none"),
        "has",
        "has no",
      ),
      ...kinds("formation", idsAt("formations"), "is in", "is not in"),
      ...kinds("quality", idsAt("qualities"), "is rated", "is not rated"),
      ...kinds("morale", idsAt("morale_states"), "is", "is not"),
      ...[...marks, ...idsAt("traits").filter((id) => id !== "led")].flatMap((id) => {
        const name = spoken(id).toLowerCase();
        return words(id, `is “${name}”`, `is not “${name}”`);
      }),
    ],
  ];
}

export function bandIds(): string[] {
  const ofWeapon = (id: string): string[] => [
    ...idsAt("weapons", id, "bands"),
    ...idsAt("weapons", id, "fire").flatMap((fire) => idsAt("weapons", id, "fire", fire)),
  ];
  return [...new Set(idsAt("weapons").flatMap(ofWeapon))];
}

function circumstances(scope: Scope): Choice[] {
  const cover = both("cover", "The target is in cover", "The target is in the open");
  const charging = both("charging", "Charging", "Not charging");
  const led = both("led", "A leader is with it", "No leader is with it");
  const sides: Choice[] = [
    ["flank", "On the target's flank"],
    ["rear", "In the target's rear"],
  ];
  const bands = bandIds().flatMap((id) => both(`band:${id}`, `At ${id} range`, `Not at ${id} range`));
  return {
    unit: [],
    move: [...charging, ...both("by_road", "On a road", "Off the road")],
    shot: [
      ...bands,
      ...cover,
      ["fortified", "The target is fortified"] as const,
      ["enfilade", "In enfilade"] as const,
      ...sides,
    ],
    melee: [
      ...charging,
      ...cover,
      ["obstacle", "Across an obstacle"] as const,
      ["defending_obstacle", "Behind an obstacle"] as const,
      ...sides,
      ...led,
    ],
    test: [
      ...led,
      ...both("in_cover", "In cover", "In the open"),
      ["2 * figures <= full_figures", "At half strength or less"] as const,
    ],
  }[scope];
}

export function conditionCell(label: string, path: Path, scope: Scope): View {
  const groups: Group[] = [["Circumstances", circumstances(scope)], unitGroup("", "It")];
  if (scope === "shot" || scope === "melee") groups.push(unitGroup("target.", "The target"));
  const text = textAt(...path);
  const terms = text === "" ? [] : text.split(" and ");
  const isListed = (term: string): boolean =>
    groups.some(([, choices]) => choices.some(([value]) => value === term));
  if (writtenOut.has(path.join()) || !terms.every(isListed)) {
    const set = (typed: string): void => {
      writtenOut.add(path.join());
      put(path, typed.trim() || undefined);
    };
    return cell(label, path, { style: "sum", placeholder: "Always", set });
  }
  const choose = (place: number, value: string): void => {
    if (value === BY_HAND) writtenOut.add(path.join());
    else
      put(
        path,
        Object.assign([...terms], { [place]: value })
          .filter(Boolean)
          .join(" and ") || undefined,
      );
  };
  const list = (term: string, place: number): View =>
    h(
      "select",
      {
        class: term === "" && place > 0 && "further",
        value: term,
        "aria-label": place === 0 ? label : `${label}, and`,
        onchange: (event) => choose(place, typedValue(event)),
      },
      h(
        "option",
        { value: "" },
        place === 0 && terms.length < 2 ? "Always" : term === "" ? "and…" : "(nothing more)",
      ),
      groups.map(([title, choices]) =>
        h(
          "optgroup",
          { label: title },
          choices.map(([value, words]) => h("option", { value }, words)),
        ),
      ),
      h("option", { value: BY_HAND }, "Write it out…"),
    );
  return withMistake(path, () => h("div.terms", {}, [...terms, ""].map(list)));
}
