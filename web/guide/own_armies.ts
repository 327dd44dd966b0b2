// The armies that the player owns, of which a game takes all or part.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, closing, folded, hint, row, toggle } from "../shared/widgets";
import { counted } from "../shared/words";
import { change, draft, edit, type Army } from "./draft";
import type { GameUnit } from "./game_file";

export function armyDetail({ name, side, units, unprinted }: Army): string {
  const printing = unprinted > 0 ? `${counted(unprinted, "marker")} to print` : "no new markers";
  const whose = side === "" || side.toLowerCase() === name.toLowerCase() ? "" : `${side}: `;
  return `${whose}${counted(units.length, "unit")}, ${printing}`;
}

/** What a game lists in order to take units of an army. Vedette fills in the rest. */
export function picked(army: Army, side: string, units = army.units): GameUnit[] {
  return units.map(
    ({ id }) => ({ side: side || undefined, army: { file: army.file, unit: id } }) as GameUnit,
  );
}

/** The ids that an army has for those of its units that are in the game. */
export function inGame({ file }: Army): string[] {
  return (draft().game.units ?? []).flatMap(({ army }) => (army?.file === file ? [army.unit] : []));
}

export function showUnitsOf(file: string, side: string): void {
  const army = (): Army | undefined => draft().armies.find((each) => each.file === file);
  const first = army();
  if (!first) return;
  const chosen = new Set(inGame(first));
  const save = (now: Army): Promise<void> =>
    edit((game) => {
      const added = now.units.filter(({ id }) => chosen.has(id) && !inGame(now).includes(id));
      const kept = (game.units ?? []).filter(
        (unit) => unit.army?.file !== file || chosen.has(unit.army.unit),
      );
      game.units = [...kept, ...picked(now, side, added)];
    });
  const view = (now: Army): View => {
    const unused = now.units.filter(({ id }) => !chosen.has(id) && !inGame(now).includes(id));
    return [
      hint("Units that stay in the box keep their markers."),
      h(
        "div",
        {},
        now.units.map(({ id, name, stands }) =>
          toggle(
            name,
            chosen.has(id),
            (on) => (on ? chosen.add(id) : chosen.delete(id)),
            counted(stands, "stand"),
          ),
        ),
      ),
      unused.length > 0 &&
        folded(
          "Units that you no longer own",
          unused.map(({ id, name }) =>
            button(`Take ${name} out of the army`, () =>
              change("/api/setup/army/drop", "{}", { army: file, unit: id }),
            ),
          ),
        ),
      row(
        button(
          "Use these",
          closing(() => save(now)),
          "main",
        ),
      ),
    ];
  };
  openSheet(`Which of ${first.name} play?`, () => view(army() ?? first));
}
