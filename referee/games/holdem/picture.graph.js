// Each seat's winnings over the hands that have ended.

function drawGraph({ view, seats, endings }) {
  const totals = [seats.map(() => 0), ...endings().map((ending) => ending.winnings)];
  const all = totals.flat();
  const most = all.reduce((a, b) => Math.max(a, b), view.rules.big_blind);
  const least = all.reduce((a, b) => Math.min(a, b), -view.rules.big_blind);
  const x = (hand) => (100 * hand) / view.rules.hands;
  const y = (chips) => (100 * (most - chips)) / (most - least);
  const lines = seats.map((_, seat) =>
    svg(`polyline.hue-${seat}`, {
      points: totals.map((winnings, hand) => `${x(hand)},${y(winnings[seat])}`).join(" "),
    }),
  );
  const described = { role: "img", "aria-label": "Each seat’s winnings, hand by hand" };
  return el(
    "figure.graph",
    el(".axis", el("span", signed(most)), el("span", signed(least))),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      described,
      svg("line", { x1: 0, x2: 100, y1: y(0), y2: y(0) }),
      lines,
    ),
    el(
      "figcaption",
      el("span.muted", "Winnings"),
      seats.map(({ name }, seat) =>
        el(`span.key.hue-${seat}`, `${name} `, el("b", signed(view.winnings[seat]))),
      ),
    ),
  );
}
