// The only way in which a page is built. A string becomes a text node, and so never markup.
"use strict";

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
