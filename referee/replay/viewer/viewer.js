// The controls. Where the reader is stands in the address: #step=57&seat=2&game=1&beside=none
// Its `waited` counts the steps that the duplicate has taken alone, while the game stood at its step.

const games = await Promise.all(replay.games.map(Game.load));
const byId = (id) => document.getElementById(id);
const seatButtons = [...document.querySelectorAll("#seats button")];
let place;
let timer = null;

const othersThan = (game) => [...games.keys()].filter((each) => each !== game);

function placeIn(hash) {
  const asked = new URLSearchParams(hash.slice(1));
  const among = (name, choices) => choices.find((choice) => String(choice) === asked.get(name));
  const game = among("game", [...games.keys()]) ?? 0;
  const others = othersThan(game);
  const found = {
    game,
    step: Math.min(Math.max(parseInt(asked.get("step")) || 1, 1), games[game].steps),
    seat: among("seat", replay.watched) ?? replay.seat,
    beside: among("beside", [...others, "none"]) ?? others[0] ?? "none",
  };
  return { ...found, waited: among("waited", [...duplicateSteps(found).keys()]) ?? 0 };
}

/** None in a seat's view, since the duplicate's play shows cards that the seat did not know. */
function duplicateSteps({ game, step, seat, beside }) {
  return seat !== null || beside === "none" ? [] : stepsBeside(games[game], step, games[beside]);
}

/** The changes that go one step on, in either game or both. There are none at the end. */
function onward() {
  if (place.waited < duplicateSteps(place).length - 1) return { waited: place.waited + 1 };
  return place.step < games[place.game].steps ? { step: place.step + 1 } : null;
}

function backward() {
  if (place.waited > 0) return { waited: place.waited - 1 };
  if (place.step <= 1) return null;
  const step = place.step - 1;
  return { step, waited: Math.max(duplicateSteps({ ...place, step }).length - 1, 0) };
}

/** The address of the present place with some changes. It leaves out what is the default. */
function addressOf(changes) {
  const waited = "step" in changes ? 0 : place.waited;
  const { step, game, ...rest } = { ...place, waited, ...changes };
  const usual = { seat: replay.seat, beside: othersThan(game)[0] ?? "none", waited: 0 };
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
  const { step, seat, beside, waited } = place;
  const game = games[place.game];
  const focused = document.activeElement;
  const waits = waited > 0 && el("span.waits", "Waits for the duplicate");
  const boards = [board(game, step, seat, (each) => addressOf({ step: each }), waits)];
  const steps = [step, duplicateSteps(place)[waited]];
  if (steps[1] !== undefined) boards.push(duplicateBoard(steps[1]));
  boards.forEach((each, index) => each.classList.toggle("stepped", steps[index] === show.steps?.[index] + 1));
  show.steps = steps;
  byId("boards").replaceChildren(...boards);

  if (last?.game !== place.game || last.seat !== seat || last.beside !== beside) listHands();
  markHand(game.hands.indexOf(game.handAt(step)));
  for (const button of seatButtons) button.ariaPressed = button.value === String(seat ?? "");
  if (games.length > 1) byId("duplicate").checked = boards.length > 1;
  document.querySelector("h1").textContent = `Game ${game.id}`;
  Object.assign(byId("slider"), { max: game.steps, value: step });
  Object.assign(byId("link"), {
    href: addressOf({}),
    textContent: `Step ${step} of ${game.steps}`,
  });
  byId("spoken").textContent = waited
    ? `In the duplicate: ${games[beside].caption(steps[1], seat)}`
    : (game.caption(step, seat) ?? "");
  if (!focused.isConnected) refocus(focused.dataset.key);
  if (!onward()) pause();
}

/** What had the focus has been drawn again. If it is gone, the keys go on from the boards. */
function refocus(key) {
  const same = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  (same ?? byId("boards")).focus({ preventScroll: true });
}

function duplicateBoard(step) {
  const other = games[place.beside];
  const linkTo = (each) => {
    const waited = Math.max(stepsBeside(other, each, games[place.game]).indexOf(place.step), 0);
    return addressOf({ game: place.beside, beside: place.game, step: each, waited });
  };
  const choices = othersThan(place.game);
  const next = choices[(choices.indexOf(place.beside) + 1) % choices.length];
  return board(other, step, place.seat, linkTo, [
    el(
      "a.follow",
      { href: linkTo(step), title: "Step through this game", "data-key": "follow" },
      `Duplicate ${other.id}`,
    ),
    choices.length > 1 && el("a", { href: addressOf({ beside: next, waited: 0 }), "data-key": "another" }, "Another"),
  ]);
}

function listHands() {
  const game = games[place.game];
  const items = game.hands.map((hand, index) => {
    const summary = picture.summary?.(game.moment(hand.last, place.seat));
    const label = [el("span.number", index + 1), summary ?? `Steps ${hand.first}–${hand.last}`];
    return el("li", el("a", { href: addressOf({ step: hand.first }), "data-key": `hand ${index}` }, label));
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
  if (!onward()) go({ step: 1 });
  byId("play").ariaPressed = true;
  const endsHand = place.step === games[place.game].handAt(place.step)?.last && !onward()?.waited;
  timer = setTimeout(
    () => {
      go(onward() ?? {});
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

function move(changes) {
  pause();
  go(changes ?? {});
}

const stepTo = (step) => move({ step });

function toggleDuplicate() {
  if (duplicateSteps(place).length) return go({ beside: "none" });
  go({ seat: null, beside: place.beside === "none" ? undefined : place.beside });
}

async function copyLink(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  try {
    await navigator.clipboard.writeText(byId("link").href);
    byId("copied").textContent = "The link to this step is copied.";
  } catch {
    byId("copied").textContent = "Copy this step’s link from the address bar.";
  }
  clearTimeout(copyLink.pending);
  copyLink.pending = setTimeout(() => byId("copied").replaceChildren(), 3000);
}

/** The way back leads to the page of the site that the reader came from, with its filters. */
function rememberHome(home) {
  const site = home.href.replace(/[^/]*$/, "");
  const from = document.referrer;
  if (site && from.startsWith(site) && !from.startsWith(`${site}games/`)) home.href = from;
}

const firstSteps = () => games[place.game].hands.map((hand) => hand.first);
const ACTIONS = {
  back: () => move(backward()),
  forward: () => move(onward()),
  "hand-back": () => stepTo(firstSteps().findLast((first) => first < place.step) ?? 1),
  "hand-forward": () =>
    stepTo(firstSteps().find((first) => first > place.step) ?? games[place.game].steps),
  play: () => (timer ? pause() : play()),
  duplicate: toggleDuplicate,
};
const KEYS = {
  arrowleft: ACTIONS.back,
  arrowright: ACTIONS.forward,
  pageup: ACTIONS["hand-back"],
  pagedown: ACTIONS["hand-forward"],
  home: () => stepTo(1),
  end: () => stepTo(games[place.game].steps),
  " ": ACTIONS.play,
  d: () => games.length > 1 && toggleDuplicate(),
  v: () => go({ seat: replay.watched[replay.watched.indexOf(place.seat) + 1] }),
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id)?.addEventListener("click", action);
for (const button of seatButtons) button.onclick = () => go({ seat: button.value });
byId("link").onclick = copyLink;
document.querySelectorAll(".home").forEach(rememberHome);
byId("slider").oninput = (event) => stepTo(event.target.value);
addEventListener("hashchange", () => show(placeIn(location.hash)));
// A click leaves no focus behind, so that Space goes on meaning play.
addEventListener("click", (event) => event.detail && event.target.closest("button, input")?.blur());
byId("pace").onpointerdown = ({ currentTarget: pace }) => (pace.onchange = () => pace.blur());
byId("pace").onblur = ({ target }) => (target.onchange = null);
addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const isControls = event.key === " " && event.target.matches("button, select, #duplicate");
  if (!action || isControls || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
show(placeIn(location.hash || `#step=${replay.step}`));
