// The controls. Where the reader is stands in the address: #step=57&seat=2&game=1&beside=none

const games = await Promise.all(replay.games.map(Game.load));
const byId = (id) => document.getElementById(id);
const seatButtons = [...document.querySelectorAll("#seats button")];
let place;
let timer = null;

function placeIn(hash) {
  const asked = new URLSearchParams(hash.slice(1));
  const among = (name, choices) => choices.find((choice) => String(choice) === asked.get(name));
  const game = among("game", [...games.keys()]) ?? 0;
  const others = [...games.keys()].filter((each) => each !== game);
  return {
    game,
    step: Math.min(Math.max(parseInt(asked.get("step")) || 1, 1), games[game].steps),
    seat: among("seat", replay.watched) ?? replay.seat,
    beside: among("beside", [...others, "none"]) ?? others[0] ?? "none",
  };
}

/** The address of the present place with some changes. It leaves out what is the default. */
function addressOf(changes) {
  const { step, game, ...rest } = { ...place, ...changes };
  const usual = placeIn(`#game=${game}`);
  const unusual = Object.entries(rest).filter(([name, value]) => value !== usual[name]);
  return `#${new URLSearchParams([["step", step], ...(game ? [["game", game]] : []), ...unusual])}`;
}

function go(changes) {
  const address = addressOf(changes);
  show(placeIn(address));
  // Browsers refuse an address that changes many times a second, as under a held key.
  clearTimeout(go.pending);
  go.pending = setTimeout(() => history.replaceState(null, "", addressOf({})), 120);
}

function show(next) {
  const last = place;
  place = next;
  const { step, seat, beside } = place;
  const game = games[place.game];
  const boards = [board(game, step, seat, (each) => addressOf({ step: each }))];
  if (beside !== "none") boards.push(duplicateBoard());
  byId("boards").replaceChildren(...boards);
  byId("boards").classList.toggle("stepped", step === last?.step + 1);

  if (last?.game !== place.game || last.seat !== seat || last.beside !== beside) listHands();
  markHand(game.hands.indexOf(game.handAt(step)));
  for (const button of seatButtons) button.ariaPressed = button.value === String(seat ?? "");
  if (games.length > 1) byId("duplicate").checked = beside !== "none";
  document.querySelector("h1").textContent = `Game ${game.id}`;
  Object.assign(byId("slider"), { max: game.steps, value: step });
  Object.assign(byId("link"), {
    href: addressOf({}),
    textContent: `Step ${step} of ${game.steps}`,
  });
  byId("spoken").textContent = game.caption(step, seat) ?? "";
  if (step === game.steps) pause();
}

function duplicateBoard() {
  const other = games[place.beside];
  const step = other.stepBeside(games[place.game], place.step);
  const linkTo = (each) => addressOf({ game: place.beside, beside: place.game, step: each });
  const choices = [...games.keys()].filter((each) => each !== place.game);
  const next = choices[(choices.indexOf(place.beside) + 1) % choices.length];
  return board(other, step, place.seat, linkTo, [
    el(
      "a.follow",
      { href: linkTo(step), title: "Step through this game" },
      `Duplicate ${other.id}`,
    ),
    choices.length > 1 && el("a", { href: addressOf({ beside: next }) }, "Another"),
  ]);
}

function listHands() {
  const game = games[place.game];
  const items = game.hands.map((hand, index) => {
    const summary = picture.summary?.(game.moment(hand.last, place.seat));
    const label = [el("span.number", index + 1), summary ?? `Steps ${hand.first}–${hand.last}`];
    return el("li", el("a", { href: addressOf({ step: hand.first }) }, label));
  });
  byId("hands").replaceChildren(...items);
}

function markHand(index) {
  const list = byId("hands");
  const link = list.children[index]?.firstChild;
  if (!link || link.ariaCurrent) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.ariaCurrent = "step";
  list.scrollTo(
    link.offsetLeft - (list.clientWidth - link.offsetWidth) / 2,
    link.offsetTop - (list.clientHeight - link.offsetHeight) / 2,
  );
}

function play() {
  if (place.step === games[place.game].steps) go({ step: 1 });
  byId("play").ariaPressed = true;
  const endsHand = place.step === games[place.game].handAt(place.step)?.last;
  timer = setTimeout(
    () => {
      go({ step: place.step + 1 });
      if (timer) play();
    },
    byId("pace").value * (endsHand ? 2.5 : 1),
  );
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").ariaPressed = false;
}

function stepTo(step) {
  pause();
  go({ step });
}

const firstSteps = () => games[place.game].hands.map((hand) => hand.first);
const ACTIONS = {
  back: () => stepTo(place.step - 1),
  forward: () => stepTo(place.step + 1),
  "hand-back": () => stepTo(firstSteps().findLast((first) => first < place.step) ?? 1),
  "hand-forward": () =>
    stepTo(firstSteps().find((first) => first > place.step) ?? games[place.game].steps),
  play: () => (timer ? pause() : play()),
  duplicate: () => go({ beside: place.beside === "none" ? undefined : "none" }),
};
const KEYS = {
  arrowleft: ACTIONS.back,
  arrowright: ACTIONS.forward,
  pageup: ACTIONS["hand-back"],
  pagedown: ACTIONS["hand-forward"],
  home: () => stepTo(1),
  end: () => stepTo(games[place.game].steps),
  " ": ACTIONS.play,
  d: ACTIONS.duplicate,
  v: () => go({ seat: replay.watched[replay.watched.indexOf(place.seat) + 1] }),
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id)?.addEventListener("click", action);
for (const button of seatButtons) button.onclick = () => go({ seat: button.value });
byId("slider").oninput = (event) => stepTo(event.target.value);
addEventListener("hashchange", () => show(placeIn(location.hash)));
// A click leaves no focus behind, so that Space goes on meaning play.
addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const isControls = event.target.matches(
    event.key === " " ? "button, select, #duplicate" : "select",
  );
  if (!action || isControls || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
show(placeIn(location.hash));
