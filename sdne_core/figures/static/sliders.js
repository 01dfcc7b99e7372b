// A method's sliders. Each is a real range input, over the curve of a score along its stops.
//
// `update(data)` takes `sliders`, as ../sliders.py makes them. `onPoint(name, stop)` is called as
// soon as the handle reaches a stop, and says whether that stop could be shown at once. `emit` is
// called with {moves: {name: stop}, number} when the handle is let go, or rests on a stop that could
// not. A move is sent again until the data's `heard` has reached its number.
import { element } from "./dom.js";

const REST_MS = 150;
const [AGAIN_MS, MOST_TRIES] = [2000, 10];
// A flatter curve is not stretched to the full height, or noise would look like an effect.
const LEAST_RANGE = 0.05;

export class Sliders {
  emit = () => {};
  onPoint = () => false;
  onWithdraw = () => {};

  constructor(parent) {
    this.root = element("div", "sliders", parent);
    this.root.sliders = this;
    this.rows = [];
  }

  destroy() {
    for (const row of this.rows) row.stopTimers();
    this.root.remove();
  }

  update(data) {
    this.data = data;
    if (String(data.sliders.map(({ name }) => name)) !== String(this.rows.map(({ name }) => name))) {
      for (const row of this.rows) row.stopTimers();
      this.root.replaceChildren();
      this.rows = data.sliders.map(({ name }) => new Row(this, name));
    }
    this.rows.forEach((row, number) => row.update(data.sliders[number]));
    this.root.dataset.complete = Boolean(data.complete);
  }
}

class Row {
  constructor(sliders, name) {
    Object.assign(this, { sliders, name, wanted: null, number: null });
    this.root = element("div", "slider", sliders.root);
    const head = element("div", "slider-head", this.root);
    this.label = element("span", "slider-label", head);
    this.value = element("b", "slider-value", head);
    this.input = Object.assign(element("input", "", this.root), { type: "range", min: 0 });
    this.plot = element("div", "response", this.root);
    this.input.oninput = () => this.point();
    this.input.onchange = () => this.send();
    this.input.onpointerdown = () => (this.held = true);
    this.input.onpointerup = this.input.onpointercancel = () => (this.held = false);
  }

  stopTimers() {
    clearTimeout(this.resting);
    clearTimeout(this.waiting);
  }

  get stop() {
    return this.data.stops[this.input.valueAsNumber];
  }

  point() {
    this.stopTimers();
    Object.assign(this, { wanted: this.stop, number: null });
    this.show();
    if (!this.sliders.onPoint(this.name, this.stop)) this.resting = setTimeout(() => this.send(), REST_MS);
  }

  send(tries = 1) {
    this.stopTimers();
    this.number ??= Date.now();
    // Every pending move is sent, since a page may only hear the last of several quick events.
    const moved = this.sliders.rows.filter(({ wanted }) => wanted !== null);
    const moves = Object.fromEntries(moved.map(({ name, wanted }) => [name, wanted]));
    this.sliders.emit({ moves, number: this.number, hidden: document.hidden });
    const again = () => (tries < MOST_TRIES ? this.send(tries + 1) : this.giveUp());
    this.waiting = setTimeout(() => this.wanted !== null && again(), AGAIN_MS);
  }

  giveUp() {
    if (this.held || this.wanted === null) return;
    this.wanted = null;
    this.sliders.onWithdraw();
    this.update(this.data);
  }

  update(data) {
    this.data = data;
    // Until a move has been heard, data from before it must not pull the handle back.
    const arrived = this.wanted === data.stops[data.position];
    const heard = this.number !== null && this.sliders.data.heard >= this.number;
    if (!this.held && this.wanted !== null && heard) {
      this.wanted = null;
      if (!arrived) this.sliders.onWithdraw();
    }
    this.root.style.setProperty("--term", `var(--${data.colour ?? "neutral"})`);
    this.root.title = data.help;
    this.input.ariaLabel = this.label.textContent = data.label;
    this.input.max = data.stops.length - 1;
    const own = data.stops.indexOf(this.wanted);
    this.input.value = own < 0 ? data.position : own;
    this.show();
  }

  show() {
    const { curve } = this.data;
    const score = curve?.values[this.input.valueAsNumber];
    const expected = score == null ? "" : `, ${curve.title} ${score.toFixed(3)}`;
    this.value.textContent = this.stop;
    this.input.ariaValueText = this.stop + expected;
    this.plot.hidden = !curve;
    if (curve) this.plot.innerHTML = plot(curve, this.input.valueAsNumber);
  }
}

// Only numbers enter this markup.
function plot({ values, spread, best }, position) {
  const known = values.flatMap((value, stop) => (value == null ? [] : [[stop, value]]));
  const scores = known.map(([, value]) => value);
  const [least, most] = [Math.min(...scores) - spread, Math.max(...scores) + spread];
  const range = Math.max(most - least, LEAST_RANGE);
  const step = 100 / Math.max(values.length - 1, 1);
  const y = (value) => 50 - (76 * (value - (least + most) / 2)) / range;
  const path = (points, shift) => points.map(([stop, value]) => `${stop * step},${y(value + shift)}`).join(" ");
  const dot = ([stop, value], kind) => `<path class="${kind}" d="M${stop * step} ${y(value)}h0"/>`;
  const parts = [
    ...best.map((stop) => `<rect x="${Math.max(0, (stop - 0.5) * step)}" width="${step * (stop % (values.length - 1) ? 1 : 0.5)}" height="100"/>`),
    `<polygon points="${path(known, spread)} ${path(known.toReversed(), -spread)}"/>`,
    `<polyline points="${path(known, 0)}"/>`,
    ...known.map((point) => dot(point, point[0] === position ? "here" : "stop")),
  ];
  const here = values[position];
  const label =
    here == null
      ? ""
      : `<span style="left:${Math.min(92, Math.max(8, position * step))}%;${y(here) < 50 ? "bottom" : "top"}:-2px">${here.toFixed(3)}</span>`;
  return `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${parts.join("")}</svg>${label}`;
}
