// Paints a display list on a canvas. web/internal/draw/pack.go describes the bytes.
(function () {
  "use strict";

  const [BOX, HATCH, ARC, PATH, CURVE, TEXT] = [0, 1, 2, 3, 4, 5];
  const SANS =
    "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, 'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', sans-serif";
  const MONO = "ui-monospace, Menlo, Consolas, monospace";
  const WEIGHTS = [400, 500, 650, 400];
  const MONO_FACE = 3;
  /** @type {CanvasTextAlign[]} */
  const ALIGNS = ["left", "center", "right"];
  const DASHES = [[], [4, 3]];
  const HATCH_PITCH = 6;
  const decoder = new TextDecoder();

  /** @type {Map<string, CanvasPattern>} */
  const patterns = new Map();

  /**
   * @param {number} color 0xRRGGBBAA
   * @returns {string}
   */
  function css(color) {
    return "#" + color.toString(16).padStart(8, "0");
  }

  /**
   * Returns diagonal stripes that are sharp at the given zoom.
   * @param {CanvasRenderingContext2D} context
   * @param {number} ground
   * @param {number} stripes
   * @param {number} zoom device pixels in one unit
   * @returns {CanvasPattern | string}
   */
  function hatch(context, ground, stripes, zoom) {
    const size = Math.max(2, Math.round(HATCH_PITCH * zoom));
    const key = `${ground} ${stripes} ${size}`;
    let pattern = patterns.get(key) ?? null;
    if (!pattern) {
      const tile = document.createElement("canvas");
      tile.width = tile.height = size;
      const pen = tile.getContext("2d");
      if (!pen) return css(ground);
      pen.scale(size / HATCH_PITCH, size / HATCH_PITCH);
      pen.fillStyle = css(ground);
      pen.fillRect(0, 0, HATCH_PITCH, HATCH_PITCH);
      pen.strokeStyle = css(stripes);
      pen.lineWidth = 1.4;
      pen.stroke(new Path2D("M-6 6L6 -6M-6 12L12 -6M0 12L12 0"));
      pattern = context.createPattern(tile, "repeat");
      if (!pattern) return css(ground);
      patterns.set(key, pattern);
    }
    pattern.setTransform(new DOMMatrix().scale(1 / zoom));
    return pattern;
  }

  /** One pass over a list. It remembers the context's state, because setting that is slow. */
  class Pass {
    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Uint8Array} bytes
     */
    constructor(context, bytes) {
      this.context = context;
      this.bytes = bytes;
      this.data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      this.offset = 0;
      this.zoom = 1;
      this.fill = this.stroke = this.dashed = this.font = -1;
    }

    word() {
      return this.data.getUint32((this.offset += 4) - 4, true);
    }

    float() {
      return this.data.getFloat32((this.offset += 4) - 4, true);
    }

    /** @param {number} color */
    useFill(color) {
      if (color !== this.fill) this.context.fillStyle = css((this.fill = color));
    }

    shape() {
      const head = this.word();
      const kind = head & 0xff;
      const fill = this.word();
      const stroke = this.word();
      const width = this.float();
      if (fill && kind !== HATCH) this.useFill(fill);
      if (kind === TEXT) {
        this.text((head >> 8) & 0xff, (head >> 16) & 0xff);
      } else if (this.outline(kind, fill, stroke)) {
        if (fill) this.context.fill();
        if (stroke) this.trace(stroke, width, head >> 24);
      }
    }

    /**
     * Makes a shape the current path, or paints it at once where that is quicker.
     * @param {number} kind
     * @param {number} fill
     * @param {number} stroke
     * @returns {boolean} whether there is a path to paint
     */
    outline(kind, fill, stroke) {
      const context = this.context;
      if (kind === BOX || kind === HATCH) return this.box(kind, fill, stroke);
      context.beginPath();
      if (kind === ARC) {
        const top = -Math.PI / 2;
        context.arc(this.float(), this.float(), this.float(), top, top + 2 * Math.PI * this.float());
        return true;
      }
      const count = this.word();
      context.moveTo(this.float(), this.float());
      if (kind === CURVE) {
        context.bezierCurveTo(this.float(), this.float(), this.float(), this.float(), this.float(), this.float());
      } else if (kind === PATH) {
        for (let i = 1; i < count; i++) context.lineTo(this.float(), this.float());
        if (fill) context.closePath();
      }
      return true;
    }

    /**
     * @param {number} kind
     * @param {number} fill
     * @param {number} stroke
     * @returns {boolean} as for outline
     */
    box(kind, fill, stroke) {
      const context = this.context;
      const x = this.float();
      const y = this.float();
      const width = this.float();
      const height = this.float();
      const radius = this.float();
      if (kind === HATCH) {
        // A negative number stands for the pattern, as no colour is one.
        if (this.fill !== -2 - stroke) context.fillStyle = hatch(context, fill, stroke, this.zoom);
        this.fill = -2 - stroke;
      } else if (radius || stroke || !fill) {
        context.beginPath();
        context.roundRect(x, y, width, height, radius);
        return true;
      }
      context.fillRect(x, y, width, height);
      return false;
    }

    /**
     * @param {number} color
     * @param {number} width
     * @param {number} dashed
     */
    trace(color, width, dashed) {
      if (color !== this.stroke) this.context.strokeStyle = css((this.stroke = color));
      if (dashed !== this.dashed) this.context.setLineDash(DASHES[(this.dashed = dashed)] ?? []);
      this.context.lineWidth = width;
      this.context.stroke();
    }

    /**
     * @param {number} face
     * @param {number} align
     */
    text(face, align) {
      const x = this.float();
      const y = this.float();
      const width = this.float();
      const size = this.float();
      const length = this.word();
      const text = decoder.decode(this.bytes.subarray(this.offset, this.offset + length));
      this.offset += (length + 3) & ~3;
      if (this.font !== size + 1000 * face) {
        this.font = size + 1000 * face;
        this.context.font = `${WEIGHTS[face]} ${size}px ${face === MONO_FACE ? MONO : SANS}`;
      }
      this.context.textAlign = ALIGNS[align] ?? "left";
      // Go estimated the width: a font that is wider is condensed, and so overlaps nothing.
      this.context.fillText(text, x, y, width + 2);
    }
  }

  /**
   * Sizes the canvas's pixels to the list and paints it, on a transparent ground.
   * @param {HTMLCanvasElement} canvas
   * @param {Uint8Array} bytes exactly one packed list
   * @param {number} dpr device pixels in one CSS pixel
   */
  function regroupPaint(canvas, bytes, dpr) {
    const context = canvas.getContext("2d");
    if (!context) return;
    const pass = new Pass(context, bytes);
    const width = pass.float();
    const height = pass.float();
    pass.zoom = pass.float() * dpr;
    const across = Math.round(width * pass.zoom);
    const down = Math.round(height * pass.zoom);
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    context.resetTransform();
    context.clearRect(0, 0, across, down);
    context.scale(pass.zoom, pass.zoom);
    context.lineJoin = "round";
    context.textRendering = "geometricPrecision";
    while (pass.offset < bytes.length) pass.shape();
  }

  Object.assign(globalThis, { regroupPaint });
})();
