// Keeping a duplicate level with its game. Both take a step at once, and neither ever skips one.
// The one that reaches a later stage first, such as the opening lead, waits there for the other.

/** The steps of `other` that go with a step of `game`. There are several while `game` waits. */
function stepsBeside(game, step, other) {
  const ours = game.handAt(step);
  const sameNumber = other.hands[game.hands.indexOf(ours)];
  const theirs = [sameNumber, ...other.hands].find((each) => each?.luck === ours?.luck) ?? sameNumber;
  if (!theirs) return [other.steps];
  const [our, their] = [progressIn(game, ours), progressIn(other, theirs)];
  const [wanted, found] = [step - ours.first, []];
  for (let [at, beside] = [0, 0]; at <= wanted; ) {
    if (at === wanted) found.push(theirs.first + beside);
    const [weGo, theyGo] = [goesOn(our, at, their, beside), goesOn(their, beside, our, at)];
    if (!weGo && !theyGo) break;
    at += weGo;
    beside += theyGo;
  }
  return found;
}

/** Nobody waits for a hand that ends before it gets so far, as one that is thrown in does. */
function goesOn(own, at, others, beside) {
  const waits = others[beside] < own[at] && others.at(-2) >= own[at];
  return at < own.length - 1 && !waits;
}

function progressIn(game, hand) {
  return (hand.progress ??= Array.from(
    { length: hand.last - hand.first + 1 },
    (_, index) => picture.progress?.(game.moment(hand.first + index, replay.watched[0])) ?? index,
  ));
}
