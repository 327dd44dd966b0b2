// Pages are functions from state to views, which Preact draws. Strings only ever become text.

import { createElement, Fragment, isValidElement, render, type ComponentChild, type VNode } from "preact";

export type Handler = (event: Event) => unknown;
export type Props = Record<string, string | number | boolean | undefined | Handler>;
export type View = VNode | string | number | false | null | undefined | View[];

/** In "NAME: 2 hits", a name in Arabic or Hebrew would otherwise take the colon and the 2 to its left. */
function keptInOrder(text: string): string {
  return text.replace(/(?:\p{Script=Arabic}|\p{Script=Hebrew})[^\p{L}:,;·]*(?=[:,;·])/gu, "$&\u200e");
}

/**
 * A view that has no "key" is known by its place among its siblings. Otherwise Preact would give its element to any
 * neighbour of the same kind, and news from the game could take a button from under a thumb.
 */
function placed(view: View, place: number): ComponentChild {
  if (typeof view === "string") return keptInOrder(view);
  const node = Array.isArray(view) ? createElement(Fragment, null, view.map(placed)) : view;
  if (isValidElement(node)) node.key ??= `#${place}`;
  return node;
}

/** `selector` is a tag's name and its classes, as in "button.main". A prop that is false is left out. */
export function h(selector: string, props: Props = {}, ...children: View[]): View {
  const [name = "div", ...classes] = selector.split(".");
  if (typeof props.class === "string") classes.push(props.class);
  const given: Record<string, unknown> = { ...props, class: classes.join(" ") || undefined };
  for (const prop in given) if (given[prop] === false && prop !== "checked") given[prop] = undefined;
  if ((name === "input" || name === "textarea") && props.value !== undefined) {
    // Preact would write its value over what is being typed, or what has to be mended.
    given.value = undefined;
    given.ref = (field: HTMLInputElement | null): void => {
      if (!field) return;
      if (field.dataset.given !== String(props.value)) field.setCustomValidity("");
      field.dataset.given = String(props.value);
      if (field !== document.activeElement && field.validity.valid) field.value = String(props.value);
    };
  }
  return createElement(name, given, children.map(placed));
}

/** Makes the element with this id hold `view`. */
export function drawIn(id: string, view: View): void {
  render(placed(view, 0), document.getElementById(id) as Element);
}

/** Where a pointer is over the element that handles its event, as shares of its size from the top left. */
export function shareAt(event: Event): [number, number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const { clientX, clientY } = event as MouseEvent;
  return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
}
