// Draws a map's nodes and links: as markers while they have room, and as density beyond that.
import { MOST_HEADS, headOf } from "./arrows.js";
import { ink } from "./raster.js";

export const [OUTSIDE, DIMMED, LIT] = [0, 1, 2];
export const GREY = 255;
const DENSITY_BELOW_RADIUS = 0.7;
const SIZE_UNIT = 32;
const [DIMMED_OPACITY, GREY_OPACITY, OPACITY] = [0.13, 0.45, 0.88];

// Where each node is in the camera's frame, and its state there. `lit` is null if all are.
export class Points {
  constructor(count) {
    this.pixels = new Float32Array(2 * count);
    this.states = new Uint8Array(count);
  }

  project(unit, { width, height, scale, x, y }, lit, factors) {
    const { pixels, states } = this;
    const [left, top] = [width / 2 - x * scale, height / 2 + y * scale];
    let inside = 0;
    for (let row = 0; row < states.length; row++) {
      const px = (pixels[2 * row] = Math.fround(left + unit[2 * row] * scale));
      const py = (pixels[2 * row + 1] = Math.fround(top - unit[2 * row + 1] * scale));
      const seen = (px >= 0) & (px < width) & (py >= 0) & (py < height);
      states[row] = lit ? seen + (seen & lit[row]) : 2 * seen;
      inside += seen;
    }
    const radius = Math.min(0.2 * Math.sqrt((width * height) / inside), 5.5);
    Object.assign(this, { width, height, inside, radius, factors, lit });
  }

  at(row) {
    return [this.pixels[2 * row], this.pixels[2 * row + 1]];
  }

  radiusOf(row) {
    return Math.min((this.radius * this.factors[row]) / SIZE_UNIT, 13);
  }

  // The nodes under the pointer: the nearest, and all that are stacked on it. Lit ones win.
  under([x, y], most) {
    const { pixels, states } = this;
    const reach = 13;
    let [nearest, best] = [-1, Infinity];
    for (let row = 0; row < states.length; row++) {
      const dx = pixels[2 * row] - x;
      if (dx > reach || dx < -reach || !states[row]) continue;
      const distance = Math.hypot(dx, pixels[2 * row + 1] - y);
      const score = distance + (states[row] === LIT ? 0 : 3);
      if (distance <= reach && score < best) [nearest, best] = [row, score];
    }
    if (nearest < 0) return [];
    const [[px, py], stack] = [this.at(nearest), [nearest]];
    for (let row = 0; row < states.length && stack.length < most; row++) {
      const near = (pixels[2 * row] - px) ** 2 + (pixels[2 * row + 1] - py) ** 2 < 0.5;
      if (near && row !== nearest && states[row] === states[nearest]) stack.push(row);
    }
    return stack;
  }
}

// [colour, marker] by code.
export function looksOf(colours) {
  return Array.from(
    { length: GREY + 1 },
    (_, code) => colours?.looks[code] ?? ["#9AA0A6", "circle"],
  );
}

export function paint(raster, points, { colours, order, links, theme }) {
  const { pixels, states, lit } = points;
  const dense = points.radius < DENSITY_BELOW_RADIUS;
  const looks = looksOf(colours);
  const inks = Int32Array.from(looks, ([colour]) => ink(colour));
  const codes = colours?.codes ?? new Uint8Array(states.length).fill(GREY);
  // The least important go first, so that the others lie on top.
  const stampAll = (state, opacity, wanted = () => true) => {
    for (let rank = order.length - 1; rank >= 0; rank--) {
      const row = order[rank];
      if (states[row] !== state || !wanted(codes[row])) continue;
      const code = codes[row];
      raster.stamp(
        pixels[2 * row],
        pixels[2 * row + 1],
        looks[code][1],
        points.radiusOf(row),
        inks[code],
        opacity,
      );
    }
  };

  raster.begin(
    points.width,
    points.height,
    dense ? 1 : Math.min(devicePixelRatio, 2),
    theme.background,
  );
  if (lit && dense) raster.density(pixels, states, DIMMED, codes, inks, DIMMED_OPACITY);
  else if (lit) stampAll(DIMMED, DIMMED_OPACITY);
  if (links) paintLinks(raster, points, links, ink(theme.text));
  if (dense) raster.density(pixels, states, LIT, codes, inks, 1);
  else {
    if (!colours || colours.hasGrey)
      stampAll(LIT, colours ? GREY_OPACITY : OPACITY, (code) => code === GREY);
    stampAll(LIT, OPACITY, (code) => code !== GREY);
  }
  raster.end();
}

function paintLinks(raster, { pixels, states }, { pairs, ways, drawn }, colour) {
  const shown = [];
  for (let i = 0; i < 2 * drawn; i += 2) {
    if (states[pairs[i]] === LIT || states[pairs[i + 1]] === LIT) shown.push(i);
  }
  const opacity = Math.min(0.25, Math.max(0.03, 4 / Math.sqrt(shown.length)));
  for (const i of shown) {
    const [a, b] = [2 * pairs[i], 2 * pairs[i + 1]];
    raster.line(pixels[a], pixels[a + 1], pixels[b], pixels[b + 1], colour, opacity);
    if (!ways || shown.length > MOST_HEADS) continue;
    const [left, tip, right] = headOf(
      [pixels[a], pixels[a + 1]],
      [pixels[b], pixels[b + 1]],
      ways[i / 2],
    );
    if (tip)
      for (const wing of [left, right])
        raster.line(...wing, ...tip, colour, Math.min(3 * opacity, 0.8));
  }
}
