// HTML that Python has made and escaped, such as the cards. It is replaced only when it changes.
import { element } from "./dom.js";

export class Markup {
  constructor(parent) {
    this.root = element("div", "markup", parent);
  }

  destroy() {
    this.root.remove();
  }

  update({ html }) {
    if (html !== this.html) this.root.innerHTML = this.html = html;
  }
}
