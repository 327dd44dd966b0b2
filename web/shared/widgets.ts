import { createElement, type VNode } from "preact";
import { useRef } from "preact/hooks";
import { h, type View } from "./dom";
import { LENGTH_UNITS, lengthMmOf, readNumber, type LengthLimits } from "./lengths";
import { closeSheet, openSheet, sentenceOf, sheetCloser } from "./screen";
import { spoken } from "./words";

export type Choice<Value extends string = string> = readonly [value: Value, label: string];
type Setter<Value> = (value: Value) => unknown;

/** `style` is any of the classes "main", "plain", "danger" and "repeats", which takes every tap of a quick run. */
export function button(label: View, action: () => unknown, style = "", enabled = true): View {
  const onclick = ({ currentTarget }: Event): unknown => {
    const sheet = (currentTarget as Element).closest(".sheet");
    const unread = style === "main" && sheet?.querySelector<HTMLInputElement>("input:invalid");
    if (unread) throw new Error(unread.validationMessage);
    return action();
  };
  return h("button", { type: "button", class: style || undefined, disabled: !enabled, onclick }, label);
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

export function typedValue(event: Event): string {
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
  return { [options.whenDone ? "onchange" : "oninput"]: (event: Event) => set(typedValue(event)) };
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

/** What `read` throws at stays in the field, which then stops its sheet's main button. An empty one is undefined. */
function readField(
  label: string,
  shown: number | undefined,
  read: (text: string) => number,
  set: Setter<number | undefined>,
  options: FieldOptions & { inputmode?: string },
): View {
  const check = (event: Event): number | undefined => {
    const field = event.target as HTMLInputElement;
    field.setCustomValidity("");
    try {
      return field.value.trim() === "" ? undefined : read(field.value);
    } catch (error) {
      field.setCustomValidity(`${label}: ${sentenceOf(error)}`);
      return undefined;
    }
  };
  const take = (event: Event): unknown => {
    const value = check(event);
    const { validationMessage } = event.target as HTMLInputElement;
    if (validationMessage !== "" && event.type === "change") throw new Error(validationMessage);
    return (
      validationMessage === "" && (event.type === "change") === (options.whenDone ?? false) && set(value)
    );
  };
  const value = shown === undefined ? "" : Math.round(shown * 100) / 100;
  const { placeholder, inputmode } = options;
  return labelled(
    label,
    h("input", { value, placeholder, inputmode, autocomplete: "off", oninput: take, onchange: take }),
  );
}

export function numberField(
  label: string,
  value: number | undefined,
  set: Setter<number | undefined>,
  options: FieldOptions = {},
): View {
  const read = (text: string): number => {
    const number = readNumber(text);
    if (number === undefined) throw new Error(`“${text}” is no number; type one, such as 12.`);
    return number;
  };
  return readField(label, value, read, set, { ...options, inputmode: "decimal" });
}

/** It takes a length in any unit. */
export function lengthField(
  label: string,
  lengthMm: number | undefined,
  set: Setter<number | undefined>,
  options: FieldOptions & LengthLimits,
): View {
  const shown = lengthMm === undefined ? undefined : lengthMm / LENGTH_UNITS[options.unit].mm;
  return readField(label, shown, (text) => lengthMmOf(text, options), set, options);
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
    h(
      "select",
      { value, "aria-label": label, onchange: (event) => set(typedValue(event) as Value) },
      options,
    ),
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

function fileInput(label: string, attributes: object, take: Setter<File>, style: string): View {
  const chosen = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    input.value = ""; // So that the same file, mended, can be chosen again.
    if (file) await take(file);
  };
  return h(
    "label.button",
    { class: style },
    label,
    h("input", { type: "file", ...attributes, onchange: chosen }),
  );
}

export function fileButton(label: string, accept: string, take: Setter<File>): View {
  return fileInput(label, { accept }, take, "");
}

/** Opens a phone's own camera app, which needs no HTTPS. A laptop is asked for a file. */
export function cameraButton(label: string, take: Setter<File>, style = ""): View {
  return fileInput(label, { accept: "image/*", capture: "environment" }, take, style);
}

/** An action of a sheet, which closes once the action has succeeded. */
export function closing(action: () => unknown): () => Promise<void> {
  return async () => {
    const close = sheetCloser();
    await action();
    close();
  };
}

export function confirmFirst(question: string, detail: string, yes: string, action: () => unknown): void {
  openSheet(question, () => [
    h("p", {}, detail),
    row(button("Cancel", closeSheet), button(yes, closing(action), "danger")),
  ]);
}
