import { createElement, type VNode } from "preact";
import { useRef } from "preact/hooks";
import { h, type View } from "./dom";
import { closeSheet, openSheet } from "./screen";
import { spoken } from "./words";

export type Choice<Value extends string = string> = readonly [value: Value, label: string];
type Setter<Value> = (value: Value) => unknown;

/** `style` is any of the classes "main", "plain", "danger" and "repeats", which takes every tap of a quick run. */
export function button(label: View, action: () => unknown, style = "", enabled = true): View {
  return h(
    "button",
    { type: "button", class: style || undefined, disabled: !enabled, onclick: () => action() },
    label,
  );
}

export function row(...children: View[]): View {
  return h("div.row", {}, children);
}

export function card(title: View, ...children: View[]): View {
  return h("section.card.stack", {}, title !== "" && h("h3", {}, title), children);
}

export function hint(...children: View[]): View {
  return h("p.hint", {}, children);
}

export function problem(sentence: string | undefined): View {
  return sentence !== undefined && sentence !== "" && h("p.problem", {}, sentence);
}

/** Nothing if there is no reason. */
export function staleBanner(reason: string): View {
  return reason !== "" && h("div.stale", { role: "alert" }, h("b", {}, "Out of date. "), reason);
}

export function bullets(lines: string[]): View {
  return (
    lines.length > 0 &&
    h(
      "ul.bullets",
      {},
      lines.map((line) => h("li", {}, line)),
    )
  );
}

export function folded(summary: string, ...children: View[]): View {
  return h("details", { key: summary }, h("summary", {}, summary), h("div.stack", {}, children));
}

/** A whole line of a list, to tap. */
export function entry(title: View, detail: View, action: () => unknown, aside?: View, key?: string): View {
  const words = h("span.words", {}, h("b", {}, title), h("span.hint", {}, detail));
  return h(
    "button.entry",
    { type: "button", key, onclick: () => action() },
    words,
    h("span.aside", {}, aside),
  );
}

export function tag(text: string, style = ""): View {
  return h("span.tag", { class: style }, text);
}

export function choicesOf(ids: string[]): Choice[] {
  return ids.map((id) => [id, spoken(id)]);
}

function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

function labelled(label: string, control: View): View {
  return h("label.field", { key: label }, h("span", {}, label), control);
}

interface FieldOptions {
  placeholder?: string;
  /** Tell of the value only once it has been typed, since each telling is saved. */
  whenDone?: boolean;
}

function typing(options: FieldOptions, set: Setter<string>): Record<string, (event: Event) => unknown> {
  return { [options.whenDone ? "onchange" : "oninput"]: (event: Event) => set(valueOf(event)) };
}

export function textField(
  label: string,
  value: string,
  set: Setter<string>,
  options: FieldOptions = {},
): View {
  return labelled(
    label,
    h("input", { value, placeholder: options.placeholder, autocomplete: "off", ...typing(options, set) }),
  );
}

export function textArea(label: string, value: string, set: Setter<string>): View {
  return labelled(label, h("textarea", { value, rows: 4, autofocus: true, ...typing({}, set) }));
}

/** An empty field is undefined. A decimal comma will do. */
export function numberField(
  label: string,
  value: number | undefined,
  set: Setter<number | undefined>,
  options: FieldOptions = {},
): View {
  const take = (text: string): unknown => {
    const number = parseFloat(text.replace(",", "."));
    return set(Number.isFinite(number) ? number : undefined);
  };
  const shown = value === undefined ? "" : Math.round(value * 100) / 100;
  return labelled(
    label,
    h("input", {
      value: shown,
      inputmode: "decimal",
      placeholder: options.placeholder,
      ...typing(options, take),
    }),
  );
}

export function menu<Value extends string>(
  label: string,
  value: Value,
  choices: readonly Choice<Value>[],
  set: Setter<Value>,
): View {
  const options = choices.map(([each, text]) => h("option", { value: each }, text));
  return labelled(
    label,
    h("select", { value, "aria-label": label, onchange: (event) => set(valueOf(event) as Value) }, options),
  );
}

export function toggle(label: View, checked: boolean, set: Setter<boolean>, detail?: string): View {
  const box = h("input", { type: "checkbox", checked, onclick: () => set(!checked) });
  return h(
    "label.toggle",
    {},
    h("span.words", {}, label, detail !== undefined && h("span.hint", {}, detail)),
    box,
  );
}

/** A few choices side by side, one of them pressed. */
export function tabs<Value extends string>(
  value: Value | undefined,
  choices: readonly Choice<Value>[],
  set: Setter<Value>,
  style = "tabs",
): View {
  const buttons = choices.map(([each, text]) =>
    h("button", { type: "button", "aria-pressed": String(each === value), onclick: () => set(each) }, text),
  );
  return h("div", { class: style, role: "group" }, buttons);
}

interface StepperProps {
  label: string;
  value: number;
  set: Setter<number>;
  least: number;
  most: number;
}

/** It counts on from its last tap while `set` is still at work, and calls `set` one at a time, in order. */
function Stepper({ label, value, set, least, most }: StepperProps): View {
  const ahead = useRef<{ count: number; done: Promise<unknown> }>();
  const count = ahead.current?.count ?? value;
  const stepTo = async (to: number): Promise<void> => {
    const done = Promise.allSettled([ahead.current?.done]).then(() => set(to));
    ahead.current = { count: to, done };
    await done.finally(() => {
      if (ahead.current?.done === done) ahead.current = undefined;
    });
  };
  const step = (to: number, sign: string, word: string): View =>
    h(
      "button.repeats",
      {
        type: "button",
        "aria-label": `${word}: ${label}`,
        disabled: to < least || to > most,
        onclick: () => stepTo(to),
      },
      sign,
    );
  return h(
    "div.stepper",
    {},
    h("span", {}, label),
    step(count - 1, "−", "Fewer"),
    h("output", {}, count),
    step(count + 1, "+", "More"),
  );
}

export function stepper(label: string, value: number, set: Setter<number>, least = 0, most = 1000): View {
  return createElement(Stepper, { label, value, set, least, most }) as VNode;
}

export function fileButton(label: string, accept: string, take: Setter<File>, style = ""): View {
  const chosen = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    input.value = ""; // So that the same file, mended, can be chosen again.
    if (file) await take(file);
  };
  return h("label.button", { class: style }, label, h("input", { type: "file", accept, onchange: chosen }));
}

/** An action of a sheet, which closes once the action has succeeded. */
export function closing(action: () => unknown): () => Promise<void> {
  return async () => {
    await action();
    closeSheet();
  };
}

export function confirmFirst(question: string, detail: string, yes: string, action: () => unknown): void {
  openSheet(question, () => [
    h("p", {}, detail),
    row(button("Cancel", closeSheet), button(yes, closing(action), "danger")),
  ]);
}
