// A recording's report as a page knows it, and the sending of changes to it.
// docs/reference/http.md describes an item.

import { fetchBlob, get, insist, newId, post, url, type Query } from "../shared/api";
import { redraw } from "../shared/screen";

export interface Item {
  about: {
    event?: number;
    guess?: string;
    photograph?: number;
    note?: number;
    part?: string;
    turn?: number;
    last_turn?: number;
  };
  kind: string;
  /** As the report now has it. */
  text: string;
  /** The players' words, if they gave any. */
  own: string;
  earlier?: string[];
  /** Only a passage has these two. */
  label?: string;
  secret?: boolean;
  recorded?: string;
  turn?: number;
  command?: string;
  headline?: boolean;
  changed?: boolean;
  left_out?: boolean;
  /** It was undone, or another correction has taken it out. */
  dropped?: boolean;
  problem?: string;
  numbers?: { key: string; label: string; value: number }[];
  result?: { of: string; value: string };
}

export interface Summary {
  news: number;
  name: string;
  has_secrets: boolean;
  shows_secrets: boolean;
}

export interface Contents extends Summary {
  last_turn: number;
  items: Item[];
  html?: string;
}

export function turnName(turn: number): string {
  return turn === 0 ? "Deployment" : `Turn ${turn}`;
}

export class Report {
  contents: Contents | undefined;
  private readonly photographs = new Map<number, Promise<string>>();
  private readonly loaded = new Map<number, string>();
  private asked = 0;
  private taken = 0;

  /** With `showPage`, the contents come with the report's own HTML. */
  constructor(
    readonly path: string,
    public query: Query = {},
    private readonly showPage?: (contents: Contents) => void,
  ) {}

  /** A saved game's, or with no `file` the running game's. */
  static of(query: Query, showPage?: (contents: Contents) => void): Report {
    return new Report(query.file === undefined ? "/api/report" : "/api/setup/report", query, showPage);
  }

  get items(): Item[] {
    return this.contents?.items ?? [];
  }

  summary(): Promise<Summary> {
    return get<Summary>(`${this.path}/news`, this.query);
  }

  async refresh(): Promise<void> {
    const ticket = ++this.asked;
    const contents = await get<Contents>(
      `${this.path}/contents`,
      { ...this.query, page: this.showPage ? 1 : 0 },
      120,
    );
    if (ticket < this.taken) return;
    [this.taken, this.contents] = [ticket, contents];
    this.showPage?.(contents);
    redraw();
  }

  /** The same item, as it is now. */
  present(item: Item): Item | undefined {
    const about = JSON.stringify(item.about);
    return this.items.find((each) => each.kind === item.kind && JSON.stringify(each.about) === about);
  }

  /** It is in the recording, and in the contents, when this returns. A change with one id is made once. */
  async amend(change: object, id = newId()): Promise<void> {
    await insist(() => post(`${this.path}/amend`, change, { ...this.query, id }));
    await this.refresh();
  }

  async addPhotograph(file: File, turn: number, caption: string, id: string): Promise<void> {
    await insist(() => post(`${this.path}/photograph`, file, { ...this.query, turn, caption, id }));
    await this.refresh();
  }

  /** An address for an image. */
  photograph(number: number): Promise<string> {
    const known = this.photographs.get(number);
    if (known) return known;
    const address = url(`${this.path}/photograph`, { ...this.query, number });
    const fetched = insist(() => fetchBlob(address)).then((blob) => URL.createObjectURL(blob));
    this.photographs.set(number, fetched);
    fetched.then(
      (source) => {
        this.loaded.set(number, source);
        redraw();
      },
      () => this.photographs.delete(number),
    );
    return fetched;
  }

  /** For a view, which is drawn again when it has come. */
  photographIfLoaded(number: number): string | undefined {
    void this.photograph(number).catch(() => undefined);
    return this.loaded.get(number);
  }
}
