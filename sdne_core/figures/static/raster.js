// Points and lines written straight into pixels. Without a GPU, that is many times quicker than
// the canvas's own drawing or WebGL.
import { marker } from "./markers.js";

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const inks = new Map();

// A CSS colour as one pixel.
export function ink(colour) {
  if (!inks.has(colour)) {
    probe.fillStyle = colour;
    probe.fillRect(0, 0, 1, 1);
    inks.set(colour, new Int32Array(probe.getImageData(0, 0, 1, 1).data.buffer)[0]);
  }
  return inks.get(colour);
}

// `alpha` runs from 0 to 256. Red and blue are mixed in one multiplication.
function mix(under, over, alpha) {
  const rest = 256 - alpha;
  const outer =
    (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, alpha) + 0x800080) >>> 8;
  const green = ((under & 0xff00) * rest + (over & 0xff00) * alpha + 0x8000) >>> 8;
  return 0xff000000 | (outer & 0xff00ff) | (green & 0xff00);
}

export class Raster {
  constructor(canvas) {
    this.canvas = canvas;
  }

  // Lengths are then in CSS pixels, each of which is `unit` pixels across.
  begin(across, down, unit, background) {
    const [width, height] = [across, down].map((side) => Math.max(1, Math.round(side * unit)));
    if (this.width !== width || this.height !== height) {
      Object.assign(this.canvas, { width, height });
      const image = new ImageData(width, height);
      Object.assign(this, {
        width,
        height,
        image,
        data: new Int32Array(image.data.buffer),
        sums: null,
      });
    }
    this.unit = unit;
    this.data.fill(ink(background));
  }

  end() {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
  }

  stamp(px, py, shape, radius, colour, opacity) {
    const { data, width, height, unit } = this;
    const { half, side, cover } = marker(shape, radius * unit);
    const left = Math.floor(px * unit) - half;
    const top = Math.floor(py * unit) - half;
    const right = Math.min(left + side, width);
    const bottom = Math.min(top + side, height);
    const strength = Math.round(opacity * 256);
    for (let y = Math.max(top, 0); y < bottom; y++) {
      for (let x = Math.max(left, 0); x < right; x++) {
        const alpha = (cover[(y - top) * side + x - left] * strength) >> 8;
        if (alpha) data[y * width + x] = mix(data[y * width + x], colour, alpha);
      }
    }
  }

  // Of the nodes whose state is `wanted`: a pixel gets their mean colour, and more of it the more
  // of them there are. It takes a unit of 1.
  density(pixels, states, wanted, codes, colours, opacity) {
    const { data, width } = this;
    const sums = (this.sums ??= new Int32Array(4 * data.length)).fill(0);
    let nodes = 0;
    let filled = 0;
    for (let row = 0; row < states.length; row++) {
      if (states[row] !== wanted) continue;
      const at = 4 * ((pixels[2 * row + 1] | 0) * width + (pixels[2 * row] | 0));
      const colour = colours[codes[row]];
      sums[at] += colour & 255;
      sums[at + 1] += (colour >> 8) & 255;
      sums[at + 2] += (colour >> 16) & 255;
      if (!sums[at + 3]++) filled++;
      nodes++;
    }
    const full = Math.log(1 + (4 * nodes) / filled);
    const alphas = Int32Array.from(
      { length: 1024 },
      (_, count) => 256 * opacity * Math.min(1, 0.4 + (0.6 * Math.log(count)) / full),
    );
    for (let pixel = 0, at = 0; pixel < data.length; pixel++, at += 4) {
      const count = sums[at + 3];
      if (!count) continue;
      const share = 1 / count;
      const mean =
        (sums[at] * share) | ((sums[at + 1] * share) << 8) | ((sums[at + 2] * share) << 16);
      data[pixel] = mix(data[pixel], mean, alphas[Math.min(count, 1023)]);
    }
  }

  // Wu's smooth line, cut to the frame along its longer axis.
  line(ax, ay, bx, by, colour, opacity) {
    const { data, width, height, unit } = this;
    const steep = Math.abs(by - ay) > Math.abs(bx - ax);
    const [a, b, from, to] = steep ? [ay, by, ax, bx] : [ax, bx, ay, by];
    const [length, breadth, along, across] = steep
      ? [height, width, width, 1]
      : [width, height, 1, width];
    const slope = (to - from) / (b - a);
    const first = Math.max(0, Math.round(Math.min(a, b) * unit));
    const last = Math.min(length, Math.round(Math.max(a, b) * unit));
    const strength = 256 * Math.min(1, opacity * unit);
    let place = from * unit + (first + 0.5 - a * unit) * slope - 0.5;
    for (let step = first; step < last; step++, place += slope) {
      if (!(place >= 0 && place < breadth - 1)) continue;
      const at = step * along + (place | 0) * across;
      const beyond = ((place - (place | 0)) * strength) | 0;
      data[at] = mix(data[at], colour, (strength | 0) - beyond);
      data[at + across] = mix(data[at + across], colour, beyond);
    }
  }
}
