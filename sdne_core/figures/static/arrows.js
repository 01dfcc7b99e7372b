// The head of a link that goes one way. It stands past the middle, clear of a hub's other links.
export const MOST_HEADS = 10000;
const HEAD = 7;

// Its three corners, the tip second. There are none if `way` is 0, or the line is too short.
export function headOf(first, second, way) {
  const [[x, y], [endX, endY]] = way < 0 ? [second, first] : [first, second];
  const length = Math.hypot(endX - x, endY - y);
  if (!way || length <= 2 * HEAD) return [];
  const [dx, dy] = [((endX - x) / length) * HEAD, ((endY - y) / length) * HEAD];
  const [tipX, tipY] = [x + 0.6 * (endX - x) + dx / 2, y + 0.6 * (endY - y) + dy / 2];
  const wing = (side) => [tipX - dx + side * dy, tipY - dy - side * dx];
  return [wing(0.4), [tipX, tipY], wing(-0.4)];
}
