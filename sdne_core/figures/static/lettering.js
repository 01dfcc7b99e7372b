// Which names and captions a map gets, and where. ../lettering.py is its twin.
import { FEW_POINTS } from "./camera.js";
import { LIT } from "./painter.js";
import { Placer } from "./placement.js";

const [NAME_SIZE, CAPTION_SIZE] = [12, 15];
const FINE_FROM_ZOOM = 2.5;
const [AREA_PER_NAME, USUAL_WIDTH] = [10000, 70];
const [MANY_ASKED, MOST_TRIED] = [80, 600];
const LONGEST_NAME = 28;
const [SMALL_GROUP, TWINS_APART] = [12, 100];
export const LINE = 1.15;

// Names that were asked for come first, then captions, then names by importance. Each result has
// {lines, box, row, isCaption}. `blocked` are the boxes of what lies over the map.
export function letter({
  data,
  passing,
  points,
  camera: { zoom, scale },
  nameOf,
  widthOf,
  blocked,
}) {
  const { states, width, height } = points;
  const { focus } = data;
  const placer = new Placer(width, height);
  const placed = [];
  const rows = [];
  for (
    let rank = 0, { order } = data.sizes;
    rank < order.length && rows.length < MOST_TRIED;
    rank++
  ) {
    if (states[order[rank]] === LIT) rows.push(order[rank]);
  }
  const few = points.inside <= FEW_POINTS;
  for (const box of blocked) placer.block(box);
  for (const row of few ? rows : []) {
    const [[x, y], side] = [points.at(row), 1.6 * points.radiusOf(row)];
    placer.block({ x, y, width: side, height: side });
  }

  // A caption has a `reach`. It stands on its group, or above one that it would hide.
  const put = (lines, row, rings, padding, reach) => {
    const across = Math.max(...lines.map(widthOf)) + 2;
    const down = lines.reduce((sum, line) => sum + line.size * LINE, 0);
    const [point, gap, isCaption] = [points.at(row), points.radiusOf(row) + 2, reach !== undefined];
    if (reach < SMALL_GROUP) point[1] -= 1.5 * reach + gap + down / 2;
    const box = placer.place(point, across, down, isCaption ? null : gap, rings, padding);
    if (box) placed.push({ lines, box, row, isCaption });
    return Boolean(box);
  };
  // A name that is still on its way holds a place, so that few others are fetched in vain.
  const name = (row, bold = false) => {
    const text = nameOf(row);
    return { text: text === undefined ? " ".repeat(14) : shortened(text), size: NAME_SIZE, bold };
  };

  const chosen = [...(focus ? [focus.row] : []), ...(data.pins ?? [])];
  const related = [...(data.pairs ?? []), ...(focus?.links ?? [])];
  const asked = new Set([...chosen, ...related].filter((row) => states[row]).slice(0, MOST_TRIED));
  // A name may move far from its node, unless a hub would then fill the frame with lines.
  const rings = asked.size <= MANY_ASKED ? 14 : 4;
  for (const row of asked)
    put([name(row, chosen.includes(row))], row, chosen.includes(row) ? 14 : rings, 0);

  const sparse = rows.length <= FEW_POINTS;
  // A caption would hide the few nodes that a filter has left.
  const captions = sparse && passing?.includes(0) ? null : data.captions;
  for (const [title, detail, row, reach] of captions?.at(zoom >= FINE_FROM_ZOOM ? -1 : 0) ?? []) {
    const lines = [{ text: title, size: CAPTION_SIZE, bold: true }];
    if (detail) lines.push({ text: detail, size: NAME_SIZE, italic: true });
    const [x, y] = points.at(row);
    const isTwin = (other) =>
      other.lines[0].text === title &&
      (other.lines[1]?.text ?? "") === detail &&
      Math.hypot(points.at(other.row)[0] - x, points.at(other.row)[1] - y) <= TWINS_APART;
    if (states[row] && (passing?.[row] ?? 1) && !placed.some(isTwin))
      put(lines, row, few ? 7 : 3, 2, reach * scale);
  }

  if (data.names && (few || data.nodes.named)) {
    const written = new Set(placed.flatMap(({ lines }) => lines.map((line) => line.text)));
    let room = sparse ? rows.length : (width * height * Math.min(zoom, 9) ** 0.5) / AREA_PER_NAME;
    for (const row of rows) {
      if (room <= 0) break;
      if (asked.has(row)) continue;
      const line = name(row);
      const fits =
        (sparse || !written.has(line.text)) && put([line], row, few ? 1 : 0, sparse ? 0 : 5);
      if (fits && !sparse) room -= Math.max(1, placed.at(-1).box.width / USUAL_WIDTH);
      if (line.text.trim()) written.add(line.text);
    }
  }
  return placed;
}

function shortened(text) {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  return letters.length > LONGEST_NAME
    ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…`
    : letters.join("");
}
