// The map, which needs no server and no GPU.
//
// `update(data)` takes what ../map_data.py makes, with `coords`, and optionally `sample` (the rows
// that shorter coords are of), `hint`, `note`, `newNode` {links, near, weights} and `legend` (false hides
// it). When only the coords differ from the last data, the points glide there. `addressOf` says
// where a file of the data is. `emit` is called with {click: rows}, {lasso: rows},
// {classes: names} and {viewport}.
import { Camera, unitSquare } from "./camera.js";
import { Details } from "./details.js";
import { element, iconButton, themeOf } from "./dom.js";
import { resolve } from "./files.js";
import { ZOOM_STEP, encloses, listen } from "./gestures.js";
import { Legend } from "./legend.js";
import { letter } from "./lettering.js";
import { Overlay } from "./overlay.js";
import { Points, paint } from "./painter.js";
import { Raster } from "./raster.js";
import { showTip } from "./tip.js";

const GLIDE_MS = 260;
const GLIDE_UP_TO = 50000;
const SETTLE_MS = 350;
const MOST_STACKED = 200;
const LASSO = "M12 4C7 4 3 6.5 3 10s4 6 9 6 9-2.5 9-6-4-6-9-6zM7 15c-1 2 0 4 2 5";
const FIT = "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5";
const maps = new Set();

export class NodeMap {
  emit = () => {};
  camera = new Camera();
  // Choices that were sent out, and may yet come back as data after newer ones were made.
  sent = { viewport: [], chosen: [] };

  constructor(parent, addressOf) {
    Object.assign(this, { addressOf, asked: 0, shown: 0, frames: 0, lettering: [] });
    this.root = element("div", "node-map", parent);
    this.hint = element("div", "map-hint", this.root);
    this.stage = element("div", "map-stage", this.root);
    this.raster = new Raster(element("canvas", "", this.stage));
    this.canvas = element("canvas", "", this.stage);
    Object.assign(this.canvas, { role: "img", ariaLabel: "Map of the nodes" });
    this.overlay = new Overlay(this.canvas);
    this.note = element("div", "map-note", this.stage);
    this.tools = element("div", "map-tools", this.stage);
    this.tip = element("div", "map-tip", this.stage);
    const button = (...parts) => iconButton(this.tools, ...parts);
    this.lassoButton = button("Lasso (or Shift and drag)", LASSO, () =>
      this.setLassoing(!this.lassoing),
    );
    button("Zoom in (+)", "M5 12h14M12 5v14", () => this.zoom(null, ZOOM_STEP));
    button("Zoom out (−)", "M5 12h14", () => this.zoom(null, 1 / ZOOM_STEP));
    button("Fit the map (or double-click)", FIT, () => this.resetView());
    this.legend = new Legend(this.root, (classes) => {
      this.sent.chosen.push(JSON.stringify([...classes].sort()));
      this.relight();
      this.emit({ classes });
    });
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.stage);
    listen(this.canvas, this);
    maps.add(this);
    this.root.map = this;
  }

  destroy() {
    clearTimeout(this.settling);
    this.resizing.disconnect();
    maps.delete(this);
    this.root.remove();
  }

  async update(given) {
    const number = ++this.asked;
    const data = await resolve(given, this.addressOf);
    if (number < this.shown || !maps.has(this)) return;
    this.shown = number;
    // Points hold still while the pointer is down, so that a click lands on what was aimed at.
    if (this.held) this.postponed = data;
    else this.show(data);
  }

  show(data) {
    let before = this.data;
    this.data = data;
    if (data.nodes.batches !== before?.nodes.batches) {
      before = undefined;
      this.details = new Details(data.nodes, this.addressOf, () => this.redraw(false));
      this.points = new Points(data.nodes.count);
      this.now = this.from = this.hovered = this.pointer = null;
    }
    const isNew = (choice, text) => {
      if (before && text(data[choice]) === text(before[choice])) return false;
      return !this.sent[choice].splice(0, this.sent[choice].indexOf(text(data[choice])) + 1).length;
    };
    if (data.colours) data.colours.hasGrey = data.colours.codes.includes(255);
    this.legend.show(data.colours, data.sizes.title === "Degree" ? "" : data.sizes.title);
    this.hint.textContent = data.hint ?? "";
    this.legend.root.hidden = data.legend === false;
    const hasMoved = isNew("viewport", (box) => JSON.stringify(box ?? null));
    if (hasMoved) this.camera.viewport = data.viewport;
    const sameColours = data.colours?.codes === before?.colours?.codes;
    if (isNew("chosen", (names) => JSON.stringify([...(names ?? [])].sort())) || !sameColours)
      this.legend.choose(data.chosen ?? []);
    if (!data.coords) this.now = this.from = null;
    else if (data.coords !== before?.coords) this.moveTo(data);
    if (!hasMoved && data.focus && data.focus.row !== before?.focus?.row)
      this.reveal(data.focus.row);
    this.relight();
  }

  moveTo({ coords, nodes, sample }) {
    this.target = unitSquare(coords, nodes.count, sample);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.from = nodes.count <= GLIDE_UP_TO && !calm ? this.now : null;
    if (!this.from) this.now = this.target;
    this.departed = performance.now();
    this.root.dataset.frames = ++this.frames;
  }

  glide(share) {
    const eased = 1 - (1 - share) ** 2;
    const { from, target } = this;
    // A node that the last frame lacked has nowhere to come from.
    const between = (part) =>
      target[part].map((end, i) => end + ((from[part][i] - end) * (1 - eased) || 0));
    this.now = { unit: between("unit"), reach: between("reach") };
    if (share === 1) this.from = null;
  }

  // Which nodes pass the filters, and which of those are lit. Null stands for all.
  relight() {
    const { nodes, passing, focus, region, pairs = [] } = this.data;
    const picked = focus?.links ?? region ?? (pairs.length ? [] : null);
    this.passing =
      passing || this.legend.chosen.size
        ? (passing?.slice() ?? new Uint8Array(nodes.count).fill(1))
        : null;
    if (this.passing) this.legend.filter(this.passing);
    this.lit = picked ? new Uint8Array(nodes.count) : this.passing?.slice();
    for (const row of picked ?? []) this.lit[row] = this.passing?.[row] ?? 1;
    if (this.lit) for (const row of focus ? [focus.row, ...pairs] : pairs) this.lit[row] = 1;
    this.redraw();
  }

  // With `moved` false, only what lies over the nodes is drawn again.
  redraw(moved = true, delay = 0) {
    this.moved ||= moved;
    const draw = () => {
      this.pending = null;
      if (this.moved) this.draw();
      else if (this.now) this.drawOverlay();
    };
    this.pending ??= delay
      ? setTimeout(() => requestAnimationFrame(draw), delay)
      : requestAnimationFrame(draw);
  }

  draw() {
    const { data, camera, points, stage } = this;
    this.moved = false;
    this.stage.classList.toggle("empty", !this.now);
    if (!this.now || !stage.clientHeight) return;
    const began = performance.now();
    if (this.from) this.glide(Math.min(1, (began - this.departed) / GLIDE_MS));
    this.theme = themeOf(this.root);
    camera.frame(stage.clientWidth, stage.clientHeight, this.now.reach, data.nodes.count);
    points.project(this.now.unit, camera, this.lit, data.sizes.factors);
    const links = data.drawLinks && data.links;
    paint(this.raster, points, {
      colours: data.colours,
      order: data.sizes.order,
      links,
      theme: this.theme,
    });
    this.drawOverlay();
    // Gliding leaves most of the time to the workers, which may share these cores.
    if (this.from) this.redraw(true, Math.max(12, 2 * (performance.now() - began)));
  }

  drawOverlay() {
    const { data, overlay, points, details } = this;
    const { focus, pins = [], links } = data;
    overlay.begin(points, this.theme);
    if (focus) overlay.focus(focus);
    overlay.pairs(data.pairs ?? [], data.arrows);
    for (const row of [focus?.row, this.hovered, ...pins]) if (row != null) overlay.ring(row);
    const blocked = [this.tools, this.note].map(
      ({ offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height }) => ({
        x: offsetLeft + width / 2,
        y: offsetTop + height / 2,
        width,
        height,
      }),
    );
    if (data.newNode) blocked.push(...overlay.newNode(data.newNode));
    const [nameOf, widthOf] = [(row) => details.of(row)?.name, (line) => overlay.widthOf(line)];
    this.lettering = letter({
      data,
      passing: this.passing,
      points,
      camera: this.camera,
      nameOf,
      widthOf,
      blocked,
    });
    for (const lettering of this.lettering) overlay.lettering(lettering);
    if (this.path) overlay.lines([[...this.path, this.path[0]]], 0.8, 1);
    showTip(this.tip, this.pointer, this.pointer ? this.pointed : [], this);

    const sampled = data.drawLinks && links.drawn < links.all;
    const note = [
      data.note,
      sampled &&
        `${links.drawn.toLocaleString()} of ${links.all.toLocaleString()} links, at random.`,
      this.lettering.some(({ lines }) => overlay.lacksFont(lines[0].text)) &&
        "This computer has no font for some of the names.",
    ]
      .filter(Boolean)
      .join(" ");
    if (note === this.note.textContent) return;
    this.note.textContent = note;
    this.redraw(false);
  }

  get isAtRest() {
    return (
      Boolean(this.now) &&
      this.shown === this.asked &&
      !this.from &&
      !this.pending &&
      !this.details.waiting
    );
  }

  nodesAt(point) {
    return this.now && point ? this.points.under(point, MOST_STACKED) : [];
  }

  // Maps of one graph point at the same node.
  hover(point) {
    const found = this.nodesAt(point);
    if (found.length || this.pointed?.length) this.redraw(false);
    Object.assign(this, { pointer: point, pointed: found });
    for (const map of maps) {
      if (map.data?.nodes.batches !== this.data?.nodes.batches || map.hovered === found[0])
        continue;
      map.hovered = found[0];
      map.redraw(false);
    }
  }

  click(point) {
    this.emit({ click: this.nodesAt(point) });
  }

  outline(path) {
    this.path = path;
    this.redraw(false);
  }

  lasso(path) {
    const inside = [];
    const { pixels, states = [] } = this.now ? this.points : {};
    // The corners of a lasso are a few pixels apart, and its cost is theirs times the nodes'.
    const corners = path.filter((_, i) => i % Math.ceil(path.length / 60) === 0);
    for (let row = 0; row < states.length; row++) {
      if (
        states[row] &&
        (this.passing?.[row] ?? 1) &&
        encloses(corners, pixels[2 * row], pixels[2 * row + 1])
      )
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
    if (this.postponed) this.show(this.postponed);
    this.postponed = null;
  }

  pan(dx, dy) {
    this.camera.pan(dx, dy);
    this.viewChanged();
  }

  zoom(about, factor) {
    this.camera.zoomAbout(about ?? [this.camera.width / 2, this.camera.height / 2], factor);
    this.viewChanged();
  }

  // Brings a node into the frame, if it is outside.
  reveal(row) {
    if (!this.now || !this.camera.viewport || this.points.states[row]) return;
    this.camera.look(this.now.unit[2 * row], this.now.unit[2 * row + 1], this.camera.scale);
    this.viewChanged();
  }

  resetView() {
    this.camera.viewport = null;
    this.viewChanged();
  }

  viewChanged() {
    this.pointer = null;
    this.redraw();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      const { viewport = null } = this.camera;
      const latest = this.sent.viewport.at(-1) ?? JSON.stringify(this.data?.viewport ?? null);
      if (JSON.stringify(viewport) === latest) return;
      this.sent.viewport.push(JSON.stringify(viewport));
      this.emit({ viewport });
    }, SETTLE_MS);
  }
}
