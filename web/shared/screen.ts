// The page, the sheet that can lie over it, and the passing message.

import { h, patch, type Handler, type View } from "./dom";

interface Sheet {
  title: string;
  body: () => View;
  problem?: string;
}

const dialog = document.getElementById("sheet") as HTMLDialogElement;
const waiting = new WeakSet<EventTarget>();
let page: () => View = () => null;
let staleness: () => string = () => "";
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
  patch(document.getElementById("page") as Element, page(), dispatch);
  patch(dialog, sheet && sheetView(sheet), dispatch);
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
  const lines = toast?.lines.map((line) => h("p", {}, line));
  patch(
    document.getElementById("toast") as Element,
    toast && h("div", { class: toast.bad && "bad" }, lines),
    dispatch,
  );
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

export function openSheet(title: string, body: () => View): void {
  sheet = { title, body };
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
  if (sheet && type === "change") sheet.problem = undefined;
}

function dispatch(handler: Handler, event: Event): void {
  dropComplaint(event);
  const target = event.currentTarget;
  if (event.type !== "click" || target === null) {
    void attempt(() => handler(event));
  } else if (!waiting.has(target)) {
    // A second tap, while the first is on its way, would do the thing twice.
    waiting.add(target);
    if (sheet) sheet.problem = undefined;
    void attempt(() => handler(event)).then(() => waiting.delete(target));
  }
}

dialog.addEventListener("cancel", closeSheet);
dialog.addEventListener("pointerdown", (event) => {
  if (event.target === dialog) closeSheet();
});
addEventListener("resize", redraw);
for (const change of ["fullscreenchange", "visibilitychange"]) document.addEventListener(change, redraw);
