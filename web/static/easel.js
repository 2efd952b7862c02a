// Hands the page's canvases to a worker, which takes painting and rasterising off this thread.
// Where no worker starts, they are painted here.
(() => {
  "use strict";

  /** @type {Worker | undefined} once it has answered */
  let worker;
  /** @type {WeakMap<HTMLCanvasElement, number>} */
  const numbers = new WeakMap();
  let handedOver = 0;
  /** @type {Error | undefined} */
  let failure;
  /** @type {((answered: boolean) => void)[]} */
  const asking = [];

  /** @param {Worker} painter @param {EaselRequest} request @returns {Promise<boolean>} */
  function ask(painter, request) {
    painter.postMessage(request);
    return new Promise((resolve) => asking.push(resolve));
  }

  async function start() {
    if (!("transferControlToOffscreen" in HTMLCanvasElement.prototype)) return;
    const started = await window.regroupLoader.startWorker("easel");
    started.onmessage = () => asking.shift()?.(true);
    started.onerror = () => asking.shift()?.(false);
    if (!(await ask(started, "finish"))) return;
    worker = started;
    started.onerror = ({ message }) => (failure = new Error(`painting: ${message}`));
    // A browser may drop a hidden tab's pictures, and a paused page would not paint them again.
    document.addEventListener("visibilitychange", () => document.hidden || started.postMessage("repaint"));
  }

  /** @param {HTMLCanvasElement} canvas @param {Uint8Array} bytes @param {number} dpr */
  function paint(canvas, bytes, dpr) {
    if (failure) throw failure; // The page then says that it has stopped, rather than show an old picture.
    if (!worker) return window.regroupPaint(canvas, bytes, dpr);
    /** @type {Painting} */
    const painting = { number: numbers.get(canvas) ?? handedOver, bytes: bytes.slice(), dpr };
    if (painting.number === handedOver) {
      numbers.set(canvas, handedOver++);
      painting.canvas = canvas.transferControlToOffscreen();
    }
    worker.postMessage(painting, [painting.bytes.buffer, ...(painting.canvas ? [painting.canvas] : [])]);
  }

  window.regroupEasel = {
    ready: start().catch(console.warn),
    paint,
    painted: async () => worker && ask(worker, "finish"),
  };
})();
