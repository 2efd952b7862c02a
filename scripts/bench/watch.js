// Runs before the page's own scripts, and keeps what the benchmarks read in `watched`.
(() => {
  "use strict";

  const watched = {
    frames: 0,
    hurry: false, // frames follow one another without waiting for the screen
    /** @type {{press: number, release: number}[]} milliseconds from each until the next frame is painted */
    clicks: [],
    /** @type {WebAssembly.Memory | undefined} */
    memory: undefined,
  };

  const requestFrame = window.requestAnimationFrame.bind(window);
  let latest = -1;

  /** @param {() => void} task runs next, without the least delay that a timer has */
  function soon(task) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      task();
    };
    port2.postMessage(null);
    return 0;
  }

  window.requestAnimationFrame = (callback) => {
    if (watched.hurry) return soon(() => callback(performance.now()));
    return requestFrame((now) => {
      if (now !== latest) watched.frames++;
      latest = now;
      callback(now);
    });
  };

  // The time stamp is from before the event waited for the main thread.
  let pressed = 0;
  window.addEventListener("pointerdown", ({ timeStamp }) => (pressed = timeStamp), true);
  window.addEventListener("pointerup", ({ timeStamp }) => {
    requestFrame(() => soon(async () => {
      await window.regroupEasel.painted();
      watched.clicks.push({ press: performance.now() - pressed, release: performance.now() - timeStamp });
    }));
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
