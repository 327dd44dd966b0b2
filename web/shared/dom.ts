// Pages are functions from state to views. Patching keeps the elements that are there, so that news from the
// game never takes a button from under a thumb. Strings only ever become text.

export type Handler = (event: Event) => unknown;
export type Props = Record<string, string | number | boolean | undefined | Handler>;

interface Tag {
  name: string;
  props: Props;
  children: View[];
}

type Leaf = Tag | Element | string | number | false | null | undefined;
export type View = Leaf | View[];

/** Runs a handler, and deals with what it throws or changes. */
export type Dispatch = (handler: Handler, event: Event) => void;

const propsOf = new WeakMap<Node, Props>();

/** `selector` is a tag's name and its classes, as in "button.main". */
export function h(selector: string, props: Props = {}, ...children: View[]): View {
  const [name = "div", ...classes] = selector.split(".");
  if (typeof props.class === "string") classes.push(props.class);
  return { name, props: { ...props, class: classes.join(" ") || undefined }, children };
}

function leaves(view: View): Leaf[] {
  return Array.isArray(view) ? view.flatMap(leaves) : [view];
}

function setProp(element: Element, name: string, value: Props[string], dispatch: Dispatch): void {
  if (name.startsWith("on")) {
    const listener = (event: Event): void => {
      if (typeof value === "function") dispatch(value, event);
    };
    Object.assign(element, { [name]: listener });
  } else if (name === "style") {
    // The pages' content policy forbids the attribute, but not this.
    (element as HTMLElement).style.cssText = String(value ?? "");
  } else if (value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}

function update(element: Element, tag: Tag, dispatch: Dispatch): void {
  const before = propsOf.get(element) ?? {};
  propsOf.set(element, tag.props);
  for (const name of Object.keys({ ...before, ...tag.props })) {
    if (before[name] !== tag.props[name]) setProp(element, name, tag.props[name], dispatch);
  }
  patch(element, tag.children, dispatch);
  const field = element as HTMLInputElement;
  const isBeingTyped = element === document.activeElement && tag.name !== "select";
  if (tag.props.value !== undefined && !isBeingTyped) field.value = String(tag.props.value);
  if (tag.props.checked !== undefined) field.checked = tag.props.checked === true;
}

/** In "NAME: 2 hits", a name in Arabic or Hebrew would otherwise take the colon and the 2 to its left. */
function keptInOrder(text: string): string {
  return text.replace(/(?:\p{Script=Arabic}|\p{Script=Hebrew})[^\p{L}:,;·]*(?=[:,;·])/gu, "$&\u200e");
}

function nodeFor(leaf: Leaf, old: Node | undefined, parent: Element, dispatch: Dispatch): Node {
  if (leaf instanceof Element) return leaf;
  if (typeof leaf !== "object" || leaf === null) {
    // What is left out keeps a place, so that its coming and going shifts nothing after it.
    const text = typeof leaf === "string" || typeof leaf === "number" ? keptInOrder(String(leaf)) : "";
    if (!(old instanceof Text)) return document.createTextNode(text);
    if (old.data !== text) old.data = text;
    return old;
  }
  const fits =
    old instanceof Element &&
    old.localName === leaf.name &&
    propsOf.has(old) &&
    propsOf.get(old)?.key === leaf.props.key;
  const space = leaf.name === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = fits ? old : document.createElementNS(space, leaf.name);
  update(element, leaf, dispatch);
  return element;
}

/** Makes `parent` hold `view`. An element is made anew when its "key" changes. */
export function patch(parent: Element, view: View, dispatch: Dispatch): void {
  const wanted = leaves(view);
  wanted.forEach((leaf, index) => {
    const old = parent.childNodes[index];
    const node = nodeFor(leaf, old, parent, dispatch);
    if (old === undefined) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** Where a pointer is over the element that handles its event, as shares of its size from the top left. */
export function shareAt(event: Event): [number, number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const { clientX, clientY } = event as MouseEvent;
  return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
}
