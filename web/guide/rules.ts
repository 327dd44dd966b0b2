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
import { draft, edit, loadShelf, type Shelf } from "./draft";
import type { GameFile } from "./game_file";

async function useRules(
  rules: string,
  supplements: string[],
  renamed: Record<string, string> = {},
): Promise<void> {
  await edit((game) => {
    Object.assign(game, { rules, supplements });
    // In the order in which they were renamed, since one may have been renamed twice.
    for (const [old, id] of Object.entries(renamed)) {
      for (const unit of game.units ?? [])
        for (const key of ["type", "weapon"] as const)
          if (`${key}:${unit[key]?.toLowerCase() ?? ""}` === old) unit[key] = id;
    }
  });
  const changed = draft().game.units?.filter(({ was }) => was?.type ?? was?.weapon) ?? [];
  const names = changed.map((unit) => unit.name ?? unit.id).join(", ");
  if (names)
    tell([`These rules lack the types or weapons of ${names}. Others stand in for them, as Armies shows.`]);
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
  for (const stand of units?.flatMap(({ stands }) => stands ?? []) ?? [])
    if (stand.marker !== "none") stand.marker = undefined;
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
      draft().recordings.length > 0 &&
        hint(
          "A game that is carried on keeps the rules that it began with. Others count when you start afresh.",
        ),
      chosen?.has_example === true &&
        draft().units.length === 0 &&
        button("Use its example armies", () => useExample(rules)),
    ),
    ownBookCard(chosen),
  ];
}
