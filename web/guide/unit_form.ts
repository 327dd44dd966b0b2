import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import {
  button,
  choicesOf,
  closing,
  folded,
  hint,
  lengthField,
  menu,
  numberField,
  row,
  textField,
  toggle,
  type Choice,
} from "../shared/widgets";
import { BASE_LENGTHS, Basing } from "./basing";
import { draft, edit, type Words } from "./draft";
import type { GameUnit, Stand } from "./game_file";

function idFor(name: string): string {
  const stem =
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 30) || "unit";
  const taken = new Set(draft().units.map(({ id }) => id.toLowerCase()));
  for (let number = 1; ; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`;
    if (!taken.has(id)) return id;
  }
}

function changeOf(stand: Stand | undefined): string {
  return JSON.stringify(stand?.sets ?? {});
}

class UnitForm {
  private readonly basing: Basing;
  /** The model that takes the first one's place, such as a gun's limber, and what that makes of the unit. */
  private spare: Basing;
  private swapsTo: string;
  private readonly swappedTo: string;
  /** Those of any further models, which the form leaves alone. */
  private readonly others: Stand[];
  private loose: [number | undefined, number | undefined];

  constructor(
    private readonly unit: GameUnit,
    private readonly isNew: boolean,
    like?: Stand,
  ) {
    const stands = unit.stands ?? [];
    const [first, second] = new Set(stands.map(changeOf));
    const ofModel = (change: string | undefined): Stand[] =>
      stands.filter((stand) => changeOf(stand) === change);
    this.basing = stands.length > 0 ? new Basing(ofModel(first)) : new Basing([], like, 3);
    this.spare = second === undefined ? new Basing([], stands[0], 1) : new Basing(ofModel(second));
    this.swapsTo = this.swappedTo = second ?? "";
    this.others = stands.filter((stand) => ![first, second].includes(changeOf(stand)));
    this.loose = [unit.loose_mm?.[0], unit.loose_mm?.[1]];
  }

  view(): View {
    const { unit } = this;
    const { words } = draft();
    const type = words.types.find(({ id }) => id === unit.type?.toLowerCase());
    const pick = (label: string, key: "weapon" | "formation" | "quality" | "troops", ids: string[]): View =>
      ids.length > 0 &&
      menu(
        label,
        unit[key]?.toLowerCase() ?? "",
        [["", "As usual"], ...choicesOf(ids)],
        (id) => (unit[key] = id || undefined),
      );
    const remove = closing(() =>
      edit((game) => {
        game.units = game.units?.filter(({ id }) => id !== unit.id);
      }),
    );
    return [
      textField("Name", unit.name ?? unit.id, (name) => (unit.name = name), { placeholder: "44th Foot" }),
      row(
        words.any_word
          ? textField("Type", unit.type ?? "", (typed) => (unit.type = typed.trim() || undefined), {
              placeholder: "Anything",
            })
          : menu("Type", type?.id ?? "", choicesOf(words.types.map(({ id }) => id)), (id) =>
              Object.assign(unit, { type: id, weapon: undefined, formation: undefined }),
            ),
        numberField("Figures", unit.figures, (figures) => (unit.figures = figures), {
          placeholder: words.any_word ? "Optional" : String(type?.figures ?? ""),
        }),
      ),
      row(
        !type?.fixed_weapon && !words.any_word && pick("Weapon", "weapon", words.weapons),
        pick("Formation", "formation", words.formations),
      ),
      words.stats.length > 0 &&
        h(
          "div.stat-fields",
          {},
          words.stats.map((stat) => this.statField(stat, type?.stats[stat.id])),
        ),
      this.basing.view(),
      toggle(
        "Hidden at the start",
        unit.hidden === true,
        (hidden) => (unit.hidden = hidden || undefined),
        "Only its own side and the umpire are shown it.",
      ),
      folded(
        "Quality and arrival",
        row(pick("Quality", "quality", words.qualities), pick("Troops", "troops", words.troops)),
        numberField("Arrives on turn", unit.arrives_turn, (turn) => (unit.arrives_turn = turn), {
          placeholder: "There from the start",
        }),
      ),
      folded("Loose skirmishers", this.looseFields()),
      folded("A second model", this.spareFields()),
      row(
        !this.isNew && button("Remove", remove, "danger"),
        button(
          "Save the unit",
          closing(() => this.save()),
          "main",
        ),
      ),
    ];
  }

  private statField({ id, name, keys, length }: Words["stats"][number], usual: number | undefined): View {
    const { unit } = this;
    const others = (): [string, string | number | undefined][] =>
      Object.entries(unit.stats ?? {}).filter(([key]) => !keys.includes(key));
    return textField(
      name,
      String(keys.map((key) => unit.stats?.[key]).find((value) => value !== undefined) ?? ""),
      (typed) => (unit.stats = { ...Object.fromEntries(others()), [id]: typed.trim() || undefined }),
      { placeholder: usual?.toString() ?? (length ? '6" or 15 cm' : "Optional") },
    );
  }

  private looseFields(): View {
    return [
      hint(
        "For singly based figures, choose one marker or one at each end, and say how much ground the whole unit covers.",
      ),
      row(
        lengthField("Its frontage, mm", this.loose[0], (mm) => (this.loose[0] = mm), BASE_LENGTHS),
        lengthField("Its depth, mm", this.loose[1], (mm) => (this.loose[1] = mm), BASE_LENGTHS),
      ),
    ];
  }

  private spareFields(): View {
    const { words } = draft();
    const changes = (key: string, ids: string[]): Choice[] =>
      choicesOf(ids).map(([id, label]) => [JSON.stringify({ [key]: id }), label]);
    const choices: Choice[] = [
      ["", "It has no second model"],
      ...changes("formation", words.formations),
      ...changes(
        "type",
        words.types.map(({ id }) => id),
      ),
    ];
    if (!choices.some(([value]) => value === this.swappedTo)) choices.push([this.swappedTo, "As it is now"]);
    return [
      hint("For a gun and its limber, or horsemen who dismount. Vedette notices the swap."),
      menu("With it the unit becomes", this.swapsTo, choices, (change) => (this.swapsTo = change)),
      this.swapsTo !== "" && this.spare.view(),
    ];
  }

  private stands(): Stand[] {
    const { unit, swapsTo } = this;
    const own = this.basing.result();
    if (swapsTo === "") {
      const sets = this.others.length > 0 ? own[0]?.sets : undefined;
      return [...own.map((stand) => ({ ...stand, sets })), ...this.others];
    }
    const sets = JSON.parse(swapsTo) as NonNullable<Stand["sets"]>;
    const usual = draft().words.types.find(({ id }) => id === unit.type?.toLowerCase());
    const back =
      sets.type === undefined ? { formation: unit.formation ?? usual?.formation } : { type: unit.type };
    const ownSets = swapsTo === this.swappedTo ? own[0]?.sets : back;
    return [
      ...own.map((stand) => ({ ...stand, sets: ownSets })),
      ...this.spare.result().map((stand) => ({ ...stand, sets })),
      ...this.others,
    ];
  }

  private save(): Promise<void> {
    const name = (this.unit.name ?? this.unit.id).trim();
    if (name === "") throw new Error("The unit has no name; give it one.");
    const [frontage, depth] = this.loose;
    const saved: GameUnit = {
      ...this.unit,
      id: this.isNew ? idFor(name) : this.unit.id,
      name,
      loose_mm: frontage === undefined ? undefined : [frontage, depth ?? frontage / 2],
      stands: this.stands(),
    };
    return edit((game) => {
      game.units = this.isNew
        ? [...(game.units ?? []), saved]
        : game.units?.map((unit) => (unit.id === saved.id ? saved : unit));
    });
  }
}

export function showUnit(unit: GameUnit): void {
  const form = new UnitForm({ ...unit }, false);
  openSheet(unit.name ?? unit.id, () => form.view());
}

/** It starts based as the last unit was. */
export function showNewUnit(side: string): void {
  const { game, words } = draft();
  const last = game.units?.slice(-1)[0];
  const type = words.any_word
    ? undefined
    : (words.types.find((each) => each.class === "foot") ?? words.types[0])?.id;
  const form = new UnitForm({ id: "", name: "", side, type }, true, last?.stands?.[0]);
  openSheet(`A new unit for ${side}`, () => form.view());
}
