import { refresh } from "./refresh.js";

const RETRY_MILLISECONDS = 3000;
let shown = document.querySelector("main").dataset.edition;
let source;

/** Only a visible tab listens, since a browser allows a site six connections in all. */
function listen() {
  source?.close();
  if (document.hidden) return;
  source = new EventSource(new URL("../events", import.meta.url));
  source.onmessage = async ({ data }) => {
    document.body.classList.remove("offline");
    const edition = JSON.parse(data);
    if (edition === shown) return;
    shown = edition;
    await refresh().catch(() => {
      shown = null;
      retry();
    });
  };
  source.onerror = retry;
}

/** A browser gives up for good on a proxy's error page, so the retrying is ours. */
function retry() {
  document.body.classList.add("offline");
  source.close();
  setTimeout(listen, RETRY_MILLISECONDS);
}

document.addEventListener("visibilitychange", listen);
listen();
