/** Fetch this page again, and put its new parts in place of those that `selector` matches. */
export async function refresh(selector) {
  const response = await fetch("?refresh");
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const parts = [...document.querySelectorAll(selector)].map((old) => [old, fresh.getElementById(old.id)]);
  // It has become another page, as a bot's does with a new version.
  if (fresh.title !== document.title || parts.some(([, part]) => !part)) return location.reload();
  for (const [old, part] of parts) if (!old.isEqualNode(part)) replace(old, part);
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
