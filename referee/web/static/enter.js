import { ask } from "./asking.js";
import { beginUpload, follow } from "./check.js";
import { refresh } from "./refresh.js";

const byId = (id) => document.getElementById(id);
let isBusy = false;

/** One thing at a time, so that a double click does it once. */
async function attempt(action) {
  if (isBusy) return;
  setBusy(true);
  byId("refusal").hidden = true;
  try {
    await action();
  } catch (error) {
    Object.assign(byId("refusal"), { textContent: error.message, hidden: false });
    byId("check").hidden = true;
  } finally {
    setBusy(false);
  }
}

function setBusy(busy) {
  isBusy = busy;
  document.querySelector("form.card button")?.setAttribute("aria-disabled", busy);
}

async function signIn(token) {
  await ask("POST", "session", { token });
  location.reload();
}

/** A whole link may be pasted. One to another contest is not for this site to see. */
function tokenIn(text) {
  const [, site, token] = text.match(/(https?:\/\/\S+\/)enter\.html#(\w*)/) ?? [];
  if (!site) return text.trim().split("#").at(-1);
  if ([byId("sign-in").dataset.site, new URL(".", location).href].includes(site)) return token;
  throw new Error(`That link is for ${site}. If this contest has moved from there, paste only what follows the #.`);
}

function signInByLink() {
  const token = location.hash.slice(1);
  if (!token || byId(token)) return;
  history.replaceState(null, "", location.pathname);
  attempt(() => signIn(token));
}

async function upload() {
  const [file] = byId("file").files;
  const query = new URLSearchParams({ file: file.name, name: byId("name").value, size: file.size });
  await ask("GET", `uploads/ready?${query}`);
  // Some browsers will not read a file that has been edited since it was chosen.
  const body = await file.arrayBuffer().catch(() => {
    byId("file").value = "";
    throw new Error(`${file.name} has changed or moved since you chose it. Choose it again.`);
  });
  const { id } = await ask("POST", `uploads?${query}`, { body, onProgress: beginUpload() });
  byId("file").value = "";
  follow(id);
  refresh().catch(console.warn);
}

async function retire() {
  await ask("DELETE", "entry");
  byId("check").hidden = true;
  await refresh();
}

async function signOut() {
  await ask("DELETE", "session");
  location.reload();
}

function onSubmit(id, action) {
  byId(id)?.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

onSubmit("sign-in", () => signIn(tokenIn(byId("token").value)));
onSubmit("upload", upload);
// The second click of a double click may come after a small file has gone.
document.querySelector("#upload button")?.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
byId("sign-out")?.addEventListener("click", () => attempt(signOut));
byId("really-retire")?.addEventListener("click", () => attempt(retire));
document.addEventListener("click", ({ target }) => {
  if (target.id === "retire") byId("retiring").showModal();
  if (target.dataset.upload && !isBusy) {
    follow(target.dataset.upload);
    byId("check").focus();
  }
});
// Until now, a form would have been posted by the browser itself, and refused.
for (const button of document.querySelectorAll("button:disabled")) button.disabled = false;
addEventListener("hashchange", signInByLink);
signInByLink();

const unfinished = document.querySelector("[data-follow]");
if (unfinished) follow(unfinished.dataset.upload);
