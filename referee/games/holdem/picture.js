// The poker table: the seats clockwise from the bottom, their bets before them, and the board.

// The places round the table, each with where its seat and its bet are, in hundredths.
const PLACES = {
  bottom: [50, 85, 50, 68],
  bottomLeft: [36, 85, 40, 68],
  lowLeft: [14, 68, 32, 62],
  highLeft: [14, 39, 31, 35.5],
  topLeft: [25, 15, 31, 29],
  top: [50, 15, 50, 30],
  topRight: [75, 15, 69, 29],
  highRight: [86, 39, 69, 35.5],
  lowRight: [86, 68, 68, 62],
  bottomRight: [64, 85, 60, 68],
};
const SEATING = {
  2: "bottom top",
  3: "bottom highLeft highRight",
  4: "bottomLeft highLeft top lowRight",
  5: "bottom lowLeft topLeft topRight lowRight",
  6: "bottom lowLeft highLeft top highRight lowRight",
  7: "bottom lowLeft highLeft topLeft topRight highRight lowRight",
  8: "bottom lowLeft highLeft topLeft top topRight highRight lowRight",
  9: "bottomLeft lowLeft highLeft topLeft top topRight highRight lowRight bottomRight",
};
const STREETS = ["preflop", "flop", "turn", "river"];

const isOver = (view) => view.winners.length > 0;

/** What a seat last did, while that is still news. */
function status({ view, mover }, seat) {
  if (!view.live_seats.includes(seat)) return "fold";
  if (isOver(view)) return signed(view.payoffs[seat]);
  if (!view.stacks[seat]) return "all in";
  const last = view.history.findLast((move) => move.seat === seat);
  if (!last && seat === view.small_blind_seat) return "SB";
  if (!last && seat === view.big_blind_seat) return "BB";
  if (!last || (last.street !== view.street && seat !== mover)) return "";
  const opener = view.history.find((move) => move.street === last.street && move.action === "raise");
  return last === opener && last.street !== "preflop" ? "bet" : last.action;
}

function seatAt(moment, seat) {
  const { view, views, seats, mover, next } = moment;
  const [x, y, betX, betY] = PLACES[SEATING[seats.length].split(" ")[seat]];
  const isLive = view.live_seats.includes(seat);
  const known = view.shown.find((shown) => shown.seat === seat)?.cards ?? views[seat]?.hole_cards;
  const cards = known ?? (isLive ? [undefined, undefined] : []);
  const stack = isOver(view) ? view.rules.stack + view.payoffs[seat] : view.stacks[seat];
  const said = status(moment, seat);
  return [
    el(
      `.seat.hue-${seat}`,
      { "--x": x, "--y": y, ".folded": !isLive, ".winner": view.winners.includes(seat) },
      el(".hole", cards.map(drawCard)),
      seat === view.button && el(".button", { title: "The button" }, "D"),
      plate(seats[seat], { ".to-move": seat === next }),
      el(".stack", el("span", amount(stack)), said && el("b", { ".fresh": seat === mover }, said)),
    ),
    view.bets[seat] > 0 &&
      el(
        ".bet",
        { "--x": betX, "--y": betY },
        drawChips(view.bets[seat], view.rules.big_blind),
        el("b", amount(view.bets[seat])),
      ),
  ];
}

function middle({ view }) {
  const gathered = view.pot - view.bets.reduce((sum, bet) => sum + bet);
  const board = Array.from({ length: 5 }, (_, index) =>
    view.board[index] ? drawCard(view.board[index]) : el(".space"),
  );
  return el(
    ".middle",
    el(".community", board),
    el(".pot", drawChips(gathered, view.rules.big_blind), el("b", `Pot ${amount(view.pot)}`)),
  );
}

function draw(moment) {
  const seats = moment.seats.map((_, seat) => seatAt(moment, seat));
  return el(
    ".holdem",
    el(".felt", { ".heads-up": seats.length === 2 }, middle(moment), seats),
    moment.view.rules.hands > 1 && drawGraph(moment),
  );
}

function summary({ view, seats }) {
  if (!isOver(view)) return el("span.muted", "unfinished");
  const [winner, ...others] = view.winners;
  return [
    others.length ? "Split" : el(`span.key.hue-${winner}`, seats[winner].name),
    el("span.score", signed(view.payoffs[winner])),
  ];
}

/** By street, and then by the moves made on it, of which there are taken to be under a million. */
function progress({ view }) {
  const moves = view.history.filter((move) => move.street === view.street).length;
  return (STREETS.indexOf(view.street) + isOver(view)) * 1e6 + moves;
}

globalThis.picture = { draw, summary, progress };
