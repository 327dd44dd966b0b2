import { game, length } from "./game";

/** A length that the camera measured, and not one that the rules give. */
export function measured(lengthMm: number, doubtful = false): string {
  return (doubtful || game().approximate ? "about " : "") + length(lengthMm);
}
