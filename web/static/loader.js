// Gets the site's payloads: the two programs and the data, each gzipped.
(() => {
  "use strict";

  /** @type {Manifest} */
  const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");

  /** @param {string} name @returns {Promise<Response>} */
  async function download(name) {
    const response = await fetch(manifest.payloads[name].url);
    if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
    return response;
  }

  /**
   * Loads the script that carries a payload, for where fetch is refused.
   * @param {string} name @returns {Promise<string>}
   */
  function carry(name) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = manifest.payloads[name].script;
      script.onload = () => {
        resolve(script.dataset.payload ?? "");
        script.remove();
      };
      script.onerror = () => reject(new Error(`${script.src}: not loaded`));
      document.head.append(script);
    });
  }

  /** @param {string} base64 */
  function decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Response(bytes);
  }

  /** @param {string} name @returns {Promise<Response>} */
  async function open(name) {
    const inline = document.getElementById(`payload-${name}`);
    if (inline) return decode(inline.textContent ?? "");
    // A sandboxed frame or a file has no origin, and could fetch only with CORS.
    if (window.origin === "null" || location.protocol === "file:") return decode(await carry(name));
    return download(name);
  }

  /**
   * Returns a payload, unpacked.
   * @param {string} name @param {(fraction: number) => void} [progress]
   * @returns {Promise<ArrayBuffer>}
   */
  async function load(name, progress) {
    let received = 0;
    const meter = new TransformStream({
      transform(chunk, output) {
        received += chunk.length;
        progress?.(received / manifest.payloads[name].bytes);
        output.enqueue(chunk);
      },
    });
    const { body } = await open(name);
    return new Response(body?.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  /**
   * Loads a Go program and returns the function that runs it.
   * @param {string} name @param {(fraction: number) => void} [progress]
   */
  async function program(name, progress) {
    const go = new Go();
    const { instance } = await WebAssembly.instantiate(await load(name, progress), go.importObject);
    return () => go.run(instance);
  }

  window.regroupLoader = { manifest, load, program };
})();
