// Where names and captions go, so that no two overlap. ../placement.py is its twin.
const RING_STEP = 11;
// Right and left read best, then above and below, then the corners.
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [0.7, -0.7],
  [-0.7, 0.7],
  [0.7, 0.7],
  [-0.7, -0.7],
];

export class Placer {
  constructor(width, height) {
    Object.assign(this, { width, height, taken: [] });
  }

  // A box is {x, y, width, height}, about its centre.
  block(box) {
    this.taken.push(box);
  }

  // The first free place `gap` away from the point, or on it for a gap of null.
  place([px, py], width, height, gap, rings, padding) {
    const [across, down] = [width / 2, height / 2];
    for (let ring = 0; ring <= rings; ring++) {
      for (const [dx, dy] of gap === null && !ring ? [[0, 0]] : DIRECTIONS) {
        const away = (gap ?? 0) + ring * RING_STEP;
        let [x, y] = [px + dx * away, py + dy * away];
        if (gap === null) {
          x = Math.min(Math.max(x, across), this.width - across);
          y = Math.min(Math.max(y, down), this.height - down);
        } else {
          x += Math.sign(dx) * across;
          y += Math.sign(dy) * down;
        }
        if (x < across || y < down || x + across > this.width || y + down > this.height) continue;
        const meets = (box) =>
          Math.abs(box.y - y) < box.height / 2 + down + padding &&
          Math.abs(box.x - x) < box.width / 2 + across + padding;
        if (this.taken.some(meets)) continue;
        this.block({ x, y, width, height, ring });
        return this.taken.at(-1);
      }
    }
    return null;
  }
}
