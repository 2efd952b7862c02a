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

  /** The side of the squares in which changes are tracked, in device pixels. */
  const TILE = 16;
  const HEADER_WORDS = 3;
  const PLACE_BITS = 15;

  /** Where a shape may be in a list, by its hash. A wrong guess only costs some repainting. */
  const places = new Int32Array(1 << PLACE_BITS);
  /** @type {WeakMap<HTMLCanvasElement, Listing>} what each canvas shows */
  const shown = new WeakMap();
  /** @type {Map<number, string>} */
  const colors = new Map();
  /** @type {Map<string, CanvasPattern>} */
  const patterns = new Map();

  /**
   * @param {number} color 0xRRGGBBAA
   * @returns {string}
   */
  function css(color) {
    let text = colors.get(color);
    if (!text) colors.set(color, (text = "#" + color.toString(16).padStart(8, "0")));
    return text;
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

  /** A copy of a list, with where each shape starts. */
  class Listing {
    /** @param {Uint8Array} bytes @param {number} dpr */
    constructor(bytes, dpr) {
      this.bytes = bytes.slice();
      const words = (this.words = new Uint32Array(this.bytes.buffer));
      this.floats = new Float32Array(this.bytes.buffer);
      this.zoom = this.floats[2] * dpr;
      this.across = Math.round(this.floats[0] * this.zoom);
      this.down = Math.round(this.floats[1] * this.zoom);
      /** @type {number[]} in words; the last is the end */
      this.starts = [HEADER_WORDS];
      for (let at = HEADER_WORDS; at < words.length; this.starts.push(at)) {
        const kind = words[at] & 0xff;
        if (kind === TEXT) at += 9 + ((words[at + 8] + 3) >> 2);
        else if (kind === PATH || kind === CURVE) at += 5 + 2 * words[at + 4];
        else at += kind === ARC ? 8 : 9;
      }
      this.count = this.starts.length - 1;
    }

    /** @param {number} shape @returns {number} a place in `places` */
    hash(shape) {
      let hash = 0;
      for (let at = this.starts[shape]; at < this.starts[shape + 1]; at++) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ this.words[at], 0x9e3779b1);
      }
      return hash >>> (32 - PLACE_BITS);
    }

    /** @param {number} shape @param {Listing} other @param {number} otherShape */
    same(shape, other, otherShape) {
      const shift = other.starts[otherShape] - this.starts[shape];
      let at = this.starts[shape];
      while (at < this.starts[shape + 1] && this.words[at] === other.words[at + shift]) at++;
      return at === this.starts[shape + 1];
    }

    /** @param {number} shape @returns {number[]} the left, top, right and bottom of all its ink */
    bounds(shape) {
      const at = this.starts[shape];
      const head = this.words[at], kind = head & 0xff, f = this.floats;
      const edge = f[at + 3] / 2 + 1, x = f[at + 4], y = f[at + 5], size = f[at + 6];
      if (kind === BOX || kind === HATCH) return [x - edge, y - edge, x + size + edge, y + f[at + 7] + edge];
      if (kind === ARC) return [x - size - edge, y - size - edge, x + size + edge, y + size + edge];
      if (kind === TEXT) {
        const left = x - ((size + 2) * ((head >> 16) & 0xff)) / 2, em = f[at + 7];
        return [left - em / 3, y - 1.25 * em, left + size + 2 + em / 3, y + em / 2];
      }
      const box = [Infinity, Infinity, -Infinity, -Infinity];
      for (let i = at + 5; i < this.starts[shape + 1]; i++) {
        const axis = (i - at - 5) & 1;
        box[axis] = Math.min(box[axis], f[i] - edge);
        box[axis + 2] = Math.max(box[axis + 2], f[i] + edge);
      }
      return box;
    }
  }

  /** The tiles of a canvas in which two lists differ. From one frame to the next, few do. */
  class Damage {
    /** @param {Listing} before @param {Listing} after of the same size */
    constructor(before, after) {
      this.columns = Math.ceil(after.across / TILE);
      this.rows = Math.ceil(after.down / TILE);
      this.tiles = new Uint8Array(this.columns * this.rows);
      for (let shape = 0; shape < before.count; shape++) places[before.hash(shape)] = shape;
      // Shapes are matched in order, so that a change in what covers what is damage too.
      let next = 0;
      for (let shape = 0; shape < after.count; shape++) {
        const match = after.same(shape, before, next) ? next : places[after.hash(shape)];
        if (match < next || match >= before.count || !after.same(shape, before, match)) {
          this.touch(after, shape, true);
          continue;
        }
        while (next < match) this.touch(before, next++, true);
        next++;
      }
      while (next < before.count) this.touch(before, next++, true);
      this.count = 0;
      for (const tile of this.tiles) this.count += tile;
    }

    /**
     * Damages the tiles under a shape, or else reports whether any of them is damaged.
     * @param {Listing} list @param {number} shape @param {boolean} damage
     */
    touch(list, shape, damage) {
      const box = list.bounds(shape);
      const scale = list.zoom / TILE;
      const left = Math.max(0, Math.floor(box[0] * scale));
      const right = Math.min(this.columns, Math.ceil(box[2] * scale));
      const bottom = Math.min(this.rows, Math.ceil(box[3] * scale));
      for (let row = Math.max(0, Math.floor(box[1] * scale)); row < bottom; row++) {
        for (let tile = row * this.columns + left; tile < row * this.columns + right; tile++) {
          if (damage) this.tiles[tile] = 1;
          else if (this.tiles[tile]) return true;
        }
      }
      return false;
    }

    /** @param {CanvasRenderingContext2D} context clipped to the damage, and cleared there */
    expose(context) {
      context.beginPath();
      for (let row = 0; row < this.rows; row++) {
        for (let column = 0; column < this.columns; column++) {
          const first = column;
          while (column < this.columns && this.tiles[row * this.columns + column]) column++;
          if (column === first) continue;
          context.rect(first * TILE, row * TILE, (column - first) * TILE, TILE);
          context.clearRect(first * TILE, row * TILE, (column - first) * TILE, TILE);
        }
      }
      context.clip();
    }
  }

  /** One pass over a list. It remembers the context's state, because setting that is slow. */
  class Pass {
    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Listing} list
     */
    constructor(context, list) {
      this.context = context;
      this.list = list;
      this.at = 0;
      this.fill = this.stroke = this.dashed = this.font = this.align = -1;
    }

    word() {
      return this.list.words[this.at++];
    }

    float() {
      return this.list.floats[this.at++];
    }

    /** @param {number} color */
    useFill(color) {
      if (color !== this.fill) this.context.fillStyle = css((this.fill = color));
    }

    /** @param {number} start */
    shape(start) {
      this.at = start;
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
        if (this.fill !== -2 - stroke) context.fillStyle = hatch(context, fill, stroke, this.list.zoom);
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
      const text = decoder.decode(this.list.bytes.subarray(4 * this.at, 4 * this.at + length));
      if (this.font !== size + 1000 * face) {
        this.font = size + 1000 * face;
        this.context.font = `${WEIGHTS[face]} ${size}px ${face === MONO_FACE ? MONO : SANS}`;
      }
      if (align !== this.align) this.context.textAlign = ALIGNS[(this.align = align)] ?? "left";
      // Go estimated the width: a font that is wider is condensed, and so overlaps nothing.
      this.context.fillText(text, x, y, width + 2);
    }
  }

  /**
   * Sizes the canvas's pixels to the list and paints what has changed, on a transparent ground.
   * @param {HTMLCanvasElement} canvas
   * @param {Uint8Array} bytes exactly one packed list
   * @param {number} dpr device pixels in one CSS pixel
   */
  function regroupPaint(canvas, bytes, dpr) {
    const context = canvas.getContext("2d");
    if (!context) return;
    const [before, list] = [shown.get(canvas), new Listing(bytes, dpr)];
    shown.set(canvas, list);
    canvas.oncontextrestored ??= () => shown.delete(canvas);
    const fits = before?.zoom === list.zoom && canvas.width === list.across && canvas.height === list.down;
    if (!fits) [canvas.width, canvas.height] = [list.across, list.down];
    let damage = fits ? new Damage(before, list) : null;
    if (damage?.count === 0) return;
    if (damage && damage.count > damage.tiles.length / 2) damage = null; // The clip would cost more than it saves.
    context.save();
    if (damage) damage.expose(context);
    else context.clearRect(0, 0, list.across, list.down);
    context.scale(list.zoom, list.zoom);
    context.lineJoin = "round";
    context.textRendering = "geometricPrecision";
    const pass = new Pass(context, list);
    for (let shape = 0; shape < list.count; shape++) {
      if (!damage || damage.touch(list, shape, false)) pass.shape(list.starts[shape]);
    }
    context.restore();
  }

  Object.assign(globalThis, { regroupPaint });
})();
