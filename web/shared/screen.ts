// The page, the sheet that can lie over it, and the passing message.

import { options } from "preact";
import { drawIn, h, type Handler, type View } from "./dom";
import { handle } from "./taps";

interface Sheet {
  title: string;
  body: () => View;
  problem?: string;
  /** The `version` of the page's state when it was opened. */
  version: string;
}

const dialog = document.getElementById("sheet") as HTMLDialogElement;
let page: () => View = () => null;
let staleness: () => string = () => "";
let version: () => string = () => "";
let sheet: Sheet | undefined;
let toast: { lines: string[]; bad: boolean; since: number } | undefined;
let toastTimer = 0;
let due = false;

function sheetView({ title, body, problem }: Sheet): View {
  const alarm = problem ?? (staleness() && `Out of date. ${staleness()}`);
  return h(
    "div.sheet",
    { key: title },
    h(
      "header",
      {},
      h("h2", {}, title),
      h("button.plain", { "aria-label": "Close", onclick: closeSheet }, "✕"),
    ),
    alarm !== "" && h("p.problem.pinned", { role: "alert" }, alarm),
    h("div.stack", {}, body()),
  );
}

function draw(): void {
  due = false;
  drawIn("page", page());
  drawIn("sheet", sheet && sheetView(sheet));
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
  const lines = toast?.lines.map((line) => h("p", {}, line));
  drawIn("toast", toast && h("div", { class: toast.bad && "bad" }, lines));
}

export function redraw(): void {
  if (!due) queueMicrotask(draw);
  due = true;
}

/** A sheet covers the page's own warnings, so it repeats `whyStale` whenever that is not empty. */
export function showPage(view: () => View, whyStale = staleness): void {
  page = view;
  staleness = whyStale;
  redraw();
}

export function trackVersion(now: () => string): void {
  version = now;
}

/** The state that a tap answers. News may come while a sheet is open, unseen behind it. */
export function versionAnswered(): string {
  return sheet?.version ?? version();
}

export function openSheet(title: string, body: () => View): void {
  sheet = { title, body, version: version() };
  toast = undefined;
  redraw();
}

export function closeSheet(): void {
  sheet = undefined;
  redraw();
}

/** Shows sentences for about as long as they take to read. */
export function tell(lines: string[], bad = false): void {
  toast = lines.length > 0 ? { lines, bad, since: Date.now() } : undefined;
  clearTimeout(toastTimer);
  if (toast) toastTimer = setTimeout(() => tell([]), 2500 + 45 * lines.join().length);
  redraw();
}

export function sentenceOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Does some work, shows what went wrong with it if anything did, and redraws. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    const result = work();
    redraw();
    await result;
  } catch (error) {
    if (sheet) sheet.problem = sentenceOf(error);
    else tell([sentenceOf(error)], true);
  }
  redraw();
}

/** A complaint goes at the next try. The tap that leaves a field may be what raised it, and is no new try. */
function dropComplaint({ type }: Event): void {
  if (toast?.bad && (type === "change" || (type === "click" && Date.now() - toast.since > 800))) tell([]);
  if (sheet && (type === "change" || type === "click")) sheet.problem = undefined;
}

// Every handler in a view is followed by a redraw, and what it throws is shown.
options.vnode = ({ type, props }) => {
  if (typeof type !== "string") return;
  for (const [name, handler] of Object.entries<unknown>(props)) {
    if (!name.startsWith("on") || typeof handler !== "function") continue;
    const listener = (event: Event): void => {
      dropComplaint(event);
      void attempt(() => handle(handler as Handler, event));
    };
    Object.assign(props, { [name]: listener });
  }
};

dialog.addEventListener("cancel", closeSheet);
dialog.addEventListener("pointerdown", (event) => {
  if (event.target === dialog) closeSheet();
});
addEventListener("resize", redraw);
for (const change of ["fullscreenchange", "visibilitychange"]) document.addEventListener(change, redraw);
