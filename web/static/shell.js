// Starts the playground, explains if that fails, and serves the wasm's needs.
(() => {
  "use strict";

  const { load, program } = window.regroupLoader;
  const root = document.documentElement;
  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {Record<string, string>} */
  let data = {};

  /** @param {"unsupported" | "download" | "crash"} kind @param {unknown} detail */
  function explain(kind, detail) {
    root.dataset.state = "failed";
    element("mount").inert = true;
    element("shell-detail").textContent = String(detail);
    element(`shell-${kind}`).hidden = false;
    element("shell-failure").hidden = false;
    element("shell-reload").onclick = () => location.reload();
  }

  /** @param {string} detail @param {string} scenario */
  function crashed(detail, scenario) {
    console.error(detail);
    explain("crash", detail);
    element("shell-save").hidden = !scenario;
    element("shell-save").onclick = () => window.regroupFiles.saveFile("scenario.json", "application/json", scenario);
  }

  /** @param {boolean} on */
  function setFullScreen(on) {
    if (!document.fullscreenEnabled || on === Boolean(document.fullscreenElement)) return;
    (on ? root.requestFullscreen() : document.exitFullscreen()).catch(console.warn);
  }

  window.regroupShell = {
    ...window.regroupFiles,
    framed: window.parent !== window,
    crashed,
    setFullScreen,
    listData: () => Object.keys(data),
    /** @param {string} path */
    readData: (path) => (Object.hasOwn(data, path) ? new TextEncoder().encode(data[path]) : null),
    started() {
      root.dataset.state = "ready";
      element("mount").inert = false;
    },
  };

  async function start() {
    if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
      explain("unsupported", navigator.userAgent);
      return;
    }
    const bar = /** @type {HTMLProgressElement} */ (element("shell-progress"));
    let run, bundle;
    try {
      [run, bundle] = await Promise.all([program("main", (fraction) => (bar.value = fraction)), load("data")]);
      data = JSON.parse(new TextDecoder().decode(bundle));
    } catch (error) {
      explain(error instanceof WebAssembly.CompileError ? "unsupported" : "download", error);
      return;
    }
    await run();
    crashed("The program has stopped.", "");
  }

  void start();
})();
