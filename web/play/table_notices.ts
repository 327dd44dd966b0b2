// The notices about what the camera makes of the table: its scale, and stands that are unread or astray.

import { h, type View } from "../shared/dom";
import { button } from "../shared/widgets";
import { counted } from "../shared/words";
import { order, unitOf } from "./game";
import type { GameState } from "./state";

/** Whether the player last opened or folded the notice of unread stands, and what it then told of. */
let choice: { isFolded: boolean; unread: NonNullable<GameState["unread"]> } | undefined;
/** Markers. Each is offered again if it goes missing anew. */
let passedOver: number[] = [];
let knowsOfScale = false;

export function forgetTableNotices(): void {
  choice = undefined;
  passedOver = [];
  knowsOfScale = false;
}

export function notice(words: string, ...actions: View[]): View {
  return h("div.notice", {}, h("span", {}, words), actions);
}

export function scaleNotice({ approximate }: GameState): View {
  return (
    approximate &&
    !knowsOfScale &&
    notice(
      "Lengths say “about” as the table has no sure scale. Measure the printed ruler, or between two table markers, and enter it in the guide or the game file.",
      button("OK", () => (knowsOfScale = true)),
    )
  );
}

/**
 * A phone has little room, so there it is one line while the page `isCrowded`. The player's own choice lasts until
 * other stands are unread, or for another reason.
 */
export function unreadNotice({ unread }: GameState, isCrowded: boolean): View {
  const told = choice?.unread;
  if (!unread || told?.cause !== unread.cause || unread.markers.some((each) => !told.markers.includes(each)))
    choice = undefined;
  if (!unread) return undefined;
  const isFolded = choice?.isFolded ?? (isCrowded && matchMedia("(max-width: 639px)").matches);
  const count = counted(unread.markers.length, "stand is", "stands are");
  return h(
    "div.notice.unread",
    {},
    h("span", {}, isFolded ? `${count} unread.` : unread.text),
    button(isFolded ? "Why" : "Less", () => (choice = { isFolded: !isFolded, unread })),
  );
}

/** One stand at a time. If the page `hasRoom`, those that were passed over can be called back. */
export function casualtyOffer(state: GameState, hasRoom: boolean): View {
  passedOver = passedOver.filter((passed) => state.missing.some(({ marker }) => marker === passed));
  const missing = state.missing.filter(({ marker }) => !state.unread?.markers.includes(marker));
  const waiting = missing.filter(({ marker }) => !passedOver.includes(marker));
  const [first] = waiting;
  if (!first) {
    const count = counted(missing.length, "stand is out of its unit", "stands are out of their units");
    return (
      hasRoom &&
      missing.length > 0 &&
      notice(
        `${count}.`,
        button("Review", () => (passedOver = [])),
      )
    );
  }
  const { marker, unit, may_be_the_unit } = first;
  const place = missing.length > 1 ? `${missing.length - waiting.length + 1} of ${missing.length}: ` : "";
  return h(
    "div.notice.offer",
    { key: marker },
    h(
      "span",
      {},
      h("b", {}, place),
      `A stand of ${unitOf(unit)?.name ?? unit} (marker ${marker}) has left its unit.`,
    ),
    h(
      "div",
      {},
      button("It is a casualty", () => order("stand_lost", { marker })),
      may_be_the_unit === true &&
        unitOf(unit)?.is_own === true &&
        button("The unit is there", () => order("unit_is_at", { marker })),
      button("Not now", () => passedOver.push(marker)),
    ),
  );
}
