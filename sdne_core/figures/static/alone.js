// The map on a page with no server, which therefore selects and searches for itself.
import { element, folded } from "./dom.js";
import { NodeMap } from "./map.js";

const MOST_MATCHES = 8;

// `files` gives the address of each file that `data` names.
export function show(parent, title, { data, files }) {
  const header = element("header", "", parent);
  element("span", "", header, title);
  const search = element("div", "map-search", header);
  const box = Object.assign(element("input", "", search), {
    type: "search",
    placeholder: "Find a node",
    ariaLabel: "Find a node",
  });
  const list = element("div", "map-matches", search);
  const map = new NodeMap(parent, (file) => files[file]);

  const select = (row, region) => {
    const focus = row === undefined ? null : { row, ...neighbours(map.data, row) };
    map.show({ ...map.data, focus, pairs: [], region: region?.length ? region : null });
  };
  map.emit = ({ click, lasso }) => (click || lasso) && select(click?.[0], lasso);
  box.oninput = async () => {
    await map.details.all();
    const found = find(map, box.value);
    list.replaceChildren();
    if (box.value.trim() && !found.length) element("span", "", list, "No node has that.");
    for (const { row, cell } of found) {
      const { name, id } = map.details.of(row);
      element("button", "", list, [...new Set([name, id, cell])].join(" · ")).onclick = () => {
        list.replaceChildren();
        select(row);
      };
    }
  };
  box.onkeydown = ({ key }) => key === "Enter" && list.querySelector("button")?.click();
  map.update(data);
  return map;
}

function neighbours({ links: { pairs, ways }, nodes: { degrees } }, row) {
  const found = [];
  for (let i = 0; i < pairs.length; i++) if (pairs[i] === row) found.push(i);
  found.sort((a, b) => degrees[pairs[b ^ 1]] - degrees[pairs[a ^ 1]]);
  return {
    links: found.map((i) => pairs[i ^ 1]),
    ways: ways && found.map((i) => ways[i >> 1] * (i % 2 ? -1 : 1)),
  };
}

// Whole ids and names come first, then parts of them, then other columns; each by importance.
function find({ details, data }, text) {
  const wanted = folded(text).trim();
  const grades = [[], [], []];
  details.folded ??= Array.from(data.sizes.order, (row) => {
    const { id, name, cells } = details.of(row);
    return folded(["", id, name, ...cells, ""].join("\0"));
  });
  details.folded.forEach((line, rank) => {
    if (!wanted || !line.includes(wanted)) return;
    const [row, texts] = [data.sizes.order[rank], line.split("\0").slice(1)];
    const at = texts.findIndex((each) => each.includes(wanted));
    const grade = grades[texts.slice(0, 2).includes(wanted) ? 0 : at < 2 ? 1 : 2];
    if (grade.length >= MOST_MATCHES) return;
    const { id, cells } = details.of(row);
    grade.push({ row, cell: cells[at - 2] ?? id });
  });
  return grades.flat().slice(0, MOST_MATCHES);
}
