// Playing cards, drawn in a space of 100 by 140.

const STAR = "M0-10l2.6 6.4 6.9.5-5.3 4.5 1.7 6.7L0 4.4l-5.9 3.7 1.7-6.7-5.3-4.5 6.9-.5z";
const INDEXES = {
  seven: "7",
  eight: "8",
  nine: "9",
  ten: "10",
  jack: "J",
  queen: "Q",
  king: "K",
  ace: "A",
  benny: "B",
};
const HATS = {
  king: "M39 34l-2-15 7 6 6-9 6 9 7-6-2 15z",
  queen: "M40 34l-2-10 5 3 2-6 5 5 5-5 2 6 5-3-2 10q-10-4-20 0z",
  jack: "M37 35q-2-11 12-11 5-9 16-8-6 3-8 9 7 3 5 10z",
};
const HAIR = {
  king: "M39 33h22l2 16-13 12-13-12z",
  queen: "M40 32h20q2 14 7 24H33q5-10 7-24z",
  jack: "M39 33h22l3 15H36z",
};

const inTwoColumns = (rows, left) =>
  rows.flatMap((y) => [
    [left, y],
    [100 - left, y],
  ]);
const PIPS = {
  seven: [...inTwoColumns([30, 70, 110], 38.5), [50, 50]],
  eight: [...inTwoColumns([30, 70, 110], 38.5), [50, 50], [50, 90]],
  nine: [...inTwoColumns([28, 56, 84, 112], 38.5), [50, 70]],
  ten: [...inTwoColumns([28, 56, 84, 112], 38.5), [50, 42], [50, 98]],
};

const isRed = (suit) => suit === "hearts" || suit === "diamonds";
const path = (kind, d) => svg(`path.${kind}`, { d });
const blank = () => svg("rect.stock", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 });
const bothWaysUp = (half) => [half(), svg("g", { transform: "rotate(180 50 70)" }, half())];

function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size / 20}) rotate(${y > 70 ? 180 : 0})`;
  return svg("path.pip", { d: SUIT_PATHS[suit] ?? STAR, transform, ".red": isRed(suit) });
}

/** A suit among words. */
function suitSign(suit) {
  return svg(
    "svg.sign",
    { viewBox: "-11 -11 22 22", role: "img", "aria-label": suit },
    pip(suit, 0, 0, 20),
  );
}

function court({ rank, suit }) {
  const figure = () => [
    path("robe", "M29 70q0-14 15-17h12q15 3 15 17z"),
    path("gilt", "M41 54l9 10 9-10 4 2-13 14-13-14z"),
    path("hair", HAIR[rank]),
    path("skin", "M42 33h16v9a8 9 0 0 1-16 0z"),
    path("features", "M45 39.5h3m4 0h3m-7 6.5h4"),
    path(rank === "jack" ? "robe" : "gilt", HATS[rank]),
  ];
  const frame = svg("rect.frame", { x: 29, y: 11, width: 42, height: 118, rx: 3 });
  return svg(`g.court.${rank}`, { ".red": isRed(suit) }, frame, bothWaysUp(figure));
}

function face(card) {
  const { rank, suit } = card;
  if (!rank)
    return [
      svg("text.unknown", { x: 16, y: 30 }, "?"),
      svg("text.unknown.large", { x: 50, y: 94 }, "?"),
    ];
  const index = () => [
    svg("text", { x: 15.5, y: 30, ".red": isRed(suit), ".narrow": rank === "ten" }, INDEXES[rank]),
    pip(suit, 15.5, 45, 19),
  ];
  const middle =
    PIPS[rank]?.map(([x, y]) => pip(suit, x, y, 16.5)) ??
    (HATS[rank] ? court(card) : pip(suit, 50, 70, 46));
  return [bothWaysUp(index), middle];
}

function back() {
  const lozenge = (size) =>
    `M50 ${70 - size * 1.5}l${size} ${size * 1.5}-${size} ${size * 1.5}-${size}-${size * 1.5}z`;
  return [
    svg("rect.backing", { x: 6, y: 6, width: 88, height: 128, rx: 4 }),
    path("tracery", `M12 12h76v116H12z${[38, 28, 18].map(lozenge).join("")}`),
    path("gilt", lozenge(8)),
  ];
}

function cardName(card) {
  if (!card?.rank) return card ? "an unknown card" : "a card face down";
  return card.suit ? `${card.rank} of ${card.suit}` : "the Benny";
}

/** A card, or with none its back. */
function drawCard(card, ...attributes) {
  const described = { viewBox: "0 0 100 140", role: "img", "aria-label": cardName(card) };
  return svg("svg.card", described, attributes, blank(), card ? face(card) : back());
}

/** A card among words. */
function cardText({ rank, suit }) {
  return el(
    "span.card-text",
    { ".red": isRed(suit) },
    suit && suitSign(suit),
    suit ? INDEXES[rank] : rank ? "Benny" : "?",
  );
}

/** A six and a four, laid so that as many pips show as a side has points. */
function scoreCards(points, suit) {
  const pips = (rows) => inTwoColumns(rows, 30).map(([x, y]) => pip(suit, x, y, 25));
  const [six, four] = [pips([28, 70, 112]), pips([28, 112])];
  const across = (x, y, angle) => `translate(${x} ${y}) rotate(${angle}) translate(0 -70)`;
  const onePip = across(30, 49, 45);
  const [lower, upper, laid] = [
    [back(), back(), "translate(10 8)"],
    [six, back(), onePip],
    [six, back(), across(50, 49, 90)],
    [six, back(), across(40, 80, 45)],
    [six, back(), across(50, 91, 90)],
    [six, back(), across(64, 97, 45)],
    [back(), six, "translate(22 12)"],
    [four, six, onePip],
    [four, six, across(50, 70, 90)],
    [back(), back(), across(50, 30, 90)],
    [four, six, "translate(88 20)"],
  ][Math.min(points, 10)];
  const cards = [svg("g", blank(), lower), svg("g.upper", { transform: laid }, blank(), upper)];
  return svg("svg.score-cards", { viewBox: "-24 -4 216 224", "aria-hidden": true }, cards);
}
