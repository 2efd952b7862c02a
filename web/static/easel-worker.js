// Paints the canvases that easel.js hands over. Lists that come faster than that are passed over.
(() => {
  "use strict";

  /** @type {Required<Painting>[]} the latest for each canvas */
  const latest = [];
  /** @type {Set<number>} */
  const due = new Set();

  function finish() {
    for (const number of due) {
      due.delete(number);
      const { canvas, bytes, dpr } = latest[number];
      self.regroupPaint(canvas, bytes, dpr);
    }
  }

  /** @param {number} number */
  function schedule(number) {
    if (due.size === 0) setTimeout(finish);
    due.add(number);
  }

  self.onmessage = (/** @type {MessageEvent<EaselRequest>} */ { data }) => {
    if (data === "finish") {
      finish();
      self.postMessage("finished");
    } else if (data === "repaint") {
      for (const { canvas, number } of latest) {
        canvas.width = 1; // No list fits that, so all is painted.
        schedule(number);
      }
    } else {
      latest[data.number] = { ...latest[data.number], ...data };
      schedule(data.number);
    }
  };
})();
