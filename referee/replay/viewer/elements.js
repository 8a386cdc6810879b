// The only way in which a page is built. A string becomes a text node, and so never markup.
"use strict";

/** The four suits, 20 across and centred on 0. They are paths, so that no font can spoil them. */
const SUIT_PATHS = {
  clubs:
    "M0-10a4.7 4.7 0 0 1 3.5 7.8A4.7 4.7 0 1 1 1 3.5C1.2 7 2 8.8 3.8 10h-7.6C-2 8.8-1.2 7-1 3.5A4.7 4.7 0 1 1-3.5-2.2 4.7 4.7 0 0 1 0-10z",
  diamonds: "M0-10.5Q3.5-4.5 8.2 0 3.5 4.5 0 10.5-3.5 4.5-8.2 0-3.5-4.5 0-10.5z",
  hearts: "M0 10C-2 5.5-9.5 1-9.5-4.5c0-6 8-7 9.5-1 1.5-6 9.5-5 9.5 1C9.5 1 2 5.5 0 10z",
  spades:
    "M0-10.5C2-6 9-2.5 9 2.5c0 4.7-6 5.5-8 1.5.2 3 1 4.8 2.8 6h-7.6C-2 8.8-1.2 7-1 4c-2 4-8 3.2-8-1.5C-9-2.5-2-6 0-10.5z",
};

/** el("p.note.fresh", {title: "…", "--turn": 3}, "text", child, [children]) */
function el(selector, ...contents) {
  return buildElement("http://www.w3.org/1999/xhtml", selector, contents);
}

/** The same for the elements of a drawing. */
function svg(selector, ...contents) {
  return buildElement("http://www.w3.org/2000/svg", selector, contents);
}

/** A seat's name and its bot's, for a table of felt. */
function plate({ name, bot }, ...attributes) {
  return el(".plate", { title: bot }, attributes, el("b", name), bot !== name && el("bdi", bot));
}

function buildElement(namespace, selector, contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag || "div");
  element.classList.add(...classes);
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) {
      for (const [name, value] of Object.entries(content)) setProperty(element, name, value);
    } else if (content || content === 0) {
      element.append(content);
    }
  }
  return element;
}

function setProperty(element, name, value) {
  if (value === false || value === undefined) return;
  if (name.startsWith(".")) element.classList.toggle(name.slice(1), Boolean(value));
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else element.setAttribute(name, value);
}
