// The range bands of a book, nearest first.

import { keysOf, valueAt, type Path, type Tree } from "./tree";
import { lengthUnder } from "./typed";

/** The places of a weapon's ranges: one, or one for each kind of fire. */
export function rangePaths(rules: Tree, weapon: string): Path[] {
  const bands = ["weapons", weapon, "bands"];
  const fires = keysOf(valueAt(rules, ["weapons", weapon, "fire"])).map((fire) => [
    "weapons",
    weapon,
    "fire",
    fire,
  ]);
  return fires.length > 0 && keysOf(valueAt(rules, bands)).length === 0 ? fires : [bands, ...fires];
}

export function allRangePaths(rules: Tree): Path[] {
  return keysOf(rules.weapons).flatMap((weapon) => rangePaths(rules, weapon));
}

/** No band comes before one that some weapon has nearer. */
export function bandsInOrder(rules: Tree): string[] {
  const paths = allRangePaths(rules);
  const range = (path: Path, band: string): number =>
    lengthUnder(rules, valueAt(rules, [...path, band])) ?? NaN;
  const left = new Set(paths.flatMap((path) => keysOf(valueAt(rules, path))));
  const order: string[] = [];
  while (left.size > 0) {
    const bands = [...left];
    const isNearest = (band: string): boolean =>
      !paths.some((path) =>
        keysOf(valueAt(rules, path)).some(
          (other) => left.has(other) && range(path, other) < range(path, band),
        ),
      );
    const next = bands.find(isNearest) ?? bands[0] ?? "";
    order.push(next);
    left.delete(next);
  }
  return order;
}
