// What the map says about the nodes under the pointer.
import { element } from "./dom.js";

const [MOST_NODES, MOST_CELLS, LONGEST_CELL] = [6, 3, 60];

export function showTip(tip, point, rows, { details, legend, data }) {
  tip.replaceChildren();
  const { columns, degrees } = data.nodes;
  for (const row of rows.slice(0, MOST_NODES)) {
    const node = details.of(row);
    if (!node) continue;
    const entry = element("div", "tip-node", tip);
    // Any other address would tell another machine what the user is looking at.
    if (node.image?.startsWith("data:image/")) element("img", "", entry).src = node.image;
    const text = element("div", "", entry);
    element("b", "", text, node.name);
    if (node.name !== node.id) text.append(` (${node.id})`);
    const facts = new Map(
      columns.slice(0, rows.length > 1 ? 1 : MOST_CELLS).map((name, i) => [name, node.cells[i]]),
    );
    if (legend.colours && !facts.has(legend.colours.title))
      facts.set(legend.colours.title, legend.describe(row));
    facts.set("Degree", String(degrees[row]));
    const lines = [...facts]
      .filter(([, cell]) => cell)
      .map(([name, cell]) => `${name}: ${cell.slice(0, LONGEST_CELL)}`);
    text.append(["", ...lines].join(rows.length > 1 ? " · " : "\n"));
  }
  if (rows.length > MOST_NODES) element("div", "", tip, "and more: zoom in, or click to list them");
  if (!rows.length) return;
  const [[x, y], stage] = [point, tip.parentElement];
  const left = Math.max(0, Math.min(x + 14, stage.clientWidth - tip.offsetWidth));
  const above = y + 18 + tip.offsetHeight > stage.clientHeight;
  tip.style.translate = `${left}px ${above ? Math.max(0, y - 12 - tip.offsetHeight) : y + 18}px`;
}
