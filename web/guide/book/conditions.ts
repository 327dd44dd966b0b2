// When a line applies, chosen from lists in plain words.

import { h, type View } from "../../shared/dom";
import { typedValue, type Choice } from "../../shared/widgets";
import { spoken } from "../../shared/words";
import { at, book, idsAt, put, textAt } from "./book";
import { cell, choiceCell, withMistake } from "./cells";
import { nameOf } from "./names";
import { statName, withStatIds, withStatNames } from "./sums";
import type { Path } from "./tree";

/** What is known where the line stands. */
export type Scope = "unit" | "move" | "shot" | "melee" | "test";

/** The first list of a condition names a topic, and a second holds its choices. */
type Topic = [title: string, choices: Choice[]];

const BY_HAND = "(by hand)";

/** The lines whose condition the player has chosen to write out. */
const writtenOut = new Set<string>();

function both(word: string, yes: string, no: string): Choice[] {
  return [
    [word, yes],
    [`not ${word}`, no],
  ];
}

/** `terms` are those of the line, which may name several kinds at once: "type:militia|natives". */
function unitTopics(prefix: "" | "target.", terms: string[]): Topic[] {
  const [who, whose] = prefix === "" ? ["It", "Its"] : ["The target", "The target's"];
  const words = (word: string, yes: string, no: string): Choice[] =>
    both(prefix + word, `${who} ${yes}`, `${who} ${no}`);
  const kinds = (word: string, ids: string[], verb: string, negative: string): Topic => {
    const named = (id: string): string =>
      word === "type" || word === "weapon" ? nameOf(word, id) : spoken(id).toLowerCase();
    const several = terms.flatMap(
      (term) => new RegExp(`^(?:not )?${prefix}${word}:([^\\s()]+)$`).exec(term)?.[1] ?? [],
    );
    const choices = [...new Set([...ids, ...several])].flatMap((listed) => {
      const names = listed.split("|").map(named).join(" or ");
      return words(`${word}:${listed}`, `${verb} ${names}`, `${negative} ${names}`);
    });
    return [`${whose} ${word}…`, choices];
  };
  const marks = idsAt("marks").filter((id) => id !== "moved" && at("marks", id, "quiet") !== true);
  const states = [...marks, ...idsAt("traits").filter((id) => id !== "led")].flatMap((id) => {
    const name = spoken(id).toLowerCase();
    return words(id, `is “${name}”`, `is not “${name}”`);
  });
  const lacks = idsAt("stats").flatMap((id): Choice[] => [
    [`${prefix}stat_${id} = 0`, `${who} has no ${statName(id)}`],
    [`${prefix}stat_${id} > 0`, `${who} has some ${statName(id)}`],
  ]);
  const topics: Topic[] = [
    kinds(
      "type",
      idsAt("types").filter((id) => at("types", id, "class") !== "leader"),
      "is",
      "is not",
    ),
    kinds("class", ["foot", "horse", "gun"], "counts as", "does not count as"),
    kinds(
      "weapon",
      idsAt("weapons").filter((id) => id !== "none"),
      "carries",
      "does not carry",
    ),
    kinds("formation", idsAt("formations"), "is in", "is not in"),
    kinds("quality", idsAt("qualities"), "is rated", "is not rated"),
    kinds("morale", idsAt("morale_states"), "is", "is not"),
    [
      `${whose} ground…`,
      [
        ...words("on_hill", "is on a hill", "is not on a hill"),
        ...words("in_bad_going", "is in bad going", "is not in bad going"),
      ],
    ],
    [`${whose} state…`, [...words("moved", "moved", "did not move"), ...states]],
    [`${whose} stats…`, lacks],
  ];
  return topics.filter(([, choices]) => choices.length > 0);
}

function circumstances(scope: Scope): Choice[] {
  const cover = both("cover", "The target is in cover", "The target is in the open");
  const charging = both("charging", "Charging", "Not charging");
  const led = both("led", "A leader is with it", "No leader is with it");
  const sides: Choice[] = [
    ["flank", "On the target's flank"],
    ["rear", "In the target's rear"],
    ["uphill", "Uphill of the target"],
    ["target.uphill", "Downhill of the target"],
  ];
  const bands = book().bands.flatMap((id) => both(`band:${id}`, `At ${id} range`, `Not at ${id} range`));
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

export function writtenCondition(label: string, path: Path, placeholder: string): View {
  const set = (typed: string): void => {
    writtenOut.add(path.join());
    put(path, withStatIds(typed.trim(), "condition") || undefined);
  };
  return cell(label, path, { style: "sum", placeholder, text: withStatNames(textAt(...path)), set });
}

export function conditionCell(label: string, path: Path, scope: Scope): View {
  const text = textAt(...path);
  const terms = text === "" ? [] : text.split(" and ");
  const common = [...both("moved", "It moved", "It did not move"), ...circumstances(scope)];
  const topics = [
    ...unitTopics("", terms),
    ...(scope === "shot" || scope === "melee" ? unitTopics("target.", terms) : []),
  ];
  const has = (choices: Choice[], term: string): boolean => choices.some(([value]) => value === term);
  const topicOf = (term: string): Topic | undefined =>
    has(common, term) ? undefined : topics.find(([, choices]) => has(choices, term));
  if (writtenOut.has(path.join()) || !terms.every((term) => has(common, term) || topicOf(term)))
    return writtenCondition(label, path, "Always");
  const choose = (place: number, value: string): void => {
    const choices = topics.find(([title]) => title === value)?.[1];
    const term = choices?.find(([each]) => !has(common, each))?.[0] ?? value;
    if (value === BY_HAND) writtenOut.add(path.join());
    else
      put(
        path,
        Object.assign([...terms], { [place]: term })
          .filter(Boolean)
          .join(" and ") || undefined,
      );
  };
  const lists = (term: string, place: number): View => {
    const [topic, name] = [topicOf(term), place === 0 ? label : `${label}, and`];
    const choices: Choice[] = [
      ["", place === 0 && terms.length < 2 ? "Always" : term === "" ? "and…" : "(nothing more)"],
      ...common,
      ...topics.map(([title]): Choice => [title, title]),
      [BY_HAND, "Write it out…"],
    ];
    return [
      h(
        "select",
        {
          class: topic ? "topic" : term === "" && place > 0 && "further",
          value: topic?.[0] ?? term,
          "aria-label": name,
          onchange: (event) => choose(place, typedValue(event)),
        },
        choices.map(([value, words]) => h("option", { value }, words)),
      ),
      topic && choiceCell(`${name}, which`, term, topic[1], (value) => choose(place, value)),
    ];
  };
  return withMistake(path, () => h("div.terms", {}, [...terms, ""].map(lists)));
}
