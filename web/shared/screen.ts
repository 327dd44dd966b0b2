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
  /** Something has been entered in it, so only its own buttons close it. */
  isTouched?: boolean;
  /** The sheet that this one lies over, and is told when this one has closed. */
  under?: { sheet: Sheet | undefined; closed: () => void };
}

/** The state of the entry that is put in the browser's history for Back to take. */
const HELD = "held";

const address = location.href;
const dialog = document.getElementById("sheet") as HTMLDialogElement;
let page: () => View = () => null;
let staleness: () => string = () => "";
let version: () => string = () => "";
let pageBack: () => (() => unknown) | undefined = () => undefined;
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
  if ((sheet ?? pageBack()) && history.state !== HELD) history.pushState(HELD, "");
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
  const under = sheet?.under;
  sheet = under?.sheet;
  under?.closed();
  redraw();
}

/** Asks over any sheet that is open, which then comes back as it was. The answer is no unless `agree` is called. */
export function askOver(title: string, body: (agree: () => void) => View): Promise<boolean> {
  return new Promise((resolve) => {
    const agree = (): void => {
      resolve(true);
      closeSheet();
    };
    sheet = {
      title,
      body: () => body(agree),
      version: version(),
      under: { sheet, closed: () => resolve(false) },
    };
    redraw();
  });
}

/** `action` gives what the browser's Back is to do on the page, if it is not to leave. */
export function onBack(action: typeof pageBack): void {
  pageBack = action;
}

/** A tap beside a sheet, Escape or Back. */
function dismissSheet(): void {
  if (sheet?.isTouched)
    sheet.problem = "What you entered here is not saved; finish it, or throw it away with ✕.";
  else closeSheet();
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

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  dismissSheet();
});
// A browser closes it at a second Escape, whatever the page says.
dialog.addEventListener("close", redraw);
dialog.addEventListener("pointerdown", (event) => {
  if (event.target === dialog) dismissSheet();
});
for (const type of ["input", "click"]) {
  dialog.addEventListener(type, ({ target }) => {
    const entries = type === "input" ? ":not([type=file])" : ".stepper button";
    if (sheet && target instanceof Element && target.matches(entries)) sheet.isTouched = true;
  });
}
addEventListener("popstate", () => {
  // Scanning another code is no step back.
  if (location.href !== address) return;
  const action = sheet ? dismissSheet : pageBack();
  if (action) void attempt(action);
  else if (history.state !== HELD) history.back();
});
addEventListener("beforeunload", (event) => {
  if (sheet?.isTouched) event.preventDefault();
});
addEventListener("resize", redraw);
for (const change of ["fullscreenchange", "visibilitychange"]) document.addEventListener(change, redraw);
