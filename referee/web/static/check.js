// The panel that follows an upload and its check.

import { refresh } from "./refresh.js";

const byId = (id) => document.getElementById(id);
let source;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function clear(status) {
  byId("findings").replaceChildren();
  byId("output").replaceChildren();
  Object.assign(byId("printed"), { open: true, hidden: true });
  Object.assign(byId("status"), { textContent: status, className: "" });
  byId("progress").hidden = true;
  byId("check").hidden = false;
}

/** Give the panel to a new upload. The function that this returns shows how much has gone. */
export function beginUpload() {
  source?.close();
  clear("Uploading…");
  Object.assign(byId("progress"), { value: 0, hidden: false });
  return ({ loaded, total }) => (byId("progress").value = loaded / (total || 1));
}

const show = {
  status({ text }) {
    byId("status").textContent = text;
  },
  output({ text }) {
    byId("printed").hidden = false;
    byId("output").append(text);
  },
  finding({ step, passed, text }) {
    const [first, ...rest] = text.split("\n");
    const item = element("li", "", passed ? "" : "failed");
    item.append(element("b", step), element("span", first));
    if (rest.length) item.append(element("pre", rest.join("\n"), "failure"));
    byId("findings").append(item);
    byId("status").textContent = "Checking…";
  },
  verdict({ playing, text }) {
    source.close();
    byId("printed").open = false;
    Object.assign(byId("status"), { textContent: `${text} `, className: playing ? "" : "bad" });
    if (playing) byId("status").append(Object.assign(element("a", "See the standings"), { href: "index.html" }));
    refresh().catch(console.warn);
  },
};

/** A stream starts from the check's beginning, also when it is opened again after a restart. */
export function follow(id) {
  source?.close();
  clear("");
  source = new EventSource(`uploads/${id}`);
  source.onopen = () => clear("");
  source.onerror = () => show.status({ text: "The connection broke. The upload is stored, and will be checked." });
  source.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    show[event.event](event);
  };
}
