// Elements are built from nodes, never from markup, so a user's text stays text.

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string;

/** Returns the page's element with this id, which must be of the given class. */
export function byId<T extends Element>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** Makes an HTML element. An attribute that is false or undefined is left out. */
export function html<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElement(tag), attributes, children);
}

/** Makes a button that does something. */
export function button(label: Child | Child[], act: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", act);
  return element;
}

/** Fills a fieldset with radio buttons, whose labels are given by value. */
export function addRadios(group: HTMLFieldSetElement, name: string, labels: Record<string, string>): void {
  for (const [value, label] of Object.entries(labels)) {
    group.append(html("label", {}, html("input", { type: "radio", name, value }), label));
  }
}

/** The value of a fieldset's checked radio button. */
export function chosen<T extends string>(group: HTMLFieldSetElement): T {
  return group.querySelector<HTMLInputElement>(":checked")?.value as T;
}

export function check(group: HTMLFieldSetElement, value: string | undefined): void {
  for (const input of group.querySelectorAll("input")) input.checked = input.value === value;
}

/** Makes an SVG element. */
export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Makes a chart that scales with the page, and that a screen reader describes. */
export function chart(width: number, height: number, description: string, ...shapes: SVGElement[]): SVGElement {
  const viewBox = `0 0 ${width} ${height}`;
  return svg("svg", { class: "chart", viewBox, role: "img", "aria-label": description }, ...shapes);
}

export const label = (x: number, y: number, anchor: string, text: string) =>
  svg("text", { x, y, "text-anchor": anchor }, text);

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/** Hands the visitor a file. */
export function save(blob: Blob, name: string): void {
  const url = URL.createObjectURL(blob);
  html("a", { href: url, download: name }).click();
  // Safari reads the blob only once the visitor has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
