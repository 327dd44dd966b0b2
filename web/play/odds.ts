// The odds of one question, kept up to date, with their reasons.

import { get, NoAnswer, pause } from "../shared/api";
import { h, type View } from "../shared/dom";
import type { Point } from "../shared/geometry";
import { redraw, sentenceOf } from "../shared/screen";
import { bullets, button, folded, hint, problem, row } from "../shared/widgets";
import { capital, percent } from "../shared/words";
import { figurePlan, letterOf } from "./figure_plan";
import { change, game, nameOf, unitOf } from "./game";
import { sectionView, type Section } from "./section";

interface Chance {
  text: string;
  chance: number;
}

/** One unit's dice against one enemy, or one weapon's. */
export interface Throw {
  unit: string;
  target: string;
  of_target: boolean;
  dice: number;
  /** The weapon's, if its unit has several. */
  name: string | null;
  text: string;
  /** Which figures throw it, where each measures for itself. */
  figures?: string;
  figures_mm?: Point[];
}

export interface Odds {
  possible: boolean;
  summary: string;
  throws?: Throw[];
  /** Those that may each fire by itself. */
  weapons?: string[];
  /** With weapons that have fired this turn. */
  fires_again?: boolean;
  halved?: boolean;
  /** Of a shot, where sight runs over the ground. */
  section?: Section;
  /** The camera cannot tell which quarter this charge came from. */
  unsure_charge?: { unit: string; target: string };
  /** Nothing in the game tells who charged. */
  charge_assumed?: boolean;
  /** What the dice of a test can make; empty if it has none. */
  totals?: number[];
  distributions: Partial<Record<string, { value: number; chance: number }[]>>;
  outcomes: Chance[];
  then: Chance[];
  why: string[];
}

/** Whose dice they are in a melee, and against whom if that unit has several enemies. */
export function thrower({ unit, target }: Throw, throws: Throw[]): string {
  const hasSeveral = throws.filter((other) => other.unit === unit).length > 1;
  return nameOf(unit) + (hasSeveral ? ` against ${nameOf(target)}` : "");
}

export class Question {
  private odds: Odds | undefined;
  private refusal = "";
  private news = -1;
  private busy = false;
  /** The dice stay on offer if another phone rolls first, so that a tap is answered with what happened. */
  private wasDue = false;

  constructor(
    readonly name: string,
    readonly unit: string,
    readonly target?: string,
    readonly weapon?: string,
  ) {}

  /** Nothing until it has been answered. */
  get answer(): Odds | undefined {
    if (this.news !== game().news && !this.busy) void this.ask();
    return this.odds;
  }

  /** The summary and the chances, then what `entry` offers, then the reasons. */
  view(entry: (odds: Odds) => View): View {
    const odds = this.answer;
    if (!odds) return this.refusal ? problem(this.refusal) : hint("Working it out…");
    const plays = this.mayEnter();
    return [
      odds.fires_again &&
        h(
          "p.notice",
          {},
          "This has been fired already this turn. If a new turn has begun, end this one first.",
        ),
      h("p.summary", {}, odds.summary),
      this.throwLines(odds),
      this.name === "fire" && columns(odds.distributions.hits ?? []),
      odds.outcomes.length > 1 && bars(odds.outcomes),
      plays && odds.possible && entry(odds),
      odds.section && sectionView(odds.section, this.unit, this.target ?? ""),
      odds.why.length > 0 &&
        h("div.stack.tight.reasons", {}, h("h3", {}, "Why"), bullets(odds.why.map(capital))),
      plays && !odds.possible && entry(odds),
      odds.then.length > 0 && folded("What it may lead to", bars(odds.then)),
      plays &&
        game().rules.has_dice &&
        folded("A modifier for this turn", row([-1, 1].map((add) => this.modifier(add)))),
    ];
  }

  /** Where the summary cannot say all that the dice must do. */
  private throwLines({ possible, throws = [] }: Odds): View {
    const { entry } = game().rules;
    const isMelee = this.name === "melee";
    const needed = isMelee
      ? entry.melee !== "either" || throws.length > 2
      : entry.fire === "hits" || throws[0]?.name;
    if (!possible || !needed || throws.every(({ text }) => text === "")) return undefined;
    const hasPlan = throws.length > 1 && throws.some(({ figures }) => figures !== undefined);
    const line = (each: Throw, place: number): View =>
      isMelee
        ? h("p", {}, h("b", {}, thrower(each, throws), ": "), each.text)
        : h(
            "p",
            {},
            hasPlan && each.figures && h("b", {}, letterOf(place), " "),
            h("span", {}, capital(each.text)),
            each.figures && h("span.hint", {}, ` (${each.figures})`),
          );
    return h(
      "div.throws",
      {},
      throws.map(line),
      hasPlan &&
        figurePlan(
          this.unit,
          throws.map(({ figures_mm = [] }) => figures_mm),
        ),
    );
  }

  /** A side rolls for its own units, and for the enemy in a melee or when a test is due. */
  private mayEnter(): boolean {
    const unit = unitOf(this.unit);
    this.wasDue ||= unit?.rolls_due.includes(this.name) === true;
    const isDoneToEnemy = this.name === "melee" ? unitOf(this.target)?.is_own : this.wasDue;
    return game().seat.may_play && (unit?.is_own === true || isDoneToEnemy === true);
  }

  private modifier(add: number): View {
    const send = (): Promise<unknown> => change("modifier", { name: this.name, unit: this.unit, add });
    return button(add > 0 ? `+${add}` : `−${-add}`, send, "repeats");
  }

  private async ask(): Promise<void> {
    this.busy = true;
    this.news = game().news;
    const { name, unit, target, weapon } = this;
    try {
      this.odds = await get<Odds>("/api/odds", { question: name, unit, target, weapon }, 8);
    } catch (error) {
      this.odds = undefined;
      this.refusal = sentenceOf(error);
      if (error instanceof NoAnswer) {
        await pause(1);
        this.news = -1;
      }
    }
    this.busy = false;
    redraw();
  }
}

function columns(hits: { value: number; chance: number }[]): View {
  const most = Math.max(...hits.map(({ chance }) => chance));
  const likely = hits
    .filter(({ chance }) => chance >= 0.005)
    .map(({ value, chance }) =>
      h(
        "div",
        {},
        h("span.hint", {}, percent(chance)),
        h("i", { style: `height: ${(2.4 * chance) / most}rem` }),
        h("b", {}, value),
      ),
    );
  return (
    likely.length > 0 &&
    h("div.columns", { role: "img", "aria-label": "The chance of each number of hits" }, likely)
  );
}

function bars(chances: Chance[]): View {
  const lines = chances.map(({ text, chance }) =>
    h(
      "div",
      { style: `--share: ${100 * chance}%` },
      h("span", {}, capital(text)),
      h("b", {}, percent(chance)),
    ),
  );
  return h("div.bars", {}, lines);
}
