// Runs before the page's own scripts, and keeps what the benchmarks read in `watched`.
(() => {
  "use strict";

  const watched = {
    frames: 0,
    /** @type {number[]} milliseconds from each release of the mouse to the end of the next frame */
    clicks: [],
    /** @type {WebAssembly.Memory | undefined} */
    memory: undefined,
  };

  const requestFrame = window.requestAnimationFrame.bind(window);
  let latest = -1;
  window.requestAnimationFrame = (callback) =>
    requestFrame((now) => {
      if (now !== latest) watched.frames++;
      latest = now;
      callback(now);
    });

  // The time stamp is from before the event waited for the main thread.
  window.addEventListener("pointerup", ({ timeStamp }) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => watched.clicks.push(performance.now() - timeStamp);
    requestFrame(() => port2.postMessage(null));
  }, true);

  const instantiate = WebAssembly.instantiate;
  Object.assign(WebAssembly, {
    /** @param {BufferSource} bytes @param {WebAssembly.Imports} imports */
    async instantiate(bytes, imports) {
      const made = await instantiate(bytes, imports);
      watched.memory = /** @type {WebAssembly.Memory} */ (made.instance.exports.mem);
      return made;
    },
  });

  Object.assign(window, { watched });
})();
