// Cards and chips. A card has one large index, which can be read even at a table of nine.

const INDEXES = {
  two: "2",
  three: "3",
  four: "4",
  five: "5",
  six: "6",
  seven: "7",
  eight: "8",
  nine: "9",
  ten: "10",
  jack: "J",
  queen: "Q",
  king: "K",
  ace: "A",
};
// In big blinds, from the highest. Each has its colour in picture.css.
const CHIP_VALUES = { purple: 100, black: 25, green: 5, red: 1, white: 0.25 };
const TALLEST_PILE = 6;
const MOST_PILES = 3;

const amount = (chips) => chips.toLocaleString("en-US");
const signed = (chips) => `${chips > 0 ? "+" : chips < 0 ? "−" : ""}${amount(Math.abs(chips))}`;

function cardName(card) {
  if (!card) return "a card face down";
  return card.rank ? `${card.rank} of ${card.suit}` : "an unknown card";
}

function cardFace({ rank, suit }) {
  if (!rank) return svg("text.unknown", { x: 50, y: 92 }, "?");
  return [
    svg("text", { x: 50, y: 62, ".narrow": rank === "ten" }, INDEXES[rank]),
    svg("path", { d: SUIT_PATHS[suit], transform: "translate(50 101) scale(2.7)" }),
  ];
}

/** A card, or with none its back. */
function drawCard(card) {
  return svg(
    "svg.card",
    { viewBox: "0 0 100 140", role: "img", "aria-label": cardName(card) },
    { ".red": card?.suit === "hearts" || card?.suit === "diamonds" },
    svg("rect.stock", { width: 100, height: 140, rx: 11 }),
    card
      ? cardFace(card)
      : [
          svg("rect.backing", { x: 7, y: 7, width: 86, height: 126, rx: 6 }),
          svg("path.tracery", { d: "M50 22l32 48-32 48-32-48zM50 46l16 24-16 24-16-24z" }),
        ],
  );
}

/** Piles that suggest an amount. The figure beside them gives it exactly. */
function drawChips(chips, bigBlind) {
  let left = chips / bigBlind;
  const piles = Object.entries(CHIP_VALUES).flatMap(([colour, value]) => {
    const count = colour === "white" ? Math.ceil(left / value) : Math.floor(left / value);
    left -= count * value;
    const pile = Array.from({ length: Math.min(count, TALLEST_PILE) }, () => el("i"));
    return count ? [el(`span.pile.${colour}`, pile)] : [];
  });
  return el("span.chips", { "aria-hidden": true }, piles.slice(0, MOST_PILES));
}
