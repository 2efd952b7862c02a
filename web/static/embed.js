// Defines <regroup-playground>, which runs Regroup in a frame of its own.
(() => {
  "use strict";

  const TAG = "regroup-playground";
  if (customElements.get(TAG)) return;

  const PAGE = new URL("index.html", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const FIRST_HEIGHT = "480px";
  const MAX_HEIGHT_PX = 10_000;
  const MAX_SCENARIO_BYTES = 1 << 20;
  const TURN_MS = 20_000;

  /**
   * Settles when the first frame has the wasm, which the others then find cached.
   * @type {Promise<unknown> | undefined}
   */
  let firstDownload;

  /** @param {unknown} error */
  const reason = (error) => (error instanceof Error ? error.message : String(error));

  class Playground extends HTMLElement {
    static observedAttributes = ["lang", "theme", "panels", "src", "lesson"];

    #root = this.attachShadow({ mode: "open" });
    #frame = document.createElement("iframe");
    #notice = document.createElement("p");
    #nearby = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void this.#open();
    }, { rootMargin: "400px" });
    /** @type {Map<number, {resolve: (state: object) => void, reject: (error: Error) => void}>} */
    #calls = new Map();
    #lastID = 0;
    #lastLoad = 0;
    /** @type {Promise<void> | undefined} */
    #opening;
    #running = false;

    connectedCallback() {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`:host { display: block } :host([hidden]) { display: none }
        iframe { display: block; width: 100%; border: 0 } p { margin: 0; padding: 1em; border: 1px solid; border-radius: 8px }`);
      this.#root.adoptedStyleSheets = [sheet];
      this.#frame = Object.assign(document.createElement("iframe"), { title: this.title || "Regroup", allow: "fullscreen; clipboard-write" });
      this.#frame.style.height = FIRST_HEIGHT;
      Object.assign(this.#notice, { role: "alert", hidden: true });
      this.#root.replaceChildren(this.#notice, this.#frame);
      window.addEventListener("message", this.#receive);
      this.#nearby.observe(this);
    }

    disconnectedCallback() {
      window.removeEventListener("message", this.#receive);
      this.#nearby.disconnect();
      this.#abandon("the playground was removed");
      this.#opening = undefined;
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (!this.#running) return;
      const change = name === "src" || name === "lesson" ? this.#loadContent() : this.#call("configure", this.#appearance());
      change.catch((error) => this.#complain(error));
    }

    /** @param {object} scenario @param {{t?: number, autoplay?: boolean}} [options] */
    load(scenario, options) { return this.#open().then(() => this.#show({ scenario, ...options })); }
    play() { return this.#command("play"); }
    pause() { return this.#command("pause"); }
    /** @param {number} t milliseconds */
    seek(t) { return this.#command("seek", { t }); }
    /** @param {object} action */
    act(action) { return this.#command("act", { action }); }
    state() { return this.#command("state"); }

    /** @param {string} type @param {object} [fields] */
    async #command(type, fields) {
      await this.#open();
      return this.#call(type, fields);
    }

    /** @param {string} type @param {object} [fields] @returns {Promise<object>} */
    #call(type, fields) {
      return new Promise((resolve, reject) => {
        if (!this.#running) throw new Error("the playground is not running");
        const id = ++this.#lastID;
        // A sandboxed frame has no origin to name.
        this.#frame.contentWindow?.postMessage({ regroup: 1, type, id, ...fields }, "*");
        this.#calls.set(id, { resolve, reject });
      });
    }

    #open() {
      this.#nearby.disconnect();
      return (this.#opening ??= this.#start().catch((error) => this.#complain(error)));
    }

    async #start() {
      const frame = this.#frame;
      // Inline JSON may not have been parsed yet.
      if (document.readyState === "loading") await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
      if (firstDownload) await firstDownload;
      if (frame !== this.#frame || !this.isConnected) return;
      const started = new Promise((resolve) => {
        for (const type of ["regroup-ready", "regroup-failed"]) this.addEventListener(type, resolve, { once: true });
      });
      firstDownload ??= Promise.race([started, new Promise((resolve) => setTimeout(resolve, TURN_MS))]);
      if (this.hasAttribute("sandbox")) frame.setAttribute("sandbox", this.getAttribute("sandbox") || "allow-scripts");
      frame.src = `${PAGE}#embed=1&autoplay=0`;
      await started;
      if (!this.#running) return;
      // Until it shows what was asked for, it would show something else.
      frame.style.opacity = "0";
      await this.#call("configure", this.#appearance());
      await this.#loadContent();
    }

    #appearance() {
      return {
        lang: this.closest("[lang]")?.getAttribute("lang") || undefined,
        theme: this.getAttribute("theme") || "auto",
        panels: this.getAttribute("panels")?.split(/[\s,]+/).filter(Boolean),
      };
    }

    async #loadContent() {
      const turn = ++this.#lastLoad;
      const scenario = await this.#scenario();
      if (turn !== this.#lastLoad) return;
      await this.#show({
        scenario,
        lesson: this.getAttribute("lesson") ?? undefined,
        t: this.getAttribute("start") ?? undefined,
        autoplay: this.hasAttribute("autoplay"),
      });
    }

    /** @param {object} content */
    async #show(content) {
      const state = await this.#call("load", content);
      this.#notice.hidden = true;
      Object.assign(this.#frame.style, { opacity: "", display: "" });
      return state;
    }

    // It is fetched here, with the page's origin, which the frame may not share.
    async #scenario() {
      const src = this.getAttribute("src");
      if (!src) return this.querySelector('script[type="application/json"]')?.textContent ?? undefined;
      const response = await fetch(src).catch((error) => Promise.reject(new Error(`${src}: ${reason(error)}`)));
      if (!response.ok) throw new Error(`${src}: HTTP ${response.status}`);
      const file = await response.blob();
      if (file.size > MAX_SCENARIO_BYTES) throw new Error(`${src}: a scenario may be 1 MB at most`);
      return file.text();
    }

    /** @param {MessageEvent} event */
    #receive = ({ source, data }) => {
      if (source !== this.#frame.contentWindow || data?.regroup !== 1) return;
      const call = this.#calls.get(data.id);
      this.#calls.delete(data.id);
      if (data.type === "error") call?.reject(new Error(data.message));
      else call?.resolve(data);
      if (data.type === "ready") this.#running = true;
      if (data.type === "failed") this.#abandon(data.message);
      if (data.type === "resize") this.#frame.style.height = `${Math.min(data.height, MAX_HEIGHT_PX)}px`;
      if (data.type !== "error") this.dispatchEvent(new CustomEvent(`regroup-${data.type}`, { detail: data }));
    };

    /** @param {string} why */
    #abandon(why) {
      this.#running = false;
      this.#calls.forEach(({ reject }) => reject(new Error(why)));
      this.#calls.clear();
    }

    /** @param {unknown} error */
    #complain(error) {
      Object.assign(this.#notice, { textContent: `Regroup: ${reason(error)}`, hidden: false });
      this.#frame.style.display = "none";
      this.dispatchEvent(new CustomEvent("regroup-error", { detail: { message: reason(error) } }));
    }
  }

  customElements.define(TAG, Playground);
})();
