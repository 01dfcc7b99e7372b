// The key to a map's colours. Clicking classes shows only their members, whatever else they are in.
import { element } from "./dom.js";
import { marker } from "./markers.js";

export class Legend {
  constructor(parent, onChange) {
    this.root = element("div", "map-legend", parent);
    this.onChange = onChange;
    this.chosen = new Set();
  }

  show(colours) {
    if (colours?.name === this.colours?.name) return;
    this.colours = colours;
    this.chosen.clear();
    this.root.replaceChildren();
    if (!colours) return;
    element("span", "legend-title", this.root, colours.title);
    if (colours.ramp) {
      element("span", "", this.root, colours.ends[0]);
      element("span", "legend-ramp", this.root).style.background =
        `linear-gradient(to right, ${colours.ramp})`;
      element("span", "", this.root, colours.ends[1]);
      return;
    }
    colours.classes.forEach(([name, ...style], code) => {
      const button = element("button", "legend-item", this.root);
      button.append(marker(style, 10));
      element("span", "", button, name);
      button.title = name;
      button.ariaPressed = false;
      button.onclick = () => {
        if (!this.chosen.delete(code)) this.chosen.add(code);
        button.ariaPressed = this.chosen.has(code);
        this.root.classList.toggle("filtering", this.chosen.size > 0);
        this.onChange();
      };
    });
    this.root.classList.remove("filtering");
    if (colours.codes.includes(255)) {
      const other = element("span", "legend-item", this.root);
      other.append(marker([colours.grey, "circle"], 10), "other");
    }
  }

  classesOf(row) {
    const { offsets, members } = this.colours;
    return [...members.subarray(offsets[row], offsets[row + 1])];
  }

  accepts(row) {
    return !this.chosen.size || this.classesOf(row).some((code) => this.chosen.has(code));
  }

  describe(row) {
    const colours = this.colours;
    if (!colours) return "";
    if (colours.ramp) return `${colours.title} ${Number(colours.values[row].toPrecision(3))}`;
    const names = this.classesOf(row).map((code) => colours.classes[code][0]);
    return names.length ? `${colours.title}: ${names.join(", ")}` : "";
  }
}
