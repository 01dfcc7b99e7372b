// Draws one frame of a map. `scene.pixels` holds x and y for each point, in canvas pixels.
import { stamp } from "./markers.js";

const NAMED_UP_TO = 40;

export function paint(pen, scene) {
  const { pixels, rows, colours, radius, theme, accepts, focus, ghost } = scene;
  const unit = devicePixelRatio;
  const place = (row) => {
    const point = rows ? scene.pointOf.get(row) : row;
    return point === undefined ? null : [pixels[2 * point], pixels[2 * point + 1]];
  };
  const lines = (pairs, alpha, width) => {
    Object.assign(pen, { globalAlpha: alpha, lineWidth: width, strokeStyle: theme.text });
    // Many short paths are far quicker to stroke than one long one.
    for (let i = 0; i < pairs.length; i += 2) {
      const [from, to] = [place(pairs[i]), place(pairs[i + 1])];
      if (!from || !to) continue;
      pen.beginPath();
      pen.moveTo(...from);
      pen.lineTo(...to);
      pen.stroke();
    }
  };
  const taken = [];
  const label = (text, [x, y]) => {
    const short = text.length > 28 ? `${text.slice(0, 27)}…` : text;
    const [width, gap] = [pen.measureText(short).width, radius + 3 * unit];
    const isFree = (left) =>
      left >= 0 &&
      left + width <= pen.canvas.width &&
      taken.every(
        ([from, to, top]) => left > to || left + width < from || Math.abs(top - y) > 12 * unit,
      );
    const left = [x + gap, x - gap - width].find(isFree);
    if (left === undefined) return;
    taken.push([left, left + width, y]);
    Object.assign(pen, { globalAlpha: 1, lineWidth: 3 * unit, strokeStyle: theme.background });
    pen.fillStyle = theme.text;
    pen.strokeText(short, left, y + 4 * unit);
    pen.fillText(short, left, y + 4 * unit);
  };
  const ring = (centre, size) => {
    Object.assign(pen, { globalAlpha: 1, lineWidth: 2 * unit, strokeStyle: theme.text });
    pen.beginPath();
    pen.arc(...centre, size, 0, 2 * Math.PI);
    pen.stroke();
  };

  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { font: `${13 * unit}px ${theme.font}`, lineJoin: "round" });
  if (scene.pairs) {
    lines(scene.pairs, Math.min(0.3, Math.max(0.04, 9 / Math.sqrt(scene.pairs.length))), 1);
  }
  if (accepts) {
    pen.globalAlpha = 0.12;
    stamp(pen, pixels, rows, colours, radius, (row) => !accepts(row));
  }
  if (focus)
    lines(
      focus.links.flatMap((other) => [focus.row, other]),
      0.55,
      unit,
    );
  pen.globalAlpha = pixels.length < 600 ? 1 : 0.85;
  const grown = focus ? Math.max(radius, 4 * unit) : radius;
  stamp(pen, pixels, rows, colours, grown, accepts ?? undefined);

  if (focus && place(focus.row)) label(scene.nameOf(focus.row), place(focus.row));
  if (!rows && pixels.length <= 2 * NAMED_UP_TO) {
    for (let row = 0; 2 * row < pixels.length; row++) {
      if (row !== focus?.row) label(scene.nameOf(row), place(row));
    }
  }
  for (const row of [focus?.row, scene.hovered]) {
    if (row != null && place(row)) ring(place(row), grown + 3 * unit);
  }
  if (ghost && !rows) paintGhost(pen, ghost, place, ring, label);
  if (scene.lasso) {
    Object.assign(pen, { globalAlpha: 0.8, lineWidth: unit, strokeStyle: theme.text });
    pen.beginPath();
    for (const corner of scene.lasso) pen.lineTo(...corner);
    pen.closePath();
    pen.stroke();
  }
}

// A node that is not in the graph, placed among the nodes whose vectors are nearest to its own.
function paintGhost(pen, { links, near, weights }, place, ring, label) {
  const unit = devicePixelRatio;
  for (const row of links) ring(place(row), 6 * unit);
  if (!near.length) return;
  const centre = [0, 1].map((axis) =>
    near.reduce((sum, row, i) => sum + weights[i] * place(row)[axis], 0),
  );
  pen.setLineDash([4 * unit, 3 * unit]);
  pen.lineWidth = unit;
  pen.beginPath();
  for (const row of links) {
    pen.moveTo(...centre);
    pen.lineTo(...place(row));
  }
  pen.stroke();
  pen.setLineDash([]);
  pen.beginPath();
  for (let tip = 0; tip < 10; tip++) {
    const [reach, angle] = [(tip % 2 ? 5 : 12) * unit, (tip * Math.PI) / 5];
    pen.lineTo(centre[0] + reach * Math.sin(angle), centre[1] - reach * Math.cos(angle));
  }
  pen.fillStyle = pen.strokeStyle;
  pen.fill();
  label("new node", [centre[0] + 8 * unit, centre[1]]);
}
