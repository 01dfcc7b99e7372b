// What is drawn over the nodes: marked links, rings, lettering, the new node and the lasso.
import { headOf } from "./arrows.js";
import { LINE } from "./lettering.js";

const MOST_MARKED_LINKS = 2000;
const NO_SUCH_LETTER = "\u{10FFFF}";

export class Overlay {
  constructor(canvas) {
    this.pen = canvas.getContext("2d");
    this.widths = new Map();
    this.drawable = new Map();
    document.fonts.addEventListener("loadingdone", () => this.widths.clear());
  }

  begin(points, theme) {
    const { pen } = this;
    const [width, height] = [points.width, points.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      strokeStyle: theme.text,
      fillStyle: theme.text,
      lineJoin: "round",
      textAlign: "center",
    });
    Object.assign(this, { points, theme });
  }

  fontOf({ size, bold, italic }) {
    return `${italic ? "italic " : ""}${bold ? 700 : 400} ${size}px ${this.theme.font}`;
  }

  widthOf(line) {
    const key = this.fontOf(line) + line.text;
    if (this.widths.size > 20000) this.widths.clear();
    if (!this.widths.has(key)) {
      this.pen.font = this.fontOf(line);
      this.widths.set(key, this.pen.measureText(line.text).width);
    }
    return this.widths.get(key);
  }

  // Whether some letter would be drawn as the box that stands for a missing one.
  lacksFont(text) {
    const pictureOf = (letter) => {
      const pen = new OffscreenCanvas(16, 16).getContext("2d");
      pen.font = this.fontOf({ size: 14 });
      pen.fillText(letter, 0, 13);
      return pen.getImageData(0, 0, 16, 16).data.join();
    };
    return (text.match(/(?=\p{L})[^\0-\u052f]/gu) ?? []).some((letter) => {
      if (!this.drawable.has(letter))
        this.drawable.set(letter, pictureOf(letter) !== (this.box ??= pictureOf(NO_SUCH_LETTER)));
      return !this.drawable.get(letter);
    });
  }

  // Many short paths are far quicker to stroke than one long one.
  lines(ends, opacity, width, dashes = []) {
    const { pen } = this;
    Object.assign(pen, { globalAlpha: opacity, lineWidth: width, strokeStyle: this.theme.text });
    pen.setLineDash(dashes);
    for (const corners of ends) {
      pen.beginPath();
      for (const corner of corners) pen.lineTo(...corner);
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  // `ways` has 1 for a line that points to its second end, −1 to its first, and 0 for neither.
  heads(ends, ways, opacity) {
    const { pen } = this;
    Object.assign(pen, { globalAlpha: opacity, fillStyle: this.theme.text });
    ends.forEach(([first, second], i) => {
      pen.beginPath();
      for (const corner of headOf(first, second, ways[i])) pen.lineTo(...corner);
      pen.fill();
    });
  }

  focus({ row, links, ways }) {
    const { points } = this;
    const ends = Array.from(links.slice(0, MOST_MARKED_LINKS), (other) => [
      points.at(row),
      points.at(other),
    ]);
    this.lines(ends, Math.min(0.55, Math.max(0.1, 3 / Math.sqrt(ends.length))), 1);
    if (ways) this.heads(ends, ways, 0.8);
  }

  pairs(rows, arrows) {
    const pairs = rows.filter((_, i) => i % 2 === 0).map((row, i) => [row, rows[2 * i + 1]]);
    const ends = pairs.map((pair) => pair.map((row) => this.points.at(row)));
    this.lines(ends, 0.9, 1.5, [5, 3]);
    if (arrows)
      this.heads(
        ends,
        ends.map(() => 1),
        0.9,
      );
  }

  ring(row) {
    const { pen, points } = this;
    Object.assign(pen, { globalAlpha: 1, lineWidth: 1.75, strokeStyle: this.theme.text });
    pen.beginPath();
    pen.arc(...points.at(row), Math.max(points.radiusOf(row), 2) + 2.5, 0, 2 * Math.PI);
    pen.stroke();
  }

  lettering({ lines, box, row, isCaption }) {
    const { pen, theme } = this;
    if (box.ring && !isCaption) {
      const point = this.points.at(row);
      const clamp = (value, middle, size) =>
        Math.min(Math.max(value, middle - size / 2), middle + size / 2);
      this.lines(
        [[point, [clamp(point[0], box.x, box.width), clamp(point[1], box.y, box.height)]]],
        0.5,
        0.7,
      );
    }
    let top = box.y - box.height / 2;
    for (const line of lines) {
      Object.assign(pen, {
        font: this.fontOf(line),
        globalAlpha: 0.85,
        lineWidth: 3.2,
        strokeStyle: theme.background,
      });
      pen.strokeText(line.text, box.x, top + 0.9 * line.size);
      pen.globalAlpha = 1;
      pen.fillText(line.text, box.x, top + 0.9 * line.size);
      top += line.size * LINE;
    }
  }

  // A node that is not in the graph, as a star among the nodes whose vectors are nearest its own.
  // Gives the box that it takes.
  newNode({ links, near, weights }) {
    const { pen, points } = this;
    for (const row of links) this.ring(row);
    if (!near.length) return [];
    const [x, y] = [0, 1].map((axis) =>
      near.reduce((sum, row, i) => sum + weights[i] * points.at(row)[axis], 0),
    );
    this.lines(
      links.map((row) => [[x, y], points.at(row)]),
      1,
      1,
      [4, 3],
    );
    pen.beginPath();
    for (let tip = 0; tip < 10; tip++) {
      const [reach, angle] = [tip % 2 ? 5 : 12, (tip * Math.PI) / 5];
      pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
    pen.fill();
    this.lettering({
      lines: [{ text: "new node", size: 12, bold: true }],
      box: { x, y: y + 19, height: 14 },
    });
    return [{ x, y: y + 7, width: 60, height: 40 }];
  }
}
