// The picture of a game that has none of its own: each seat's view, field by field.

const spaced = (name) => name.replaceAll("_", " ");
const isEmpty = (value) => value === undefined || value.length === 0;
const filled = (message) => Object.entries(message).filter(([, value]) => !isEmpty(value));

/** A value in a line. Within a message a switch that is off says nothing, unless all is off. */
function inline(value) {
  if (Array.isArray(value))
    return el(
      "span.items",
      value.map((item) => el("span.item", inline(item))),
    );
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const fields = filled(value);
  const said = fields.filter(([, inner]) => inner !== false);
  return (said.length ? said : fields).map(([name, inner], index) => [
    index > 0 && ", ",
    inner === true ? spaced(name) : [el("span.muted", `${spaced(name)} `), inline(inner)],
  ]);
}

function fieldList(fields) {
  const movesLast = fields.toSorted(
    ([one], [other]) => (one === "legal_moves") - (other === "legal_moves"),
  );
  return el(
    "dl",
    movesLast.map(([name, value]) => [el("dt", spaced(name)), el("dd", inline(value))]),
  );
}

function draw({ view, views, seats, next }) {
  const isSame = (name) =>
    views.every((each) => each && JSON.stringify(each[name]) === JSON.stringify(view[name]));
  const common = filled(view).filter(([name]) => isSame(name));
  const panels = seats.map(({ name, bot }, seat) =>
    el(
      ".panel",
      { ".to-move": seat === next },
      el("h3", name, " ", el("bdi.muted", bot), seat === next && el("span.turn", "to move")),
      views[seat]
        ? fieldList(filled(views[seat]).filter(([field]) => !isSame(field)))
        : el("p.muted", "Face down"),
    ),
  );
  return el(
    ".fields",
    common.length > 0 && el(".panel.common", el("h3", "All seats see"), fieldList(common)),
    panels,
  );
}

globalThis.picture = { draw };
