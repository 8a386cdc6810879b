// The Liar's Dice table: the seats clockwise from the top, and the standing bid in the middle.

// The spots of each face, on a grid of three by three.
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
// Where the seats are, in hundredths of the table, for each number of seats.
const PLACES = {
  2: [[50, 17], [50, 83]],
  3: [[50, 17], [78, 78], [22, 78]],
  4: [[50, 15], [80, 50], [50, 85], [20, 50]],
  5: [[50, 14], [80, 43], [72, 84], [28, 84], [20, 43]],
  6: [[50, 13], [80, 33], [80, 67], [50, 87], [20, 67], [20, 33]],
};

/** A die, or with no face one under its cup. */
function die(face, ...attributes) {
  const spots = SPOTS[face ?? 0].map((spot) =>
    svg("circle", {
      cx: 26 + (spot % 3) * 24,
      cy: 26 + Math.floor(spot / 3) * 24,
      r: face === 1 ? 13 : 9.5,
    }),
  );
  const described = { viewBox: "0 0 100 100", role: "img", "aria-label": face ?? "a hidden die" };
  return svg("svg.die", described, { ".covered": !face, ".one": face === 1 }, attributes, spots);
}

const bidText = ({ count, face }) => el("span.bid", `${count} ×`, die(face));
const isChallenged = (view) => view.shown.length > 0;

function counts(view, face) {
  const bid = view.bids.at(-1);
  return face === bid.face || (face === 1 && view.rules.wild_ones);
}

function bubble({ view, mover }, seat) {
  if (isChallenged(view) && seat === mover) return el(".bubble", "Liar!");
  const bid = view.bids.findLast((each) => each.seat === seat);
  return bid && el(".bubble", { ".old": seat !== mover }, bidText(bid));
}

function seatAt(moment, seat) {
  const { view, views, seats, next } = moment;
  const [x, y] = PLACES[seats.length][seat];
  const faces =
    view.shown[seat]?.dice ?? views[seat]?.dice ?? Array.from({ length: view.dice_counts[seat] });
  const dice = faces.map((face) =>
    die(face, isChallenged(view) && { [counts(view, face) ? ".counts" : ".idle"]: true }),
  );
  return el(
    ".seat",
    { "--x": x, "--y": y, ".near": y > 50, ".out": !faces.length },
    plate(seats[seat], { ".to-move": seat === next, ".loser": seat === view.loser }),
    el(".cup", dice.length ? dice : el("span", "Out")),
    bubble(moment, seat),
  );
}

function middle({ view, seats }) {
  const bid = view.bids.at(-1);
  const total = view.dice_counts.reduce((sum, count) => sum + count);
  const found = view.shown.flatMap((cup) => cup.dice).filter((face) => counts(view, face)).length;
  const lines = isChallenged(view)
    ? [`There ${found === 1 ? "is" : "are"} ${found}`, `${seats[view.loser].name} loses a die`]
    : [`${total} dice`, view.rules.wild_ones && "Ones are wild"];
  return el(
    ".middle",
    el(".standing", bid ? bidText(bid) : "No bid"),
    lines.map((line) => el("p", line)),
  );
}

function draw(moment) {
  const seats = moment.seats.map((_, seat) => seatAt(moment, seat));
  return el(".felt.dice", { ".crowded": seats.length > 3 }, middle(moment), seats);
}

function summary({ view }) {
  if (!isChallenged(view)) return el("span.muted", "unfinished");
  const left = view.dice_counts.map((count, seat) => count - (seat === view.loser));
  return [bidText(view.bids.at(-1)), el("span.score", left.join("–"))];
}

globalThis.picture = { draw, summary };
