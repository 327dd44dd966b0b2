// The rule book that is being entered. It is tried after every change, and outlasts a reload until it is saved.

import { get, pause, post } from "../../shared/api";
import { redraw, sentenceOf } from "../../shared/screen";
import type { Odds } from "../../play/odds";
import { fileText } from "../game_file";
import { bandsInOrder } from "./bands";
import { disownUnlistedArms, listInheritedArms } from "./heirs";
import { firstSlip } from "./slips";
import { difference, keysOf, laidOver, pathsByLine, setAt, valueAt } from "./tree";
import type { Path, Tree, Value } from "./tree";
import { lengthUnder } from "./typed";

export interface ExampleUnit {
  type?: string;
  weapon?: string;
  formation?: string;
  figures?: number;
  moved?: boolean;
}

export interface Book {
  /** Both are missing until it has been saved. */
  file?: string;
  version?: string;
  /** What it extends, and that as one tree. */
  parent?: string;
  beneath: Tree;
  /** All of the rules, as the tables show them. */
  rules: Tree;
  /** As they were when they were opened, or last saved. */
  saved: Tree;
  /** Nearest first. It is kept, so that a column stays where it is while its ranges are typed. */
  bands: string[];
  isChanged: boolean;
  /** From "type:old" to its new id, so that the game's units can follow. */
  renamed: Record<string, string>;
  example: {
    unit: ExampleUnit;
    target: ExampleUnit;
    stands: number;
    /** As it was typed. */
    range: string;
    bearing: number;
    cover: boolean;
    charging: boolean;
  };
}

export interface Mistake {
  path: Path;
  text: string;
}

type Example = Record<"fire" | "melee" | "move", Odds>;

const KEPT = "rule book";
/** The keys that say what a file is, and are no part of what lies beneath another. */
const HEADING = ["format", "extends", "name", "credit", "$schema"];

export const editor = {
  book: undefined as Book | undefined,
  example: undefined as Example | undefined,
  /** The first in the rules. Its path is that of the last change, if it is in what they extend. */
  mistake: undefined as Mistake | undefined,
  /** Why there is no worked example, though the rules are sound. */
  trouble: "",
  /** What Undo goes back to, the latest last. */
  past: [] as string[],
};

let lastChanged: Path = [];
/** The field that the last change was typed in, if it was. */
let typingIn = "";
let trying: Promise<void> | undefined;

export function book(): Book {
  if (!editor.book) throw new Error("No rules are being edited; choose some.");
  return editor.book;
}

export function at(...path: Path): Value | undefined {
  return valueAt(book().rules, path);
}

export function idsAt(...path: Path): string[] {
  return keysOf(at(...path));
}

export function textAt(...path: Path): string {
  const value = at(...path);
  return typeof value === "object" || value === undefined ? "" : String(value);
}

function ownFile(): Tree {
  const { parent, beneath, rules } = book();
  const file = {
    format: "vedette-rules/1",
    ...(parent !== undefined && { extends: parent }),
    ...difference(beneath, laidOver(rules, {})),
  };
  disownUnlistedArms(rules, file);
  return file;
}

/** What is no longer in the rules is left to the usual. */
function settleExample(): void {
  const types = idsAt("types").filter((id) => at("types", id, "class") !== "leader");
  const isArmed = (id: string): boolean =>
    at("types", id, "weapon") !== "none" || idsAt("types", id, "arms").length > 0;
  for (const unit of [book().example.unit, book().example.target]) {
    if (!types.includes(unit.type ?? "")) unit.type = types.find(isArmed) ?? types[0];
    if (!idsAt("weapons").includes(unit.weapon ?? "")) unit.weapon = undefined;
  }
}

async function tryOnce(): Promise<void> {
  const slip = firstSlip(book(), lastChanged);
  if (slip) {
    editor.mistake = slip;
    return;
  }
  const file = ownFile();
  const range = lengthUnder(book().rules, book().example.range);
  try {
    const reply = await post<Example | { mistake: string; line?: number | null; path?: Path }>(
      "/api/setup/rules/try",
      {
        text: JSON.stringify(file, null, 1),
        example: { ...book().example, range: Math.min(range ?? 0, 10_000) },
      },
    );
    editor.trouble = range === undefined ? 'The range is one length; type it as 12, 12" or 30 cm.' : "";
    editor.mistake = undefined;
    if (!("fire" in reply)) {
      const path = reply.path ?? (reply.line ? pathsByLine(file)[reply.line - 1] : undefined);
      editor.mistake = { path: path ?? lastChanged, text: `${reply.mistake}.` };
    } else if (range !== undefined) editor.example = reply;
  } catch (error) {
    editor.trouble = sentenceOf(error);
    editor.mistake = undefined;
  }
}

/** Keeps the book, and tries it until what was tried is what it now is. */
export function changed(): Promise<void> {
  const state = (): string => JSON.stringify(editor.book);
  localStorage.setItem(KEPT, state());
  const work = async (): Promise<void> => {
    for (let tried = ""; editor.book && tried !== state();) {
      await pause(0.15);
      settleExample();
      tried = state();
      await tryOnce();
      redraw();
    }
  };
  trying ??= work()
    .catch(() => undefined)
    .finally(() => (trying = undefined));
  return trying;
}

/** Makes a change to the rules. `path` is where a mistake that follows from it is shown. */
export function alter(path: Path, change: (rules: Tree) => void): void {
  const { rules, bands, renamed } = book();
  editor.past.push(JSON.stringify({ rules, bands, renamed }));
  typingIn = "";
  change(rules);
  book().isChanged = true;
  lastChanged = path;
  void changed();
}

/** All that is typed into one field at a stretch is undone together. */
export function whileTyping(path: Path, change: () => void): void {
  const steps = typingIn === path.join() ? editor.past.length : undefined;
  change();
  if (steps !== undefined) editor.past.length = steps;
  typingIn = path.join();
}

export function undo(): void {
  Object.assign(book(), JSON.parse(editor.past.pop() ?? "{}"));
  typingIn = "";
  void changed();
}

export function put(path: Path, value: Value | undefined): void {
  alter(path, (rules) => setAt(rules, path, value));
}

function begin(begun: Book): Promise<void> {
  Object.assign(editor, { book: begun, example: undefined, mistake: undefined, trouble: "", past: [] });
  typingIn = "";
  return changed();
}

/** A file of the player's own is changed, and a shipped set is extended. */
export async function openBook(id: string): Promise<void> {
  const { files, version } = await get<{ files: Tree[]; version: string | null }>("/api/setup/rules", { id });
  const own = version === null ? undefined : laidOver({}, files[files.length - 1] ?? {});
  const beneath = files.slice(0, own && -1).reduce(laidOver, {});
  const name = own?.name ?? "My rules";
  for (const key of HEADING) setAt(beneath, [key], undefined);
  const rules = laidOver(beneath, { ...(own && files[files.length - 1]), name });
  for (const key of ["format", "extends"]) setAt(rules, [key], undefined);
  listInheritedArms(rules, files);
  const hasBroadside = keysOf(rules.types).some((type) =>
    keysOf(valueAt(rules, ["types", type, "arms"])).some(
      (arm) => valueAt(rules, ["types", type, "arms", arm, "bearing"]) === 90,
    ),
  );
  await begin({
    ...(version !== null && { file: id, version }),
    parent: own ? (own.extends as string | undefined) : id,
    beneath,
    rules,
    saved: laidOver(rules, {}),
    bands: bandsInOrder(rules),
    isChanged: false,
    renamed: {},
    example: {
      unit: {},
      target: {},
      stands: 1,
      range: "6",
      bearing: hasBroadside ? 90 : 0,
      cover: false,
      charging: false,
    },
  });
}

/** The one that was left unsaved, if any. */
export function keptBook(): Book | undefined {
  const kept = JSON.parse(localStorage.getItem(KEPT) ?? "null") as Book | null;
  return kept?.isChanged ? kept : undefined;
}

export function resumeBook(): Promise<void> | undefined {
  const kept = keptBook();
  return kept && begin(kept);
}

export function closeBook(): void {
  editor.book = undefined;
  localStorage.removeItem(KEPT);
}

export function bookText(): string {
  return `${fileText(ownFile())}\n`;
}

/** Returns the file's name. The book must have been tried, and have no mistake. */
export async function saveBook(asCopy: boolean): Promise<string> {
  const { file, version } = asCopy ? { file: undefined, version: undefined } : book();
  const saved = await post<{ file: string; version: string }>("/api/setup/rules", bookText(), {
    file,
    version,
  });
  Object.assign(book(), saved, { isChanged: false, saved: laidOver(book().rules, {}) });
  // The game's units follow the saved names, and would not follow them back.
  editor.past = [];
  typingIn = "";
  localStorage.removeItem(KEPT);
  return saved.file;
}
