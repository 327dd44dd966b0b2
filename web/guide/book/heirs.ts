// A type that is like another has that one's further weapons. The tables list each type's in full, so that what
// they show is all that it has.

import { difference, isTree, keysOf, laidOver, setAt, valueAt, type Path, type Tree } from "./tree";

/** Where each such type's further weapons are, and those of the type that it is like. */
function inheritedArms(rules: Tree): [Path, Tree][] {
  return keysOf(rules.types).flatMap((id): [Path, Tree][] => {
    const like = valueAt(rules, ["types", id, "like"]);
    const arms = typeof like === "string" && valueAt(rules, ["types", like.toLowerCase(), "arms"]);
    return isTree(arms) ? [[["types", id, "arms"], arms]] : [];
  });
}

/** `files` are those that `rules` were made of, and still say what was taken away. */
export function listInheritedArms(rules: Tree, files: Tree[]): void {
  for (const [path, arms] of inheritedArms(rules))
    setAt(
      rules,
      path,
      [...files, rules]
        .map((file) => valueAt(file, path))
        .filter(isTree)
        .reduce(laidOver, arms),
    );
}

/** Makes `file` take away what the tables do not list. */
export function disownUnlistedArms(rules: Tree, file: Tree): void {
  const copyNulls = (changes: Tree, path: Path): void => {
    for (const [key, change] of Object.entries(changes)) {
      if (isTree(change)) copyNulls(change, [...path, key]);
      else if (change === null) setAt(file, [...path, key], null);
    }
  };
  for (const [path, arms] of inheritedArms(rules))
    copyNulls(difference(arms, (valueAt(rules, path) ?? {}) as Tree), path);
}
