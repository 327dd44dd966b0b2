export type Measure = "inch" | "cm";

export const MM_PER: Record<Measure, number> = { inch: 25.4, cm: 10 };

export function lengthText(lengthMm: number, measure: Measure): string {
  return (lengthMm / MM_PER[measure]).toFixed(1) + (measure === "inch" ? "″" : " cm");
}

/** Never rounds a chance up to a certainty, or down to none. */
export function percent(chance: number): string {
  if (chance > 1e-9 && chance < 0.005) return "<1%";
  if (chance < 1 - 1e-9 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An id of the rules, such as "light-gun", as words. */
export function spoken(id: string): string {
  return capital(id.replace(/[-_]/g, " "));
}
