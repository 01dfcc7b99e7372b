// The key to a map's colours. Clicking classes shows only their members, whatever else they are in.
import { element } from "./dom.js";
import { marker } from "./markers.js";
import { GREY, looksOf } from "./painter.js";

export class Legend {
  constructor(parent, onChoice) {
    this.root = element("div", "map-legend", parent);
    this.onChoice = onChoice;
    this.chosen = new Set();
  }

  show(colours, sizeTitle) {
    const key = JSON.stringify([
      colours?.title,
      colours?.classes,
      colours?.ends,
      colours?.greyName,
      sizeTitle,
    ]);
    this.colours = colours;
    if (key === this.key) return;
    this.key = key;
    this.root.replaceChildren();
    this.buttons = [];
    if (!colours) return;
    element("span", "legend-title", this.root, colours.title);
    if (colours.ramp) {
      element("span", "", this.root, colours.ends[0]);
      element("span", "legend-ramp", this.root).style.background =
        `linear-gradient(to right, ${colours.ramp})`;
      element("span", "", this.root, colours.ends[1]);
    }
    colours.classes?.forEach(([name, label, size], code) => {
      if (!size) return;
      const button = element("button", "legend-item", this.root);
      button.append(swatch(...colours.looks[code]), label);
      Object.assign(button, { title: `${name} (${size.toLocaleString()})`, value: name });
      button.onclick = () => {
        if (!this.chosen.delete(name)) this.chosen.add(name);
        this.choose(this.chosen);
        this.onChoice([...this.chosen]);
      };
      this.buttons.push(button);
    });
    if (colours.greyName)
      element("span", "legend-item", this.root).append(
        swatch(...looksOf(colours)[GREY]),
        colours.greyName,
      );
    if (sizeTitle) element("span", "legend-size", this.root, `Size: ${sizeTitle}`);
    this.choose(this.chosen);
  }

  choose(names) {
    this.chosen = new Set(
      [...names].filter((name) => this.buttons.some(({ value }) => value === name)),
    );
    for (const button of this.buttons) button.ariaPressed = this.chosen.has(button.value);
    this.root.classList.toggle("filtering", this.chosen.size > 0);
  }

  classesOf(row) {
    const { offsets, members, codes } = this.colours;
    if (members) return [...members.subarray(offsets[row], offsets[row + 1])];
    return codes[row] === GREY ? [] : [codes[row]];
  }

  // Zeroes the nodes in `lit` that are in none of the chosen classes.
  filter(lit) {
    if (!this.chosen.size) return;
    const { classes, members, codes } = this.colours;
    const wanted = Uint8Array.from({ length: 256 }, (_, code) =>
      this.chosen.has(classes[code]?.[0]),
    );
    for (let row = 0; row < lit.length; row++) {
      lit[row] &= members ? this.classesOf(row).some((code) => wanted[code]) : wanted[codes[row]];
    }
  }

  describe(row) {
    const { classes, values } = this.colours ?? {};
    if (values) return Number.isNaN(values[row]) ? "" : String(Number(values[row].toPrecision(3)));
    return classes
      ? this.classesOf(row)
          .map((code) => classes[code][0])
          .join(", ")
      : "";
  }
}

function swatch(colour, shape) {
  const { side, cover } = marker(shape, 10);
  const canvas = Object.assign(element("canvas"), { width: 25, height: 25 });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: colour });
  cover.forEach((alpha, pixel) => {
    pen.globalAlpha = alpha / 256;
    pen.fillRect(
      (25 - side) / 2 + (pixel % side),
      (25 - side) / 2 + Math.floor(pixel / side),
      1,
      1,
    );
  });
  return canvas;
}
