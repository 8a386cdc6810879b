/** Fetch this page again, and put its new parts in place of those that `selector` matches. */
export async function refresh(selector) {
  const response = await fetch("?refresh");
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll(selector)) replace(part, fresh.getElementById(part.id));
}

/** The reader keeps their place: what has the focus, and how far the heat map is scrolled. */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = old.querySelector(".scrolls")?.scrollLeft;
  old.replaceWith(fresh);
  fresh.querySelector(".scrolls")?.scrollTo({ left: scrolled });
  if (focused) {
    const isSame = (each) => each.id === focused.id && each.href === focused.href;
    [...fresh.querySelectorAll("a, [tabindex]")].find(isSame)?.focus({ preventScroll: true });
  }
}
