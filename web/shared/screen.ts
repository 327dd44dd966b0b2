// The page, the sheet that can lie over it, and the passing message.

import { options } from "preact";
import { postLastWord } from "./api";
import { followBack, holdEntries } from "./back";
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

/** A message of more letters than this is not taken away by the clock. */
const AT_A_GLANCE = 60;

const dialog = document.getElementById("sheet") as HTMLDialogElement;
let page: () => View = () => null;
let staleness: () => string = () => "";
let version: () => string = () => "";
let pageBack: () => (() => unknown) | undefined = () => undefined;
let pageSteps: () => number = () => 0;
let sheet: Sheet | undefined;
let toast: { lines: string[]; bad: boolean; since: number } | undefined;
let toastTimer = 0;
let due = false;
let isPressedBeside = false;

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

function toastView({ lines, bad, since }: NonNullable<typeof toast>): View {
  return h(
    "div",
    { key: since, class: bad && "bad", onclick: () => tell([]) },
    h("button.plain", { "aria-label": "Dismiss" }, "✕"),
    lines.map((line) => h("p", {}, line)),
  );
}

/** Back does not close one that has been typed in, so that one may take several. */
function stepsOf(top: Sheet | undefined): number {
  return top ? (top.isTouched ? 3 : 1) + stepsOf(top.under?.sheet) : 0;
}

function draw(): void {
  due = false;
  drawIn("page", page());
  drawIn("sheet", sheet && sheetView(sheet));
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
  holdEntries(pageSteps() + stepsOf(sheet));
  drawIn("toast", toast && toastView(toast));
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

/** For when a reply comes: it closes the sheet that is open now, and not one that has been opened meanwhile. */
export function sheetCloser(): () => void {
  const asking = sheet;
  return () => {
    if (sheet === asking) closeSheet();
  };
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

/** `action` gives what the browser's Back is to do on the page, if it is not to leave; `steps`, how many times. */
export function onBack(action: typeof pageBack, steps = (): number => (action() ? 1 : 0)): void {
  pageBack = action;
  pageSteps = steps;
}

/** A tap beside a sheet, Escape or Back. */
function dismissSheet(): void {
  if (sheet?.isTouched)
    sheet.problem = "What you entered here is not saved; finish it, or throw it away with ✕.";
  else closeSheet();
  redraw();
}

/** Its time does not run out while it cannot be seen. */
function dropToastSoon(): void {
  toastTimer = setTimeout(() => (sheet || document.hidden ? dropToastSoon() : tell([])), 6000);
}

/** Shows sentences until the player does something else. A few words of good news go by themselves. */
export function tell(lines: string[], bad = false): void {
  toast = lines.length > 0 ? { lines, bad, since: Date.now() } : undefined;
  clearTimeout(toastTimer);
  if (toast && !bad && lines.join().length <= AT_A_GLANCE) dropToastSoon();
  redraw();
}

export function sentenceOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function logError(error: unknown): void {
  postLastWord("/api/log", { error: sentenceOf(error) });
}

/** Does some work, shows what went wrong with it if anything did, and redraws. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    const result = work();
    redraw();
    await result;
  } catch (error) {
    logError(error);
    if (sheet) sheet.problem = sentenceOf(error);
    else tell([sentenceOf(error)], true);
  }
  redraw();
}

/** A message goes at the next tap, and a complaint at the next try. The tap that leaves a field may be what raised it. */
function dropMessages({ type }: Event): void {
  const isNextTap = type === "click" && Date.now() - (toast?.since ?? 0) > 800;
  if (toast?.bad ? isNextTap || type === "change" : isNextTap && !sheet) tell([]);
  if (sheet && (type === "change" || type === "click")) sheet.problem = undefined;
}

// Every handler in a view is followed by a redraw, and what it throws is shown.
options.vnode = ({ type, props }) => {
  if (typeof type !== "string") return;
  for (const [name, handler] of Object.entries<unknown>(props)) {
    if (!name.startsWith("on") || typeof handler !== "function") continue;
    const listener = (event: Event): void => {
      dropMessages(event);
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
// Not as the finger comes down, or the rest of the tap would go to the page beneath; nor at the end of a drag.
dialog.addEventListener("pointerdown", ({ target }) => (isPressedBeside = target === dialog));
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && isPressedBeside) dismissSheet();
});
for (const type of ["input", "click"]) {
  dialog.addEventListener(type, ({ target }) => {
    const entries = type === "input" ? ":not([type=file])" : ".stepper button";
    if (sheet && target instanceof Element && target.matches(entries)) sheet.isTouched = true;
  });
}
followBack(() => {
  const action = sheet ? dismissSheet : pageBack();
  if (action) void attempt(action);
  return action !== undefined;
});
addEventListener("beforeunload", (event) => {
  if (sheet?.isTouched) event.preventDefault();
});
addEventListener("error", ({ message }) => logError(message));
addEventListener("unhandledrejection", ({ reason }) => logError(reason));
addEventListener("resize", redraw);
for (const change of ["fullscreenchange", "visibilitychange"]) document.addEventListener(change, redraw);
