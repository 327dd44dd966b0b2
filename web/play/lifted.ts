// Stands that have been lifted, or may have been, and the question whether each is a casualty.

import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import { button, hint } from "../shared/widgets";
import { counted } from "../shared/words";
import { change, game, nameOf, order, unitOf } from "./game";
import { notice, type MaybeNotice } from "./notices";
import type { AbsentStand, GameState } from "./state";

type Send = (command: string, members: object) => Promise<unknown>;

function standName({ marker, unit }: AbsentStand): string {
  return `A stand of ${nameOf(unit)} (marker ${marker})`;
}

function answers({ marker, unit, may_be_the_unit }: AbsentStand, send: Send, isKept = false): View[] {
  // They follow the game even in a sheet, so they answer its latest state.
  const answer = (label: string, command: string): View =>
    button(label, () => send(command, { marker, after: game().version }));
  return [
    answer("It is a casualty", "stand_lost"),
    !isKept && answer("It is not a casualty", "stand_kept"),
    may_be_the_unit === true && unitOf(unit)?.is_own === true && answer("The unit is there", "unit_is_at"),
  ];
}

export function absentStands({ missing, unseen, kept }: GameState): AbsentStand[] {
  return [...missing, ...unseen, ...kept];
}

export function showLifted(): void {
  const section = (title: string, stands: AbsentStand[], isKept = false): View =>
    stands.length > 0 && [
      h("h3", {}, title),
      stands.map((stand) =>
        h(
          "div.notice.offer",
          { key: stand.marker },
          h("span", {}, standName(stand)),
          h("div", {}, answers(stand, change, isKept)),
        ),
      ),
    ];
  openSheet("Lifted stands", () => [
    section("Gone from their units", game().missing),
    section("Out of sight: lifted, or only hidden?", game().unseen),
    section("Said not to be casualties", game().kept, true),
    absentStands(game()).length === 0 && hint("No stand is missing now."),
  ]);
}

/** A stand that is unread has a notice already: in a bad picture, its place may only look bare. */
function notUnread(stands: AbsentStand[]): AbsentStand[] {
  return stands.filter(({ marker }) => !game().unread?.markers.includes(marker));
}

export function casualtyOffer({ missing }: GameState): MaybeNotice {
  const [first, ...others] = notUnread(missing);
  if (!first) return undefined;
  return others.length === 0
    ? notice(`${standName(first)} has left its unit.`, ...answers(first, order))
    : notice(`${others.length + 1} stands have left their units.`, button("Review", showLifted));
}

/** The notice of unread stands is everyone's, so it leaves out those of hidden units. */
export function unseenOffer({ unseen, problem }: GameState): MaybeNotice {
  const count = problem === "" ? notUnread(unseen).length : 0;
  return (
    count > 0 &&
    notice(`${counted(count, "stand is", "stands are")} out of sight.`, button("Any lifted?", showLifted))
  );
}
