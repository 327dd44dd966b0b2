// Rule files as trees: laying one over another, and finding the one that makes the difference.

export type Value = string | number | boolean | Value[] | Tree;
export interface Tree {
  [key: string]: Value | null | undefined;
}
export type Path = string[];

const REMARKS = ["comment", "note", "$schema"];

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function keysOf(value: unknown): string[] {
  return isTree(value) ? Object.keys(value).filter((key) => !REMARKS.includes(key)) : [];
}

export function valueAt(tree: Tree, path: Path): Value | undefined {
  return path.reduce<Value | undefined>(
    (value, key) =>
      isTree(value) && Object.prototype.hasOwnProperty.call(value, key)
        ? (value[key] ?? undefined)
        : undefined,
    tree,
  );
}

/** Undefined removes what is there. */
export function setAt(tree: Tree, [key = "", ...rest]: Path, value: Value | null | undefined): void {
  if (rest.length === 0) {
    if (value === undefined) Reflect.deleteProperty(tree, key);
    else tree[key] = value;
    return;
  }
  const inner = valueAt(tree, [key]);
  if (isTree(inner)) setAt(inner, rest, value);
  else if (value !== undefined) setAt((tree[key] = {}), rest, value);
}

/** As Vedette does it: objects merge, null removes, and keys are in any letter case. */
export function laidOver(beneath: Tree, over: Tree): Tree {
  const merged = JSON.parse(JSON.stringify(beneath)) as Tree;
  for (const [typed, value] of Object.entries(over)) {
    const key = typed.trim().toLowerCase();
    const old = valueAt(merged, [key]);
    setAt(merged, [key], isTree(value) ? laidOver(isTree(old) ? old : {}, value) : (value ?? undefined));
  }
  return merged;
}

/** What must be laid over `beneath` to give `wanted`. */
export function difference(beneath: Tree, wanted: Tree): Tree {
  const over: Tree = {};
  for (const key of new Set([...Object.keys(wanted), ...Object.keys(beneath)])) {
    const [old, now] = [valueAt(beneath, [key]), valueAt(wanted, [key])];
    const change = isTree(old) && isTree(now) ? difference(old, now) : (now ?? null);
    const isSame =
      isTree(old) && isTree(change)
        ? Object.keys(change).length === 0
        : JSON.stringify(old) === JSON.stringify(now);
    if (!isSame) over[key] = change;
  }
  return over;
}

/** Where each line of `JSON.stringify(tree, null, 1)` is in the tree. */
export function pathsByLine(value: Value | null | undefined, path: Path = []): Path[] {
  if (typeof value !== "object" || value === null) return [path];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => pathsByLine(item).map(() => path))
    : Object.entries(value).flatMap(([key, member]) => pathsByLine(member, [...path, key]));
  return inner.length > 0 ? [path, ...inner, path] : [path];
}

/** Every text in a tree, but for those that are only for people to read. */
export function textsOf(tree: Tree, path: Path = []): [Path, string][] {
  return keysOf(tree).flatMap((key): [Path, string][] => {
    const value = tree[key];
    if (isTree(value)) return textsOf(value, [...path, key]);
    return typeof value === "string" && !["why", "name", "means", "credit"].includes(key)
      ? [[[...path, key], value]]
      : [];
  });
}

/** Changes each of those. */
export function rewrite(tree: Tree, change: (text: string, key: string) => string): void {
  for (const [path, text] of textsOf(tree)) setAt(tree, path, change(text, path[path.length - 1] ?? ""));
}

/** What a player has typed, as an id that a condition can name. */
export function idFrom(typed: string, joint = "-"): string {
  return (typed.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(joint).slice(0, 40);
}

/** An id that is not yet a key of `table`. */
export function freeId(table: unknown, wanted: string, joint = "-"): string {
  const taken = [...keysOf(table), ...REMARKS, "", "constructor"];
  let id = wanted;
  for (let number = 2; taken.includes(id); number++) id = `${wanted || "line"}${joint}${number}`;
  return id;
}
