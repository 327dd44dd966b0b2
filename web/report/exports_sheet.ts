// Every form in which a report can be saved.

import { download, getOnce, newId, pause, url, type Query } from "../shared/api";
import { h, type View } from "../shared/dom";
import { openSheet, redraw, sheetCloser, tell } from "../shared/screen";
import { entry, folded, hint, textField, toggle } from "../shared/widgets";
import type { Report, Summary } from "./report";

interface Form {
  title: string;
  detail: string;
  query: Query;
  /** What follows the game's name in the file's. */
  ending: string;
}

const TELLINGS: Form[] = [
  {
    title: "The battle report",
    detail: "One page to publish or print, with its maps and photographs",
    query: { as: "html" },
    ending: ".html",
  },
  {
    title: "For a forum",
    detail: "BBCode and its pictures, in a zip",
    query: { as: "bbcode" },
    ending: " forum.zip",
  },
  {
    title: "For a blog",
    detail: "Markdown and its pictures, in a zip",
    query: { as: "md" },
    ending: " blog.zip",
  },
  {
    title: "Tall pictures",
    detail: "For sites that take only pictures, in a zip",
    query: { as: "jpg" },
    ending: " pictures.zip",
  },
];
const OTHERS: Form[] = [
  { title: "The maps", detail: "A PNG of each turn, in a zip", query: { as: "png" }, ending: " maps.zip" },
  {
    title: "Maps to print",
    detail: "An SVG of each turn, in a zip",
    query: { as: "svg" },
    ending: " maps to print.zip",
  },
  { title: "A time-lapse", detail: "A film of the map, as MP4", query: { as: "mp4" }, ending: ".mp4" },
  { title: "A moving picture", detail: "The same film, as a GIF", query: { as: "gif" }, ending: ".gif" },
  {
    title: "A film of the table",
    detail: "Its photographs turn by turn, as MP4",
    query: { as: "mp4", photographs: 1 },
    ending: " table.mp4",
  },
  { title: "Every event", detail: "For a spreadsheet, as CSV", query: { as: "csv" }, ending: ".csv" },
  { title: "The events as JSON", detail: "For a program", query: { as: "json" }, ending: ".json" },
];

/** The share that is made of each file on its way, by its address. It outlasts the sheet. */
const making = new Map<string, number>();

async function followProgress(report: Report, job: string, address: string): Promise<void> {
  while (making.has(address)) {
    await pause(1);
    const heard = await getOnce<{ share: number }>(`${report.path}/progress`, { job }, 8).catch(
      () => undefined,
    );
    const share = making.get(address);
    if (heard && share !== undefined) making.set(address, Math.max(share, heard.share));
    redraw();
  }
}

async function save(report: Report, name: string, query: Query): Promise<void> {
  const [job, address, close] = [newId(), url(report.path, query), sheetCloser()];
  if (making.has(address)) return;
  making.set(address, 0);
  void followProgress(report, job, address);
  await download(name, report.path, { ...query, job }).finally(() => making.delete(address));
  close();
  tell([`Saved as ${name}`]);
}

function formLine(
  report: Report,
  name: string,
  { title, detail, query, ending }: Form,
  options: Query,
): View {
  const whole = { ...report.query, ...query, ...options };
  const share = making.get(url(report.path, whole));
  const bar =
    share !== undefined &&
    h("progress", { "aria-label": `Making: ${title}`, value: share || undefined, key: String(share > 0) });
  return [
    entry(
      title,
      share === undefined ? detail : "Making it; you can go on meanwhile…",
      () => save(report, name + ending, whole),
      "↓",
    ),
    bar,
  ];
}

/** `first` goes above the forms. */
export function showExports(report: Report, gameName: string, first: () => View = () => null): void {
  let summary: Summary | undefined = report.contents;
  let withSecrets: boolean | undefined;
  let isShort = false;
  let picturesAt = "";
  // Until it is known that there are hidden units to choose, what is saved has none.
  void report
    .summary()
    .then(
      (fresh) => (summary = fresh),
      () => undefined,
    )
    .then(redraw);
  openSheet("The report", () => {
    const hasSecrets = withSecrets ?? summary?.shows_secrets === true;
    const name = (summary?.name ?? gameName) + (hasSecrets ? " (umpire)" : "");
    const secrets = Number(hasSecrets);
    const telling = { secrets, short: Number(isShort), pictures_at: picturesAt.trim() };
    return [
      first(),
      summary?.has_secrets &&
        toggle(
          "With the hidden units",
          hasSecrets,
          (on) => (withSecrets = on),
          "Leave them out if the game is to go on.",
        ),
      toggle("The short version", isShort, (on) => (isShort = on), "It fits one forum post."),
      h(
        "div",
        {},
        TELLINGS.map((form) => formLine(report, name + (isShort ? " (short)" : ""), form, telling)),
      ),
      hint("A post's pictures show only once you have uploaded them, and said where:"),
      folded(
        "Where a post's pictures will be",
        hint("A forum or a blog needs the address of the folder that you upload them to."),
        textField("Their address", picturesAt, (typed) => (picturesAt = typed), { placeholder: "https://…" }),
      ),
      h("h3", {}, "Maps, films and lists"),
      h(
        "div",
        {},
        OTHERS.map((form) => formLine(report, name, form, { secrets })),
      ),
    ];
  });
}

/** Goes to the page on which a report is read and corrected. */
export function openReport(query: Query): void {
  location.assign(url("/report", query) + location.hash);
}
