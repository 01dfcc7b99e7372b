// Markers as small grids of coverage, made once for each shape and size.
const SAMPLES = 4;
const SHAPES = {
  circle: (x, y) => x * x + y * y <= 1,
  square: (x, y) => Math.max(Math.abs(x), Math.abs(y)) <= 0.9,
  triangle: (x, y) => y <= 0.95 && Math.abs(x) <= (y + 1.25) * 0.55,
  diamond: (x, y) => Math.abs(x) + Math.abs(y) <= 1.25,
};
const made = Object.fromEntries(Object.keys(SHAPES).map((shape) => [shape, []]));

// `cover` runs from 0 to 256, over a square that reaches `half` pixels from its middle one.
export function marker(shape, radius) {
  const step = Math.max(2, Math.round(radius * 4));
  return (made[shape][step] ??= draw(shape, step / 4));
}

function draw(shape, radius) {
  const half = Math.ceil(radius * (shape === "circle" ? 1 : 1.25) - 0.5);
  const side = 2 * half + 1;
  const cover = new Uint16Array(side * side);
  const at = (sample) => ((sample + 0.5) / SAMPLES - side / 2) / radius;
  for (let y = 0; y < side * SAMPLES; y++) {
    for (let x = 0; x < side * SAMPLES; x++) {
      const pixel = Math.floor(y / SAMPLES) * side + Math.floor(x / SAMPLES);
      if (SHAPES[shape](at(x), at(y))) cover[pixel] += 256 / SAMPLES ** 2;
    }
  }
  return { half, side, cover };
}
