// "Report a problem": one file that the player may send, and that is shown to him first.

import { fetchBlob, post, saveAs, url } from "./api";
import { h, type View } from "./dom";
import { openSheet, redraw, sentenceOf, tell } from "./screen";
import { button, closing, folded, hint, problem, row, textArea, toggle } from "./widgets";
import { counted } from "./words";

interface Part {
  name: string;
  what: string;
  bytes: number;
}

interface Picture {
  name: string;
  camera: string;
  age_s: number;
  is_cropped: boolean;
  may_show_code: boolean;
  bytes: number;
}

interface Draft {
  draft: string;
  pictures: Picture[];
  parts: Part[];
  /** Why a part could not be had. */
  left_out: string[];
}

const LOGS = [
  ["vedette.log", "Read the log"],
  ["vedette-previous.log", "Read the log of the time before"],
] as const;

function sizeText(parts: { bytes: number }[]): string {
  const bytes = parts.reduce((sum, part) => sum + part.bytes, 0);
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function ageText(ageS: number): string {
  return ageS < 90 ? counted(Math.round(ageS), "second") : counted(Math.round(ageS / 60), "minute");
}

function partList(parts: Part[]): View {
  const kinds = [...new Set(parts.map(({ what }) => what))];
  const line = (kind: string): View =>
    h("li", {}, kind, " ", h("span.hint", {}, sizeText(parts.filter(({ what }) => what === kind))));
  return h("ul.bullets", {}, kinds.map(line));
}

function doubtAbout(pictures: Picture[]): string {
  return [
    pictures.some(({ is_cropped }) => !is_cropped) &&
      "Vedette has not found the table, so it cannot blank the room. Look for faces, and for anything else that you would not send.",
    pictures.some(({ may_show_code }) => may_show_code) &&
      "A projector may have had the players’ QR code on the table. If you send it, void the codes under Phones.",
    "Without its pictures, a camera’s problem is hard to mend.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** What has been fetched of a draft: each picture's address, and each log's text. */
class Fetched {
  readonly parts = new Map<string, string>();
  failure = "";

  async fetchAll({ draft, pictures, parts }: Draft): Promise<void> {
    const bytesOf = (name: string): Promise<Blob> => fetchBlob(url("/api/problem/part", { draft, name }));
    try {
      for (const { name } of pictures) {
        this.parts.set(name, URL.createObjectURL(await bytesOf(name)));
        redraw();
      }
      for (const [log] of LOGS)
        if (parts.some(({ name }) => name === log)) this.parts.set(log, await (await bytesOf(log)).text());
    } catch (error) {
      this.failure = sentenceOf(error);
    }
    redraw();
  }

  release(): void {
    for (const [name, address] of this.parts) if (name.endsWith(".png")) URL.revokeObjectURL(address);
  }

  figure({ name, camera, age_s }: Picture): View {
    const src = this.parts.get(name);
    const caption = `Camera ${camera}, ${ageText(age_s)} ago`;
    return h(
      "figure",
      { key: name },
      src !== undefined && h("a", { href: src, target: "_blank" }, h("img", { src, alt: caption })),
      h("figcaption.hint", {}, src === undefined ? "Fetching…" : caption),
    );
  }
}

let fetched = new Fetched();

export async function reportProblem(): Promise<void> {
  const draft = await post<Draft>("/api/problem", {});
  const doubtful = draft.pictures.filter(({ is_cropped, may_show_code }) => !is_cropped || may_show_code);
  const cropped = draft.pictures.filter((picture) => !doubtful.includes(picture));
  const choices = { words: "", cropped: true, doubtful: false };
  fetched.release();
  fetched = new Fetched();
  void fetched.fetchAll(draft);

  const group = (kind: "cropped" | "doubtful", pictures: Picture[], label: string, detail: string): View =>
    pictures.length > 0 && [
      toggle(`${label} (${sizeText(pictures)})`, choices[kind], (on) => (choices[kind] = on), detail),
      h(
        "div.evidence",
        {},
        pictures.map((picture) => fetched.figure(picture)),
      ),
    ];
  const save = async (): Promise<void> => {
    if (choices.doubtful && !doubtful.every(({ name }) => fetched.parts.has(name)))
      throw new Error("Not every picture has been shown yet; wait for them, or leave them out.");
    const name = `vedette-problem-${new Date().toISOString().slice(0, 16).replace(/\D/g, "-")}.zip`;
    const address = url("/api/problem/file", { draft: draft.draft });
    saveAs(name, await fetchBlob(address, JSON.stringify(choices), 600));
    tell([`${name} is among your downloads. Nothing has been sent: attach it to your message yourself.`]);
  };
  openSheet("Report a problem", () => [
    h(
      "p",
      {},
      "This saves one file, which you can send to whoever helps you. Vedette sends nothing anywhere.",
    ),
    textArea("What went wrong?", choices.words, (typed) => (choices.words = typed)),
    h("p.notice", {}, "The file holds both sides’ secrets, hidden units too. Do not give it to a player."),
    problem(fetched.failure),
    group("cropped", cropped, "Include these pictures", "All but the table and its edge has been blanked."),
    group("doubtful", doubtful, "Include these pictures as they are", doubtAbout(doubtful)),
    draft.pictures.length === 0 &&
      hint("There are no pictures, since no camera has shown this game’s table."),
    h("h3", {}, "The rest of the file"),
    partList(draft.parts),
    draft.left_out.map(problem),
    hint("The keys of links, the passwords of cameras and your user name are left out."),
    LOGS.map(
      ([name, label]) =>
        fetched.parts.has(name) && folded(label, h("pre.run-log", {}, fetched.parts.get(name))),
    ),
    row(button("Save the file", closing(save), "main")),
  ]);
}
