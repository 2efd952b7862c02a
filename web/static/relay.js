// Relays messages between the embedding page and the wasm, which validates them.
(() => {
  "use strict";

  const MAX_WAITING = 100;
  const framed = window.parent !== window;
  /** @type {string[]} */
  const waiting = [];
  /** @type {((message: string) => void) | undefined} */
  let deliver;

  /** Whoever embeds the playground may hear it, so any origin will do. @param {string} message */
  function post(message) {
    if (framed) window.parent.postMessage(JSON.parse(message), "*");
  }

  /** @param {(message: string) => void} handle */
  function onMessage(handle) {
    // What came during the download is delivered once the wasm has started.
    queueMicrotask(() => {
      deliver = handle;
      waiting.splice(0).forEach((message) => handle(message));
    });
  }

  /** @param {MessageEvent} event */
  function receive({ source, data }) {
    if (source !== window.parent || data?.regroup === undefined) return;
    let message;
    try {
      message = JSON.stringify(data);
    } catch {
      const id = ["string", "number"].includes(typeof data.id) ? data.id : undefined;
      post(JSON.stringify({ regroup: 1, type: "error", id, message: "a message must be plain JSON" }));
      return;
    }
    if (deliver) deliver(message);
    else if (waiting.length < MAX_WAITING) waiting.push(message);
  }

  if (framed) {
    window.addEventListener("message", receive);
    const mount = /** @type {HTMLElement} */ (document.getElementById("mount"));
    new ResizeObserver(() => {
      const height = Math.ceil(mount.getBoundingClientRect().height);
      if (height > 0) post(JSON.stringify({ regroup: 1, type: "resize", height }));
    }).observe(mount);
  }

  window.regroupRelay = { framed, post, onMessage };
})();
