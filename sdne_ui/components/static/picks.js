// A list whose lines can be clicked. Data: `lines`, each {key, text, value, bar, marked}, `height`
// and `searchable`. The event is the clicked line's key.
import { element, folded } from "./dom.js";

export class Picks {
  constructor(parent) {
    this.root = element("div", "picks", parent);
    this.search = element("input", "", this.root);
    Object.assign(this.search, { type: "search", placeholder: "Search these values" });
    this.search.oninput = () => this.draw();
    this.list = element("div", "", this.root);
  }

  destroy() {
    this.root.remove();
  }

  update({ lines, height, searchable }) {
    this.root.style.maxHeight = `max(${height}, 90px)`;
    this.search.hidden = !searchable;
    const keys = JSON.stringify(lines.map(({ key, text }) => [key, text]));
    const fresh = keys !== this.keys;
    Object.assign(this, { lines, keys });
    // Buttons stay while only their marks change, and so do the focus and the scrolling.
    if (fresh) {
      this.search.value = "";
      this.list.replaceChildren();
      for (const { key, text } of lines) {
        const button = Object.assign(element("button", "", this.list), { title: text });
        element("span", "", button, text);
        element("span", "", button);
        button.onclick = () => this.emit(key);
      }
    }
    this.draw();
  }

  draw() {
    const wanted = folded(this.search.value).trim();
    this.lines.forEach(({ text, value, bar, marked }, number) => {
      const button = this.list.children[number];
      Object.assign(button, { ariaPressed: marked, hidden: !folded(text).includes(wanted) });
      button.lastChild.textContent = value;
      button.style.setProperty("--bar", `${100 * bar}%`);
    });
  }
}
