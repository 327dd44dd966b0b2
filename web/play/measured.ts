import { game, length } from "./game";

/** A length that the camera measured, and not one that the rules give. It is `doubtful` if a unit may be elsewhere. */
export function measured(lengthMm: number, doubtful = false): string {
  return (game().approximate ? "about " : "") + length(lengthMm) + (doubtful ? "?" : "");
}
