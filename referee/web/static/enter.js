import { refresh } from "./refresh.js";

const byId = (id) => document.getElementById(id);
let source;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

async function ask(path, options) {
  const response = await fetch(path, options);
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

async function showingRefusal(action) {
  byId("refusal").hidden = true;
  try {
    await action();
  } catch (error) {
    const words = error instanceof TypeError ? "The server cannot be reached. Try again." : error.message;
    Object.assign(byId("refusal"), { textContent: words, hidden: false });
    byId("check").hidden = true;
  }
}

async function signIn(token) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(token.trim())}` };
  await ask("session", { method: "POST", headers });
  location.reload();
}

function signInByLink() {
  const token = location.hash.slice(1);
  if (!token || byId(token)) return;
  history.replaceState(null, "", location.pathname);
  showingRefusal(() => signIn(token));
}

async function upload() {
  const [file] = byId("file").files;
  const query = new URLSearchParams({ file: file.name, name: byId("name").value, size: file.size });
  source?.close();
  await ask(`uploads/ready?${query}`);
  clearCheck("Uploading…");
  const { id } = await ask(`uploads?${query}`, { method: "POST", body: file });
  byId("file").value = ""; // A browser will not read a chosen file again once it has been edited.
  follow(id);
  listUploads();
}

function listUploads() {
  refresh("#uploads, #entrants").catch(console.warn);
}

function clearCheck(status) {
  byId("findings").replaceChildren();
  byId("output").replaceChildren();
  Object.assign(byId("printed"), { open: true, hidden: true });
  Object.assign(byId("status"), { textContent: status, className: "" });
  byId("check").hidden = false;
}

const show = {
  status({ text }) {
    byId("status").textContent = text;
  },
  output({ text }) {
    const output = byId("output");
    byId("printed").hidden = false;
    output.append(text);
    output.scrollTop = output.scrollHeight;
  },
  finding({ step, passed, text }) {
    const [first, ...rest] = text.split("\n");
    const item = element("li", "", passed ? "" : "failed");
    item.append(element("b", step), element("span", first));
    if (rest.length) item.append(element("pre", rest.join("\n"), "failure"));
    byId("findings").append(item);
    byId("status").textContent = "Checking…";
  },
  verdict({ bot, text }) {
    source.close();
    byId("printed").open = false;
    Object.assign(byId("status"), { textContent: `${text} `, className: bot ? "" : "bad" });
    if (bot) byId("status").append(Object.assign(element("a", "See the standings"), { href: "index.html" }));
    listUploads();
  },
};

/** A stream starts from the check's beginning, also when it is opened again after a restart. */
function follow(id) {
  source?.close();
  source = new EventSource(`uploads/${id}`);
  source.onopen = () => clearCheck("");
  source.onerror = () => show.status({ text: "The connection broke. The upload is stored, and will be checked." });
  source.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    show[event.event](event);
  };
}

function onSubmit(id, action) {
  byId(id)?.addEventListener("submit", (event) => {
    event.preventDefault();
    showingRefusal(action);
  });
}

onSubmit("sign-in", () => signIn(byId("token").value));
onSubmit("upload", upload);
byId("sign-out")?.addEventListener("click", () =>
  showingRefusal(async () => {
    await ask("session", { method: "DELETE" });
    location.reload();
  }),
);
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.upload) return;
  clearCheck("");
  byId("check").focus();
  follow(target.dataset.upload);
});
// Until now, a form would have been posted by the browser itself, and refused.
for (const button of document.querySelectorAll("button:disabled")) button.disabled = false;
addEventListener("hashchange", signInByLink);
signInByLink();

const unfinished = document.querySelector("[data-follow]");
if (unfinished) follow(unfinished.dataset.upload);
for (const time of document.querySelectorAll("time")) {
  const options = { dateStyle: "medium", timeStyle: "short" };
  time.append(`, which for you is ${new Date(time.dateTime).toLocaleString(undefined, options)}`);
}
