// Which part of a map is in view. A viewport is [left, bottom, right, top], in units in which the
// whole map's longer side runs from −1 to 1. Without one, the whole map is fitted to the frame.
export const FEW_POINTS = 150;
const ZOOMS = [0.5, 2000];

export class Camera {
  viewport = null;

  // `reach` is how far the points go from the centre, along each axis.
  frame(width, height, reach, count) {
    const margins = count <= FEW_POINTS ? [Math.min(120, width / 6), 70] : [44, 36];
    const room = [width - margins[0], height - margins[1]].map((side) => Math.max(side, 1));
    const home = Math.min(room[0] / reach[0], room[1] / reach[1]) / 2;
    const [left, bottom, right, top] = this.viewport ?? [0, 0, 0, 0];
    const scale = this.viewport ? Math.min(width / (right - left), height / (top - bottom)) : home;
    Object.assign(this, {
      width,
      height,
      home,
      scale,
      x: (left + right) / 2,
      y: (bottom + top) / 2,
    });
  }

  get zoom() {
    return this.scale / this.home;
  }

  pan(dx, dy) {
    this.look(this.x - dx / this.scale, this.y + dy / this.scale, this.scale);
  }

  zoomAbout([px, py], factor) {
    const scale = this.home * Math.min(ZOOMS[1], Math.max(ZOOMS[0], this.zoom * factor));
    const shift = 1 / this.scale - 1 / scale;
    const [dx, dy] = [px - this.width / 2, py - this.height / 2];
    this.look(this.x + dx * shift, this.y - dy * shift, scale);
  }

  look(x, y, scale) {
    if (!scale) return;
    const [across, up] = [this.width / scale / 2, this.height / scale / 2];
    Object.assign(this, { x, y, scale });
    this.viewport = [x - across, y - up, x + across, y + up].map((end) => Number(end.toFixed(6)));
  }
}

// Coordinates of any type and scale as Float32 in the units above. Where they are those of a
// `sample` of the nodes, the others get NaN, which is never inside a frame.
export function unitSquare(coords, count, sample) {
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (let i = 0; i < coords.length; i++) {
    if (coords[i] < low[i & 1]) low[i & 1] = coords[i];
    if (coords[i] > high[i & 1]) high[i & 1] = coords[i];
  }
  const half = Math.max(high[0] - low[0], high[1] - low[1]) / 2 || 1;
  const middle = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
  const rows = coords.length < 2 * count ? sample : null;
  const unit = new Float32Array(2 * count).fill(NaN);
  for (let i = 0; i < coords.length; i++) {
    unit[rows ? 2 * rows[i >> 1] + (i & 1) : i] = (coords[i] - middle[i & 1]) / half;
  }
  return { unit, reach: [0, 1].map((axis) => Math.max((high[axis] - middle[axis]) / half, 1e-6)) };
}
