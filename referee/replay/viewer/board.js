// One game on the page: what a seat knew at a step, and the picture and words that show it.

const replay = JSON.parse(document.getElementById("replay").textContent);

class Game {
  static async load(told) {
    return Object.assign(new Game(), told, { views: await unpack(told.views) });
  }

  get steps() {
    return this.movers.length;
  }

  handAt(step) {
    return this.hands.find((hand) => step <= hand.last);
  }

  view(step, seat) {
    const index = (step - 1) * replay.watched.length + replay.watched.indexOf(seat);
    return decode(replay.schema, this.views[index]);
  }

  /** A seat's last view of each hand up to this step. A game has many, so they are kept. */
  endings(step, seat) {
    return this.hands
      .filter((hand) => hand.last <= step)
      .map((hand) => ((hand.endings ??= [])[seat] ??= this.view(hand.last, seat)));
  }

  /** What a picture is given. `seat` is null when everything is shown. */
  moment(step, seat) {
    const viewsAt = (number) =>
      replay.seatNames.map((_, each) =>
        seat === null || seat === each ? this.view(number, each) : undefined,
      );
    const views = viewsAt(step);
    const hand = this.handAt(step);
    const seatOrNull = (mover) => (mover >= 0 ? mover : null);
    return {
      number: step,
      mover: seatOrNull(this.movers[step - 1]),
      next: seatOrNull(this.movers[step] ?? this.forfeits.find((each) => !each.step)?.seat),
      views,
      view: views.find(Boolean),
      before: step > hand.first ? viewsAt(step - 1).find(Boolean) : undefined,
      seats: replay.seatNames.map((name, each) => ({ name, bot: this.bots[each] })),
      endings: () => this.endings(step, seat ?? replay.watched[0]),
    };
  }

  caption(step, seat) {
    const words = this.ownCaptions[seat]?.[step] ?? this.captions[step - 1];
    const forfeit = this.forfeits.find((each) => each.step === step);
    if (!forfeit) return words;
    return `${replay.seatNames[forfeit.seat]} forfeits, and the referee moves for it. ${words}`;
  }

  note(step, seat) {
    return seat === null || seat === this.movers[step - 1] ? this.notes[step] : undefined;
  }
}

/** `linkTo(step)` gives the address of a step of this game. */
function board(game, step, seat, linkTo, ...heading) {
  const hand = game.handAt(step);
  return el(
    "section.board",
    el(
      ".board-heading",
      el(
        "h2",
        game.sides.map((side, index) => [index > 0 && el("i.muted", " v "), el("bdi", side)]),
      ),
      heading,
      hand && el("span.muted.hand-number", `Hand ${game.hands.indexOf(hand) + 1}`),
    ),
    step === game.steps && ending(game, seat),
    hand && el(".picture", picture.draw(game.moment(step, seat))),
    hand &&
      el(
        ".words",
        el(".now", el("p.caption", game.caption(step, seat)), note(game, step, seat)),
        earlierSteps(game, hand, step, seat, linkTo),
      ),
  );
}

function note(game, step, seat) {
  const words = game.note(step, seat);
  return (
    words &&
    el("p.note", el("b", `${replay.seatNames[game.movers[step - 1]]}’s note `), el("bdi", words))
  );
}

function ending(game, seat) {
  const shown = game.forfeits.filter((each) => each.message && [null, each.seat].includes(seat));
  return el(
    ".ending",
    { ".forfeit": game.forfeits.length > 0 },
    el("p", el("b", "Result: "), `${game.result}.`),
    shown.map((each) => el("pre", each.message)),
  );
}

function earlierSteps(game, hand, step, seat, linkTo) {
  const lines = [];
  for (let each = step - 1; each >= hand.first; each--) {
    const words = el("div", game.caption(each, seat), note(game, each, seat));
    lines.push(el("li", el("a", { href: linkTo(each), "data-key": `${game.id} ${each}` }, each), words));
  }
  return el("ol.earlier", { "aria-label": "Earlier in this hand" }, lines);
}
