// A table's first rows, whose columns are given a role or a name by clicking them. Data: `label`,
// `columns` (each with `name`, `cells` and `roles`) and `roles`, the ones on offer.
import { element } from "./dom.js";

export class Columns {
  constructor(parent) {
    this.root = element("div", "columns", parent);
    this.bar = element("div", "columns-bar", this.root);
    this.scroller = element("div", "columns-rows", this.root);
  }

  destroy() {
    this.root.remove();
  }

  update(data) {
    if (data.stamp === this.data?.stamp) return;
    this.data = data;
    Object.assign(this.root, { role: "group", ariaLabel: data.label });
    const table = element("table");
    const head = element("tr", "", element("thead", "", table));
    data.columns.forEach(({ name, roles }) => {
      const button = element("button", "", element("th", roles.length ? "used" : "", head));
      Object.assign(button, { ariaLabel: `Column ${name}`, disabled: !data.roles.length });
      element("span", "", button, name);
      element("small", "", button, roles.join(", "));
    });
    const body = element("tbody", "", table);
    data.columns[0]?.cells.forEach((_, row) => {
      const line = element("tr", "", body);
      for (const { cells, roles } of data.columns)
        element("td", roles.length ? "used" : "", line, cells[row]);
    });
    table.onclick = (event) => data.roles.length && this.choose(event.target.closest("th, td")?.cellIndex);
    this.scroller.replaceChildren(table);
    this.choose(undefined);
  }

  choose(at) {
    const { label, columns, roles } = this.data;
    for (const cell of this.scroller.querySelectorAll("th, td"))
      cell.classList.toggle("chosen", cell.cellIndex === at);
    this.bar.replaceChildren();
    element("b", "", this.bar, label);
    if (at === undefined) {
      if (roles.length) element("span", "", this.bar, "Click a column to say what it holds, or to name it.");
      return;
    }
    const name = element("input", "", this.bar);
    Object.assign(name, { value: columns[at].name, ariaLabel: "Name of the column", maxLength: 80 });
    name.onchange = () => this.emit({ column: at, name: name.value });
    element("span", "", this.bar, "holds the");
    for (const role of roles) {
      const button = element("button", "text-button", this.bar, role);
      button.ariaPressed = columns[at].roles.includes(role);
      button.onclick = () => this.emit({ column: at, role });
    }
  }
}
