// Runs the incident program off the page's thread. The first message is its
// wasm; each later one is a request, and gets one reply.
(() => {
  "use strict";

  /** @type {Promise<(request: Uint8Array) => Outcome> | undefined} */
  let serving;

  /** @param {ArrayBuffer} wasm @returns {Promise<(request: Uint8Array) => Outcome>} */
  function start(wasm) {
    return new Promise((resolve, reject) => {
      self.regroupServe = resolve;
      const go = new Go();
      WebAssembly.instantiate(wasm, go.importObject)
        .then(({ instance }) => go.run(instance))
        .then(() => reject(new Error("the program stopped as it started")), reject);
    });
  }

  self.onmessage = async ({ data }) => {
    if (!serving) {
      serving = start(data);
      return;
    }
    // No outcome means that the program is dead, as after running out of memory.
    self.postMessage(await serving.then((answer) => answer(data)).catch(console.warn));
  };
})();
