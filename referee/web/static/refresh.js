let latest = 0;

/** Fetch this page again, and put its new live parts in place of the old. */
export async function refresh() {
  const turn = ++latest;
  const response = await fetch(location.pathname + location.search);
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  const parts = [...document.querySelectorAll("[data-live]")].map((old) => [old, fresh.getElementById(old.id)]);
  // It has become another page, as a bot's does with a new version.
  if (fresh.title !== document.title || parts.some(([, part]) => !part)) return location.reload();
  for (const [old, part] of parts) if (!old.isEqualNode(part) && !isBeingRead(old)) replace(old, part);
}

/** A log holds still while it is scrolled back from its end, or some of its text is selected. */
function isBeingRead(part) {
  const selection = getSelection();
  const isSelected = !selection.isCollapsed && part.contains(selection.anchorNode);
  return part.dataset.live === "log" && (Math.abs(part.scrollTop) > 1 || isSelected);
}

/** The reader keeps their place: what has the focus, and how far the heat map is scrolled. */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = old.querySelector(".scrolls")?.scrollLeft;
  old.replaceWith(fresh);
  fresh.querySelector(".scrolls")?.scrollTo({ left: scrolled });
  if (focused) {
    const isSame = (each) => each.id === focused.id && each.href === focused.href;
    [fresh, ...fresh.querySelectorAll("a, button, [tabindex]")].find(isSame)?.focus({ preventScroll: true });
  }
}
