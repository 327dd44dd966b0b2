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

interface NamedUnit {
  id: string;
  name: string;
}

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
  names_gone?: NamedUnit[];
  /** Each has the id of the old unit that it is taken for; or none. */
  new_names?: NamedUnit[];
  /** In the whole game. */
  to_print?: number;
  swaps?: string[];
}

/** What the player has said. What he has not is left to Vedette. */
interface Said {
  choices?: RosterChoices;
  marking?: string;
  replaces?: string;
  renamed: NamedUnit[];
}

class ArmyImport {
  private said: Said = { renamed: [] };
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
    const { reading, choices, marking, army, swaps = [], to_print = 0 } = this.preview;
    const cost = swaps.length > 0 ? `, and change ${counted(swaps.length, "printed marker")}` : "";
    const label = (this.preview.replaces ? "Update the army" : "Import") + cost;
    // The swaps are on show beside the button.
    const take = closing(() =>
      change("/api/setup/army", this.list, { ...this.query(), agreed: Number(swaps.length > 0) }),
    );
    return [
      !reading?.problem && problem(this.preview.problem),
      this.changesView(this.preview),
      swaps.length > 0 && card("Printed markers that must give way", bullets(swaps)),
      reading &&
        menu("Markers for stands that have none", marking, MARKINGS, (chosen) =>
          this.ask({ marking: chosen }),
        ),
      reading
        ? readingView(reading, this.said.choices ?? choices, (chosen) => this.ask({ choices: chosen }))
        : bullets(army?.units.map(({ name, stands }) => `${name}: ${counted(stands, "stand")}`) ?? []),
      army &&
        hint(
          `It has ${counted(army.markers, "marker")}. This game will have ${to_print || "none"} to print.`,
        ),
      row(button(label, take, "main", army !== undefined)),
    ];
  }

  private changesView({ replaces, changes = [], names_gone = [], new_names = [] }: Preview): View {
    const armies = draft().armies.filter((army) => !army.put_away || army.file === replaces);
    if (replaces === undefined || armies.length === 0) return false;
    const editions = armies.map(({ file, name }): Choice => [file, `A new edition of ${name}`]);
    const selves = names_gone.map(({ id, name }): Choice => [id, `${name}, renamed, with its markers`]);
    const selfMenu = ({ id, name }: NamedUnit): View =>
      menu(`${name} is`, id, [["", "A new unit"], ...selves], (chosen) => {
        const others = this.said.renamed.filter(
          (each) => each.name !== name && (chosen === "" || each.id !== chosen),
        );
        return this.ask({ renamed: [...others, { id: chosen, name }] });
      });
    return [
      menu("This is", replaces || "new", [["new", "A new army"], ...editions], (file) =>
        this.ask({ replaces: file }),
      ),
      replaces !== "" &&
        card(
          "What will change",
          changes.length > 0 ? bullets(changes) : h("p", {}, "Its units stay as they are."),
          new_names.map(selfMenu),
        ),
    ];
  }

  private query(): Record<string, string | undefined> {
    const { choices, marking, replaces, renamed } = this.said;
    return {
      name: this.name,
      side: this.side,
      choices: choices && JSON.stringify(choices),
      marking,
      replaces,
      renamed: JSON.stringify(renamed),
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
