import { get, post } from "../shared/api";
import type { View } from "../shared/dom";
import { tell } from "../shared/screen";
import {
  button,
  card,
  confirmFirst,
  fileButton,
  hint,
  row,
  tabs,
  textField,
  toggle,
  type Choice,
} from "../shared/widgets";
import { closeBook, keptBook, openBook, resumeBook } from "./book/book";
import { draft, edit, loadShelf, type Shelf, type Words } from "./draft";
import type { GameFile, GameUnit } from "./game_file";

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
  const arms = Object.entries(unit.arms ?? {}).filter(([weapon]) => to.weapons.includes(weapon));
  if (unit.arms) unit.arms = Object.fromEntries(arms);
  return JSON.stringify(unit) !== before;
}

async function useRules(
  rules: string,
  supplements: string[],
  renamed: Record<string, string> = {},
): Promise<void> {
  const from = draft().words;
  const to = await post<Words>("/api/setup/words", { rules, supplements });
  let changed: GameUnit[] = [];
  await edit((game) => {
    Object.assign(game, { rules, supplements });
    // In the order in which they were renamed, since one may have been renamed twice.
    for (const [old, id] of Object.entries(renamed)) {
      for (const unit of game.units ?? [])
        for (const key of ["type", "weapon"] as const)
          if (`${key}:${unit[key]?.toLowerCase() ?? ""}` === old) unit[key] = id;
    }
    // A roster gives a stat under its column's name, which may change. Its id does not.
    for (const { id, key } of from.stats.filter((old) =>
      to.stats.some((now) => now.id === old.id && now.key !== old.key),
    )) {
      for (const unit of game.units ?? [])
        if (unit.stats?.[key] !== undefined)
          unit.stats = { ...unit.stats, [key]: undefined, [id]: unit.stats[id] ?? unit.stats[key] };
    }
    changed = game.units?.filter((unit) => translate(unit, from, to)) ?? [];
  });
  const names = changed.map((unit) => unit.name ?? unit.id).join(", ");
  if (names) tell([`These rules have other types or weapons, so check these under Armies: ${names}.`]);
}

export async function useOwnRules(file: string, renamed: Record<string, string> = {}): Promise<void> {
  await loadShelf();
  await useRules(file, draft().game.supplements ?? [], renamed);
}

async function importRules(chosen: File): Promise<void> {
  const { file } = await post<{ file: string }>("/api/setup/rules", chosen);
  await useOwnRules(file);
}

/** Its armies and its terrain, on the player's own table. */
async function useExample(id: string): Promise<void> {
  const { units, brigades, terrain, values, last_turn } = await get<GameFile>("/api/setup/example", { id });
  for (const stand of units?.flatMap(({ stands }) => stands ?? []) ?? []) stand.marker = undefined;
  await edit((game) => {
    Object.assign(game, {
      units,
      brigades,
      values,
      last_turn,
      terrain: game.terrain?.length ? game.terrain : terrain,
    });
  });
  tell(["The example's armies are under Armies, with markers of their own."]);
}

function ownBookCard(chosen: Shelf["rule_sets"][number] | undefined): View {
  const kept = keptBook();
  const open = (id: string): unknown =>
    kept
      ? confirmFirst("Start again?", "The rules that you left unsaved will be gone.", "Throw them away", () =>
          openBook(id),
        )
      : openBook(id);
  return card(
    "Your own book",
    hint(
      "Choose the nearest set above, and change its tables of troops, weapons, moves and modifiers to those of your book.",
    ),
    kept &&
      row(
        button(
          `Carry on with “${String(kept.rules.name as string | undefined)}”, which is not saved`,
          resumeBook,
          "main",
        ),
        button("Throw it away", closeBook, "danger"),
      ),
    row(
      chosen &&
        button(chosen.is_own ? `Change “${chosen.name}”` : "Enter my own rules, starting from these", () =>
          open(chosen.id),
        ),
      fileButton("Open a rule file", ".json", importRules),
    ),
  );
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
  const chosen = rule_sets.find(({ id }) => id === rules);
  return [
    card("", textField("The game's name", name, rename, { whenDone: true })),
    card(
      "Rule set",
      tabs(rules, sets, (id) => useRules(id, supplements), "options"),
      extras,
      hint("With no rules, Vedette measures moves and gaps for any period, and you play by your own book."),
      chosen?.has_example === true &&
        draft().units.length === 0 &&
        button("Use its example armies", () => useExample(rules)),
    ),
    ownBookCard(chosen),
  ];
}
