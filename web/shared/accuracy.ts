// How well the camera measures, and what would improve it.

import { get } from "./api";
import { h, type View } from "./dom";
import { Picture } from "./picture";
import { openSheet } from "./screen";
import { bullets } from "./widgets";

export interface Advice {
  verdict: string;
  advice: string[];
}

const errorPicture = new Picture("The expected error across the table");

export function adviceView({ verdict, advice }: Advice): View {
  return [
    h("p", {}, verdict),
    bullets(advice),
    h("div.picture", {}, errorPicture.of("/api/error.png", { of: verdict })),
  ];
}

export async function showAccuracy(): Promise<void> {
  const advice = await get<Advice>("/api/advice");
  openSheet("How well it measures", () => adviceView(advice));
}
