// Importing a list or an army file: how it was read and what it will change, before it does.

import { post } from "../shared/api";
import { h, type View } from "../shared/dom";
import { openSheet } from "../shared/screen";
import {
  bullets,
  button,
  card,
  closing,
  hint,
  menu,
  problem,
  row,
  textArea,
  toggle,
  type Choice,
} from "../shared/widgets";
import { counted } from "../shared/words";
import { change, draft, inTurn, type Army } from "./draft";
import { readingView, type RosterChoices, type RosterReading } from "./roster_reading";

export const ARMY_FILES = ".csv,.tsv,.txt,.xlsx,.ods,.ros,.rosz,.json";

const MARKINGS: Choice[] = [
  ["ends", "A marker at each end of a unit"],
  ["one", "One marker to a unit"],
  ["every", "A marker on every stand"],
];

interface Preview {
  choices: RosterChoices;
  marking: string;
  /** An army file has none. */
  reading?: RosterReading;
  /** Why it cannot be imported as it stands. It then has none of what follows. */
  problem?: string;
  army?: Army;
  /** The file of the army that it is a new edition of; or empty. */
  replaces?: string;
  changes?: string[];
  renamed?: { id: string; old_name: string; name: string }[];
  swaps?: string[];
}

/** What the player has said. What he has not is left to Vedette. */
interface Said {
  choices?: RosterChoices;
  marking?: string;
  replaces?: string;
  notRenamed: string[];
}

class ArmyImport {
  private said: Said = { notRenamed: [] };
  private preview: Preview | undefined;

  constructor(
    private readonly list: Blob,
    private readonly name: string,
    private readonly side: string,
  ) {}

  ask(more: Partial<Said>): Promise<void> {
    this.said = { ...this.said, ...more };
    return inTurn(async () => {
      this.preview = await post<Preview>("/api/setup/army/preview", this.list, {
        file: draft().file,
        ...this.query(),
      });
    });
  }

  view(): View {
    if (!this.preview) return null;
    const { reading, choices, marking, army, swaps = [] } = this.preview;
    const label = this.preview.replaces ? "Update the army" : "Import";
    // The swaps are on show beside the button.
    const take = closing(() =>
      change("/api/setup/army", this.list, { ...this.query(), agreed: Number(swaps.length > 0) }),
    );
    return [
      !reading?.problem && problem(this.preview.problem),
      this.changesView(this.preview),
      swaps.length > 0 && card("Printed markers that must give way", bullets(swaps)),
      reading
        ? readingView(reading, this.said.choices ?? choices, (chosen) => this.ask({ choices: chosen }))
        : bullets(army?.units.map(({ name, stands }) => `${name}: ${counted(stands, "stand")}`) ?? []),
      reading &&
        menu("Markers for stands that have none", marking, MARKINGS, (chosen) =>
          this.ask({ marking: chosen }),
        ),
      army && hint(`It has ${counted(army.markers, "marker")}, with ${army.unprinted || "none"} to print.`),
      row(button(label, take, "main", army !== undefined)),
    ];
  }

  private changesView({ replaces, changes = [], renamed = [] }: Preview): View {
    const armies = draft().armies.filter((army) => !army.put_away || army.file === replaces);
    if (replaces === undefined || armies.length === 0) return false;
    const editions = armies.map(({ file, name }): Choice => [file, `A new edition of ${name}`]);
    const { notRenamed } = this.said;
    const setRenamed = (id: string) => (isRenamed: boolean) =>
      this.ask({ notRenamed: [...notRenamed.filter((each) => each !== id), ...(isRenamed ? [] : [id])] });
    return [
      menu("This is", replaces || "new", [["new", "A new army"], ...editions], (file) =>
        this.ask({ replaces: file }),
      ),
      replaces !== "" &&
        card(
          "What will change",
          changes.length > 0 ? bullets(changes) : h("p", {}, "Its units stay as they are."),
          renamed.map(({ id, old_name, name }) =>
            toggle(
              `${name} is ${old_name}, renamed`,
              !notRenamed.includes(id),
              setRenamed(id),
              "If so, it keeps its markers.",
            ),
          ),
        ),
    ];
  }

  private query(): Record<string, string | undefined> {
    const { choices, marking, replaces, notRenamed } = this.said;
    return {
      name: this.name,
      side: this.side,
      choices: choices && JSON.stringify(choices),
      marking,
      replaces,
      not_renamed: JSON.stringify(notRenamed).slice(1, -1),
    };
  }
}

/** An empty `side` is the list's own. */
export async function showImport(list: Blob, name: string, side: string): Promise<void> {
  const work = new ArmyImport(list, name, side);
  await work.ask({});
  openSheet(name, () => work.view());
}

export function showPaste(side: string): void {
  let rows = "";
  const read = (): Promise<void> => {
    if (rows.trim() === "")
      throw new Error("Nothing has been pasted; copy the rows in your spreadsheet first.");
    return showImport(new Blob([rows]), side, side);
  };
  openSheet("Rows from a spreadsheet", () => [
    textArea("Copy them with their headings, and paste them here", rows, (typed) => (rows = typed)),
    row(button("Read them", read, "main")),
  ]);
}
