// Requests to the server. Each fails with an Error whose message is for the reader.

const UNREACHED = "The server cannot be reached. Try again.";
const FROM_A_PROXY = {
  413: "The file is too large for the proxy in front of this site. Tell the organiser.",
  502: UNREACHED,
  503: UNREACHED,
  504: UNREACHED,
};

/** Only XMLHttpRequest tells how much of a body has gone. */
export function ask(method, path, { token, body, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, path);
    request.responseType = "json";
    if (token) request.setRequestHeader("Authorization", `Bearer ${encodeURIComponent(token)}`);
    request.upload.onprogress = onProgress;
    request.onerror = () => reject(new Error(UNREACHED));
    request.onload = () => {
      const { status, response } = request;
      if (status < 300 && response) return resolve(response);
      reject(new Error(response?.error ?? FROM_A_PROXY[status] ?? `The server answered with status ${status}.`));
    };
    request.send(body);
  });
}
