// The map, on a 2-D canvas: the one way that stays smooth at 100,000 points and without a GPU.
//
// Data: `coords` (int16 pairs), the names of the `nodes`, `colours` and `links` assets, and
// optionally `focus` {row, links}, `region` (uint32 rows), `ghost` {links, near, weights},
// `note` and `legend`.
import { arrivals, assetNamed } from "./assets.js";
import { element, iconButton, themeOf, unpack } from "./dom.js";
import { ZOOM_STEP, encloses, listen } from "./gestures.js";
import { Legend } from "./legend.js";
import { paint } from "./painter.js";

const GLIDE_MS = 260;
const GLIDE_UP_TO = 20000;
const LASSO = "M12 4C7 4 3 6.5 3 10s4 6 9 6 9-2.5 9-6-4-6-9-6zM7 15c-1 2 0 4 2 5";
const FIT = "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5";
const maps = new Set();

export class NodeMap {
  constructor(parent) {
    this.root = element("div", "node-map", parent);
    this.stage = element("div", "map-stage", this.root);
    this.canvas = element("canvas", "", this.stage);
    Object.assign(this.canvas, { role: "img", ariaLabel: "Map of the nodes" });
    this.tip = element("div", "map-tip", this.stage);
    this.note = element("div", "map-note", this.stage);
    const tools = element("div", "map-tools", this.stage);
    this.lassoButton = iconButton(tools, "Lasso (or Shift and drag)", LASSO, () =>
      this.setLassoing(!this.lassoing),
    );
    iconButton(tools, "Zoom in (+)", "M5 12h14M12 5v14", () => this.zoom(null, ZOOM_STEP));
    iconButton(tools, "Zoom out (−)", "M5 12h14", () => this.zoom(null, 1 / ZOOM_STEP));
    iconButton(tools, "Fit the map (or double-click)", FIT, () => this.resetView());
    this.legend = new Legend(this.root, () => this.redraw());
    this.view = { scale: 1, x: 0, y: 0 };
    this.frames = 0;
    this.refresh = () => this.data && this.update(this.data);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.stage);
    arrivals.addEventListener("asset", this.refresh);
    listen(this.canvas, this);
    maps.add(this);
    this.root.map = this;
  }

  destroy() {
    arrivals.removeEventListener("asset", this.refresh);
    this.resizing.disconnect();
    maps.delete(this);
    this.root.remove();
  }

  update(data) {
    this.data = data;
    this.root.style.height = data.height;
    const nodes = assetNamed(data.nodes);
    // Points hold still while the pointer is down, so that a click lands on what was aimed at.
    if (this.held || !nodes) return;
    if (nodes.name !== this.nodes?.name) this.turnTo(nodes);
    const colours = assetNamed(data.colours);
    if (colours || !data.colours) this.legend.show(colours);
    this.legend.root.hidden = data.legend === false;
    this.links = assetNamed(data.links);
    const shown = this.links ? this.links.pairs.length / 2 : 0;
    const [some, all] = [shown, this.links?.all].map((count) => count?.toLocaleString());
    const sampled = shown < this.links?.all ? `${some} of ${all} links, at random.` : "";
    this.note.textContent = [data.note, sampled].filter(Boolean).join(" ");
    if (data.region !== this.packedRegion) {
      this.packedRegion = data.region;
      this.region = data.region && new Set(unpack(data.region, Uint32Array));
    }
    if (!data.coords) this.packed = this.target = null;
    else if (data.coords !== this.packed) this.moveTo(data.coords);
    this.redraw();
  }

  turnTo(nodes) {
    Object.assign(this, { nodes, packed: null, now: null, target: null, hovered: null });
    this.pointOf = new Map(Array.from(nodes.sample ?? [], (row, point) => [row, point]));
    this.legend.show(undefined);
    this.view = { scale: 1, x: 0, y: 0 };
  }

  moveTo(packed) {
    this.packed = packed;
    this.target = Float32Array.from(unpack(packed, Int16Array), (value) => value / 32000);
    const glides = this.now?.length === this.target.length && this.target.length <= 2 * GLIDE_UP_TO;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.from = glides && !calm ? this.now.slice() : null;
    if (!this.from) this.now = this.target.slice();
    this.departed = performance.now();
    this.root.dataset.frames = ++this.frames;
  }

  get rows() {
    return this.target.length < 2 * this.nodes.ids.length ? this.nodes.sample : null;
  }

  redraw(delay = 0) {
    this.pending ??= setTimeout(
      () =>
        requestAnimationFrame(() => {
          this.pending = null;
          this.draw();
        }),
      delay,
    );
  }

  draw() {
    const { canvas, stage, data, view } = this;
    const [width, height] = [stage.clientWidth, stage.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    if (!this.target) return pen.clearRect(0, 0, width, height);
    const began = performance.now();
    if (this.from) this.glide(Math.min(1, (began - this.departed) / GLIDE_MS));

    const { now } = this;
    const reach = [1e-6, 1e-6];
    for (let i = 0; i < now.length; i++) reach[i & 1] = Math.max(reach[i & 1], Math.abs(now[i]));
    const margin = (now.length < 600 ? 56 : 28) * devicePixelRatio;
    const scale =
      (view.scale * Math.min((width - margin) / reach[0], (height - margin) / reach[1])) / 2;
    this.pixels = now.map((value, i) =>
      i & 1 ? height / 2 + view.y - value * scale : width / 2 + view.x + value * scale,
    );
    const usual = (0.23 * Math.min(width, height)) / Math.sqrt(now.length / 2);
    const radius = Math.min(6 * devicePixelRatio, Math.max(0.8, usual * view.scale ** 0.5));
    paint(pen, {
      pixels: this.pixels,
      rows: this.rows,
      pointOf: this.pointOf,
      colours: this.legend.colours,
      pairs: this.links?.pairs,
      radius,
      theme: themeOf(this.root),
      accepts: this.highlight(),
      focus: data.focus,
      ghost: data.ghost,
      hovered: this.hovered,
      lasso: this.path,
      nameOf: (row) => (this.nodes.names ?? this.nodes.ids)[row],
    });
    // Gliding leaves most of the time to the workers, which may share these cores.
    if (this.from) this.redraw(Math.max(12, 2 * (performance.now() - began)));
  }

  glide(share) {
    const eased = 1 - (1 - share) ** 2;
    const { from, target } = this;
    this.now = target.map((value, i) => from[i] + (value - from[i]) * eased);
    if (share === 1) this.from = null;
  }

  highlight() {
    const { focus } = this.data;
    const picked = focus ? new Set([focus.row, ...focus.links]) : this.region;
    if (!picked && !this.legend.chosen.size) return null;
    return (row) => (!picked || picked.has(row)) && this.legend.accepts(row);
  }

  // The nodes under the pointer: the nearest, and all that are stacked on it.
  nodesAt([x, y]) {
    const { pixels } = this;
    if (!this.target || !pixels) return [];
    const rows = this.rows;
    const within = (px, py, reach) => {
      const found = [];
      for (let point = 0; 2 * point < pixels.length; point++) {
        const distance = (pixels[2 * point] - px) ** 2 + (pixels[2 * point + 1] - py) ** 2;
        if (distance <= reach ** 2) found.push([distance, point]);
      }
      return found.sort((a, b) => a[0] - b[0]).map(([, point]) => point);
    };
    const [nearest] = within(x, y, 12 * devicePixelRatio);
    if (nearest === undefined) return [];
    const stack = within(pixels[2 * nearest], pixels[2 * nearest + 1], 0.75);
    return stack.map((point) => (rows ? rows[point] : point));
  }

  hover(point) {
    const found = point ? this.nodesAt(point) : [];
    this.tip.replaceChildren();
    for (const row of found.slice(0, 6)) {
      const { ids, names, label, labels, degrees } = this.nodes;
      const line = element("div", "", this.tip);
      element("b", "", line, (names ?? ids)[row]);
      const id = names && names[row] !== ids[row] ? `id ${ids[row]}` : "";
      const colour = [label, "Degree"].includes(this.legend.colours?.title)
        ? ""
        : this.legend.describe(row);
      const facts = [
        id,
        labels?.[row] && `${label}: ${labels[row]}`,
        colour,
        `degree ${degrees[row]}`,
      ];
      element("span", "", line, ` ${facts.filter(Boolean).join(" · ")}`);
    }
    if (found.length > 6)
      element("div", "", this.tip, `and ${found.length - 6} more: click to list them`);
    if (found.length) {
      const [x, y] = point.map((value) => value / devicePixelRatio);
      const left = Math.max(0, Math.min(x + 14, this.stage.clientWidth - this.tip.offsetWidth));
      const above = y + 18 + this.tip.offsetHeight > this.stage.clientHeight;
      this.tip.style.translate = `${left}px ${above ? y - 12 - this.tip.offsetHeight : y + 18}px`;
    }
    for (const map of maps) {
      if (map.nodes?.name !== this.nodes?.name || map.hovered === found[0]) continue;
      map.hovered = found[0];
      if (map.target?.length <= 2 * GLIDE_UP_TO) map.redraw();
    }
  }

  click(point) {
    this.emit({ click: this.nodesAt(point).slice(0, 5000) });
  }

  outline(path) {
    this.path = path;
    this.redraw();
  }

  lasso(path) {
    const inside = [];
    const { pixels = [] } = this;
    const rows = this.target && this.rows;
    for (let point = 0; 2 * point < pixels.length; point++) {
      const row = rows ? rows[point] : point;
      if (encloses(path, pixels[2 * point], pixels[2 * point + 1]) && this.legend.accepts(row))
        inside.push(row);
    }
    this.outline(null);
    this.setLassoing(false);
    this.emit({ lasso: inside });
  }

  setLassoing(on) {
    this.lassoButton.ariaPressed = this.lassoing = on;
  }

  release() {
    this.held = false;
    this.refresh();
  }

  pan(dx, dy) {
    this.view.x += dx;
    this.view.y += dy;
    this.redraw();
  }

  zoom(about, wanted) {
    const { view, canvas } = this;
    const [x, y] = about ?? [canvas.width / 2, canvas.height / 2];
    const factor = Math.min(400, Math.max(0.5, view.scale * wanted)) / view.scale;
    view.scale *= factor;
    const [dx, dy] = [x - canvas.width / 2 - view.x, y - canvas.height / 2 - view.y];
    this.pan(dx * (1 - factor), dy * (1 - factor));
  }

  resetView() {
    this.view = { scale: 1, x: 0, y: 0 };
    this.redraw();
  }
}
