// A sweep's grid of small maps. Data: `columns` and `rows` (headings), `colours`, `sample`, and
// `cells`, each {coords, text, title}.
import { arrivals, assetNamed } from "./assets.js";
import { element, unpack } from "./dom.js";
import { stamp } from "./markers.js";

const SIZE = 260;

export class Sheet {
  constructor(parent) {
    this.root = element("div", "sheet", parent);
    this.refresh = () => this.data && this.update(this.data);
    arrivals.addEventListener("asset", this.refresh);
  }

  destroy() {
    arrivals.removeEventListener("asset", this.refresh);
    this.root.remove();
  }

  update(data) {
    this.data = data;
    const shape = JSON.stringify([data.columns, data.rows]);
    if (shape !== this.shape) this.build(data);
    this.shape = shape;
    const colours = assetNamed(data.colours);
    const sample = unpack(data.sample, Uint32Array);
    data.cells.forEach(({ coords, text, title }, number) => {
      const cell = this.cells[number];
      cell.title = title;
      cell.lastChild.textContent = text;
      cell.dataset.drawn = Boolean(coords);
      if (cell.coords === coords && cell.colours === colours) return;
      Object.assign(cell, { coords, colours });
      const pen = cell.firstChild.getContext("2d");
      pen.clearRect(0, 0, SIZE, SIZE);
      if (!coords) return;
      const pixels = Float32Array.from(
        unpack(coords, Int16Array),
        (value, i) => SIZE * (0.5 + ((i & 1 ? -value : value) / 32000) * 0.47),
      );
      stamp(
        pen,
        pixels,
        sample,
        colours,
        Math.min(6, Math.max(1.6, 70 / Math.sqrt(sample.length))),
      );
    });
  }

  build({ columns, rows }) {
    this.root.replaceChildren();
    this.root.style.setProperty("--columns", columns.length);
    this.root.style.setProperty("--rows", rows.length);
    for (const heading of ["", ...columns]) element("div", "sheet-heading", this.root, heading);
    this.cells = rows.flatMap((heading, row) => {
      element("div", "sheet-heading", this.root, heading);
      return columns.map((_, column) => {
        const cell = element("button", "sheet-cell", this.root);
        Object.assign(element("canvas", "", cell), { width: SIZE, height: SIZE });
        element("span", "", cell);
        cell.onclick = () => this.emit({ cell: row * columns.length + column });
        return cell;
      });
    });
  }
}
