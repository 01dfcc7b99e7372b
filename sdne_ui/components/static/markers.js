// A colouring's markers, drawn once each and then stamped for every point.
const NO_VALUE = 255;
const RAMP_STEPS = 64;
const CORNERS = {
  square: [
    [-0.9, -0.9],
    [0.9, -0.9],
    [0.9, 0.9],
    [-0.9, 0.9],
  ],
  "triangle-up": [
    [0, -1.25],
    [1.2, 0.95],
    [-1.2, 0.95],
  ],
  diamond: [
    [0, -1.25],
    [1.25, 0],
    [0, 1.25],
    [-1.25, 0],
  ],
};

function rampColour(ramp, share) {
  const place = share * (ramp.length - 1);
  const low = Math.min(Math.floor(place), ramp.length - 2);
  const channel = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map(
    (at) => channel(ramp[low], at) * (low + 1 - place) + channel(ramp[low + 1], at) * (place - low),
  );
  return `rgb(${mixed.map(Math.round)})`;
}

export function styleOf(colours, code) {
  if (!colours || code === NO_VALUE) return ["#9AA0A6", "circle"];
  if (colours.classes) return colours.classes[code].slice(1);
  return [rampColour(colours.ramp, code / (RAMP_STEPS - 1)), "circle"];
}

export function marker([colour, shape], radius) {
  const canvas = document.createElement("canvas");
  const half = Math.ceil(radius * 1.25);
  canvas.width = canvas.height = 2 * half;
  const pen = canvas.getContext("2d");
  pen.fillStyle = colour;
  if (shape === "circle") pen.arc(half, half, radius, 0, 2 * Math.PI);
  else for (const [x, y] of CORNERS[shape]) pen.lineTo(half + x * radius, half + y * radius);
  pen.fill();
  return canvas;
}

// Draws the points that `wanted` accepts. `rows` gives each point's node, where they are a sample.
export function stamp(pen, pixels, rows, colours, radius, wanted = () => true) {
  const made = new Map();
  const { width, height } = pen.canvas;
  const dots = radius < 1.3;
  let ink;
  for (let point = 0; 2 * point < pixels.length; point++) {
    const row = rows ? rows[point] : point;
    const x = pixels[2 * point];
    const y = pixels[2 * point + 1];
    if (x < -20 || y < -20 || x > width + 20 || y > height + 20 || !wanted(row)) continue;
    const code = colours ? colours.codes[row] : NO_VALUE;
    if (!made.has(code)) {
      const style = styleOf(colours, code);
      made.set(code, dots ? style[0] : marker(style, radius));
    }
    const mark = made.get(code);
    if (dots) {
      if (mark !== ink) pen.fillStyle = ink = mark;
      pen.fillRect(Math.round(x), Math.round(y), Math.ceil(radius), Math.ceil(radius));
    } else {
      pen.drawImage(mark, Math.round(x - mark.width / 2), Math.round(y - mark.height / 2));
    }
  }
}
