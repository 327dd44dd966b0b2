// Checking the camera's ranges against a tape, by the cards of the test sheet.

import { download, get, post } from "../shared/api";
import { h, type View } from "../shared/dom";
import { lengthMmOf } from "../shared/lengths";
import { openSheet, redraw, sentenceOf } from "../shared/screen";
import { bullets, button, card, hint, row, textField } from "../shared/widgets";
import { draft, guide } from "./draft";
import { photographButton } from "./photograph";
import { paper, paperTabs } from "./print";
import { measureMenu } from "./table";

interface Comparison {
  grade: "unfinished" | "good" | "rough" | "out";
  verdict: string;
  advice: string[];
  pairs: { is_as_stated: boolean; words: string[] }[];
}

const ROUTE = "/api/setup/test-sheet";
const PAIRS = ["A to B", "A to C", "A to D", "B to C", "B to D", "C to D"];
const VERDICT_STYLES = { unfinished: "p.notice", good: "p.good", rough: "p.notice", out: "p.problem" };

/** It outlasts the sheet, so that a fault can be mended elsewhere and the same figures tried again. */
let typed = { file: "", texts: new Map<string, string>() };
let shown: { comparison: Comparison; of: string } | undefined;
let cards = { of: "", markers: [] as number[] };

/** The cards' markers, which are no strays; none until they are known. */
export function testMarkers(): number[] {
  const { file, version } = draft();
  if (cards.of === file + version) return cards.markers;
  const asked = (cards = { of: file + version, markers: cards.markers });
  get<{ markers: number[] }>(ROUTE, { file }).then(
    ({ markers }) => {
      asked.markers = markers;
      redraw();
    },
    () => (asked.markers = []),
  );
  return cards.markers;
}

/** All that a comparison answers, but for the picture. */
function question(): string {
  return JSON.stringify([guide.measure, [...typed.texts]]);
}

function tapedPair(pair: string, text: string): object {
  const [from, to] = pair.split(" to ");
  try {
    return { from, to, taped_mm: lengthMmOf(text, { unit: guide.measure, leastMm: 10, mostMm: 100_000 }) };
  } catch (error) {
    throw new Error(`${pair}: ${sentenceOf(error)}`);
  }
}

async function compare(): Promise<void> {
  shown = undefined;
  const of = question();
  const taped = PAIRS.flatMap((pair) => {
    const text = typed.texts.get(pair)?.trim();
    return text ? [tapedPair(pair, text)] : [];
  });
  const comparison = await post<Comparison>(ROUTE, { measure: guide.measure, taped }, { file: draft().file });
  shown = { comparison, of };
  setTimeout(() => document.querySelector(".comparison")?.scrollIntoView({ block: "center" }), 100);
}

function comparisonView({ grade, verdict, advice, pairs }: Comparison): View {
  const cells = (tag: string, texts: string[]): View => texts.map((text) => h(tag, {}, text));
  return h(
    "div.comparison.stack",
    { role: "status" },
    h(VERDICT_STYLES[grade], {}, verdict),
    bullets(advice),
    pairs.length > 0 &&
      h(
        "table.compared",
        {},
        h("tr", {}, cells("th", ["", "Tape", "Vedette", "Difference"])),
        pairs.map(({ is_as_stated, words }) =>
          h("tr", { class: !is_as_stated && "out" }, cells("td", words)),
        ),
      ),
  );
}

function sheetView(byPhotograph: boolean): View {
  const field = (pair: string): View =>
    textField(pair, typed.texts.get(pair) ?? "", (text) => typed.texts.set(pair, text));
  const getSheet = (): Promise<void> =>
    download("test-sheet.pdf", `${ROUTE}.pdf`, { file: draft().file, paper });
  return [
    h("p", {}, "Print the sheet, and lay out its four cards as it says."),
    row(paperTabs(), button("Download the sheet", getSheet)),
    h(
      "p",
      {},
      "Tape from cross to cross, and type what you read, such as 60\u00a03\u2060/\u20608 inches or 153.4\u00a0cm.",
    ),
    measureMenu(),
    h("div.taped", {}, PAIRS.map(field)),
    byPhotograph
      ? [
          hint("Take the tape away, and photograph the whole table with the cards on it."),
          photographButton(""),
        ]
      : hint("Take the tape away, and stand clear of the cards."),
    shown?.of === question() && comparisonView(shown.comparison),
    row(button("Compare", compare, "main")),
  ];
}

export function testSheetCard(byPhotograph: boolean): View {
  const open = (): void => {
    if (typed.file !== draft().file) typed = { file: draft().file, texts: new Map() };
    shown = undefined;
    openSheet("Check it with a tape", () => sheetView(byPhotograph));
  };
  return card(
    "Test it yourself",
    hint(
      "Optional. Four printed cards and a tape show, in two minutes, how far to trust ranges on this table.",
    ),
    row(button("Check it with a tape", open)),
  );
}
