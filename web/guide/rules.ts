import { post } from "../shared/api";
import type { View } from "../shared/dom";
import { tell } from "../shared/screen";
import { card, hint, tabs, textField, toggle, type Choice } from "../shared/widgets";
import { draft, edit, type Shelf, type Words } from "./draft";
import type { GameUnit } from "./game_file";

/** Makes a unit one that other rules know, and says whether that changed it. */
function translate(unit: GameUnit, from: Words, to: Words): boolean {
  if (to.any_word) return false;
  const before = JSON.stringify(unit);
  const type = unit.type?.toLowerCase();
  if (!to.types.some(({ id }) => id === type)) {
    const itsClass = from.types.find(({ id }) => id === type)?.class;
    unit.type = (to.types.find((each) => each.class === (itsClass ?? "foot")) ?? to.types[0])?.id;
  }
  const known = { weapon: to.weapons, formation: to.formations, quality: to.qualities, troops: to.troops };
  for (const key of ["weapon", "formation", "quality", "troops"] as const) {
    if (!known[key].includes(unit[key]?.toLowerCase() ?? "")) unit[key] = undefined;
  }
  return JSON.stringify(unit) !== before;
}

async function useRules(rules: string, supplements: string[]): Promise<void> {
  const from = draft().words;
  const to = await post<Words>("/api/setup/words", { rules, supplements });
  let changed: GameUnit[] = [];
  await edit((game) => {
    Object.assign(game, { rules, supplements });
    changed = game.units?.filter((unit) => translate(unit, from, to)) ?? [];
  });
  const names = changed.map((unit) => unit.name ?? unit.id).join(", ");
  if (names) tell([`These rules have other types or weapons, so check these under Armies: ${names}.`]);
}

export function rulesStep({ rule_sets }: Shelf): View {
  const { name = "", rules = "none", supplements = [] } = draft().game;
  const sets = rule_sets.filter((set) => !set.supplement).map((set): Choice => [set.id, set.name]);
  const rename = (typed: string): Promise<void> =>
    edit((game) => {
      game.name = typed.trim() || "Untitled game";
    });
  const extras = rule_sets
    .filter((set) => set.supplement)
    .map((set) =>
      toggle(
        set.name,
        supplements.includes(set.id),
        (on) => useRules(rules, on ? [...supplements, set.id] : supplements.filter((id) => id !== set.id)),
        "A supplement",
      ),
    );
  return [
    card("", textField("The game's name", name, rename, { whenDone: true })),
    card(
      "Rule set",
      tabs(rules, sets, (id) => useRules(id, supplements), "options"),
      extras,
      hint(
        "With no rules, Vedette measures moves and gaps for any period, and you play by your own book. House rules that you put in the games' folder are listed here too.",
      ),
    ),
  ];
}
