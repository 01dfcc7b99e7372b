// A sweep's grid of small maps. Data: `columns` and `rows` (headings), `colours`, `sample`, and
// `cells`, each {coords, text, title}.
import { unitSquare } from "./camera.js";
import { element, themeOf } from "./dom.js";
import { resolve } from "./files.js";
import { addressOf } from "./live_map.js";
import { GREY, looksOf } from "./painter.js";
import { Raster, ink } from "./raster.js";

const SIZE = 260;

export class Sheet {
  constructor(parent) {
    this.root = element("div", "sheet", parent);
  }

  destroy() {
    this.root.remove();
  }

  async update(data) {
    this.data = data;
    const parts = [data, ...data.cells].map((part) => resolve(part, addressOf));
    const [{ colours, sample }, ...cells] = await Promise.all(parts);
    if (data !== this.data) return;
    const shape = JSON.stringify([data.columns, data.rows]);
    if (shape !== this.shape) this.build(data);
    this.shape = shape;
    const [looks, { background }] = [looksOf(colours), themeOf(this.root)];
    const radius = Math.min(6, Math.max(1.6, 70 / Math.sqrt(sample.length)));
    cells.forEach(({ coords, text, title }, number) => {
      const cell = this.cells[number];
      cell.title = title;
      cell.lastChild.textContent = text;
      cell.dataset.drawn = Boolean(coords);
      const drawn = [coords, colours?.codes, background];
      if (drawn.every((part, i) => part === cell.drawn?.[i])) return;
      cell.drawn = drawn;
      const raster = new Raster(cell.firstChild);
      raster.begin(SIZE, SIZE, 1, background);
      const { unit } = unitSquare(coords ?? [], sample.length, []);
      for (let point = 0; coords && point < sample.length; point++) {
        const [colour, marker] = looks[colours?.codes[sample[point]] ?? GREY];
        const [x, y] = [unit[2 * point], -unit[2 * point + 1]].map(
          (at) => SIZE * (0.5 + 0.47 * at),
        );
        raster.stamp(x, y, marker, radius, ink(colour), 1);
      }
      raster.end();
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
