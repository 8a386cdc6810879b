// The Euchre table. North is at the top in every view, so that switching seats moves nothing.

const COMPASS = ["north", "east", "south", "west"];
const SIDE_NAMES = ["N–S", "E–W"];
const SUITS = ["clubs", "diamonds", "spades", "hearts"];
const RANKS = Object.keys(INDEXES);
const DECLINED = {
  blind_loner: "I’ll look first",
  farmers_hand: "No claim",
  no_ace_no_face: "No claim",
  defend_alone: "Not alone",
};

const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
const isSame = (one, other) =>
  Boolean(one.rank) && one.rank === other.rank && one.suit === other.suit;
const tricksOf = (view, side) => view.trick_winners.filter((seat) => seat % 2 === side).length;

function isTrump({ rank, suit }, trump) {
  const isBower = rank === "jack" && isRed(suit) === isRed(trump);
  return Boolean(trump) && (suit === trump || isBower || rank === "benny");
}

/** As a player holds them: trumps first, and then suit by suit, highest first. */
function sorted(cards, trump) {
  const order = (card) => {
    const rank = RANKS.indexOf(card.rank);
    if (!isTrump(card, trump)) return card.rank ? SUITS.indexOf(card.suit) * 10 + rank : -1;
    return (
      100 + (card.rank === "jack" ? 20 + (card.suit === trump) : card.rank === "benny" ? 30 : rank)
    );
  };
  return cards.toSorted((one, other) => order(other) - order(one));
}

/** How many cards a seat holds, which is no secret. */
function cardsHeld(view, seat) {
  const played = [...view.played, ...view.trick].filter((play) => play.seat === seat).length;
  const holdsSix = seat === { discard: view.dealer, loners_discard: view.maker }[view.phase];
  const hasGiven =
    view.rules.partners_best &&
    view.alone &&
    seat === (view.maker + 2) % 4 &&
    !["discard", "defend_alone", "partners_best"].includes(view.phase);
  return 5 - played + holdsSix - hasGiven;
}

function heldCards(view, own, seat) {
  const cards = own?.hand.length
    ? sorted(own.hand, view.trump || (view.phase === "second_round" ? "" : view.turned_suit))
    : Array.from({ length: cardsHeld(view, seat) });
  const playable = view.phase === "play" ? (own?.legal_moves ?? []) : [];
  const isBarred = (card) =>
    card.rank && playable.length && !playable.some((move) => isSame(card, move.card));
  const isNew = (card) =>
    !view.played.length &&
    !view.trick.length &&
    [...own.received, view.upcard].some((taken) => isSame(card, taken));
  const fan = cards.map((card, index) =>
    drawCard(card, {
      "--fan": index - (cards.length - 1) / 2,
      ".trump": card && isTrump(card, view.trump),
      ".barred": card && isBarred(card),
      ".raised": card && isNew(card),
    }),
  );
  return el(".held", { ".out": view.sitting_out.includes(seat) }, fan);
}

function tags(view, own, seat) {
  const did = (action) => view.calls.some((call) => call.seat === seat && call.action === action);
  const role = did("blind_loner") ? "Blind loner" : view.alone ? "Alone" : "Maker";
  const tricks = view.trick_winners.filter((winner) => winner === seat);
  return el(
    ".tags",
    seat === view.dealer && el("span.tag.dealer", "Dealer"),
    seat === view.maker && el("span.tag.maker", suitSign(view.trump), role),
    did("defend_alone") && el("span.tag.maker", "Defends alone"),
    view.sitting_out.includes(seat) && el("span.tag", "Sits out"),
    tricks.length > 0 &&
      el(
        "span.tricks",
        { role: "img", "aria-label": `Tricks: ${tricks.length}` },
        tricks.map(() => drawCard()),
      ),
    own?.put_away.length > 0 && el("span.tag", "Put away", own.put_away.map(cardText)),
  );
}

function tableTalk({ seat, phase, action, suit, alone }, dealer) {
  const place = (seat - dealer + 4) % 4;
  switch (action) {
    case "pass":
      return phase === "first_round" && seat === dealer
        ? "I turn it down"
        : (DECLINED[phase] ?? "Pass");
    case "name_benny":
      return `The Benny is ${suit}`;
    case "blind_loner":
      return "Alone, and blind!";
    case "defend_alone":
      return "I’ll defend alone";
    case "claim":
      return phase === "farmers_hand" ? "Farmer’s hand!" : "No ace, no face!";
  }
  const orders = [
    "I take it up",
    "I order it up",
    alone ? "I order it up" : "I assist",
    "Pick it up",
  ];
  return (phase === "second_round" ? capitalized(suit) : orders[place]) + (alone ? ", alone!" : "");
}

/** Until the lead, what a seat last said. A pass is forgotten when the next question goes round. */
function bubble({ view, before }, seat) {
  const latest = view.calls.at(-1);
  const call = view.calls.findLast(
    (said) => said.seat === seat && (said.action !== "pass" || said.phase === latest.phase),
  );
  if (!call || view.trick.length || view.played.length) return null;
  const isFresh = call === latest && view.calls.length > before?.calls.length;
  return el(".bubble", { ".old": !isFresh }, tableTalk(call, view.dealer));
}

function seatAt(moment, seat) {
  const { view, views, seats, next } = moment;
  return el(
    `.seat.${COMPASS[seat]}`,
    plate(seats[seat], { ".to-move": seat === next }),
    heldCards(view, views[seat], seat),
    tags(view, views[seat], seat),
    bubble(moment, seat),
  );
}

/** A finished trick stays on the table until the next lead. */
function trick(view) {
  const isTaken = !view.trick.length;
  const plays = isTaken ? view.played.slice(view.sitting_out.length - 4) : view.trick;
  const cards = plays.map(({ seat, card }, index) =>
    drawCard(card, {
      [`.${COMPASS[seat]}`]: true,
      ".trump": isTrump(card, view.trump),
      ".fresh": index === plays.length - 1,
      ".takes": isTaken && seat === view.trick_winners.at(-1),
    }),
  );
  return el(".trick", cards);
}

function isTurnedDown(view) {
  return (
    view.calls.filter((call) => call.phase === "first_round" && call.action === "pass").length === 4
  );
}

function kitty(view) {
  const isOffered = !view.trump && !isTurnedDown(view);
  return el(".kitty", drawCard(), drawCard(), drawCard(isOffered ? view.upcard : undefined));
}

/** The upcard once it has left the kitty. */
function upcard(view) {
  if (!view.trump && !isTurnedDown(view)) return null;
  const label = isTurnedDown(view) ? "Turned down" : "Taken up";
  return el(
    ".corner.upcard",
    drawCard(view.upcard, { ".barred": isTurnedDown(view) }),
    el("p", label),
  );
}

function trumps({ trump, turned_suit, upcard }) {
  const suit = trump || (upcard.rank === "benny" && turned_suit);
  return (
    suit &&
    el(".corner.trumps", el(".disc", suitSign(suit)), el("p", trump ? "Trumps" : "The Benny"))
  );
}

function score(view, side) {
  const [points, { target }] = [view.score[side], view.rules];
  const hasCards = target === 10;
  return el(
    `.corner.tally.${side ? "right" : "left"}`,
    el(
      "p",
      SIDE_NAMES[side],
      " ",
      hasCards && [el("b", points), points === 9 && el("i", " in the barn")],
    ),
    hasCards
      ? scoreCards(points, side ? "spades" : "hearts")
      : el(".points", points, target > 0 && el("small", ` of ${target}`)),
  );
}

/** How a hand that is over ended, and who scored what. */
function outcome({ view, before }) {
  const side = [0, 1].find((each) => view.score[each] > before.score[each]);
  if (side === undefined)
    return { words: view.calls.at(-1).action === "claim" ? "Redeal" : "Thrown in" };
  const words = side !== view.maker % 2 ? "Euchred" : tricksOf(view, side) === 5 ? "March" : "Made";
  return { words, gain: `${SIDE_NAMES[side]} +${view.score[side] - before.score[side]}` };
}

function draw(moment) {
  const { view } = moment;
  const { words, gain } = view.phase === "over" ? outcome(moment) : {};
  return el(
    ".felt.euchre",
    [0, 1].map((side) => score(view, side)),
    trumps(view),
    upcard(view),
    view.trick.length || view.played.length ? trick(view) : kitty(view),
    COMPASS.map((_, seat) => seatAt(moment, seat)),
    words && el(".outcome", { ".unplayed": !gain, ".south-out": view.sitting_out.includes(2) }, el("b", words), gain),
  );
}

function summary(moment) {
  const { view, seats } = moment;
  const words = view.phase === "over" ? outcome(moment).words.toLowerCase() : "unfinished";
  return [
    view.trump && [suitSign(view.trump), seats[view.maker].name[0], view.alone && " alone"],
    el("span.muted", words),
    el("span.score", view.score.join("–")),
  ];
}

/** Two games of a duplicate stay at the same trick, however long their bidding was. */
function progress({ view }) {
  const inPlay = 100 + 4 * view.trick_winners.length + view.trick.length;
  return view.phase === "play" || view.phase === "over" ? inPlay : view.calls.length;
}

globalThis.picture = { draw, summary, progress };
