// Turns pointers and keys into a map's pan, zoom, hover, click and lasso.
const CLICK_SLACK = 4;
export const ZOOM_STEP = 1.6;
const KEY_STEP = 60;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function listen(canvas, map) {
  const pointers = new Map();
  let drag = null;
  const at = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const span = () => {
    const [[ax, ay], [bx, by]] = pointers.values();
    return [(ax + bx) / 2, (ay + by) / 2, Math.hypot(ax - bx, ay - by) || 1];
  };
  // What lay between two fingers stays between them.
  const pinch = (id, point) => {
    const [x, y, before] = span();
    pointers.set(id, point);
    const [newX, newY, after] = span();
    map.zoom([x, y], after / before);
    map.pan(newX - x, newY - y);
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at(event));
    const alone = pointers.size === 1;
    drag = { path: [], lasso: alone && (event.shiftKey || map.lassoing), moved: !alone };
    map.outline(null);
    map.held = true;
  };
  canvas.onpointermove = (event) => {
    const point = at(event);
    if (!pointers.has(event.pointerId)) return map.hover(point);
    if (pointers.size > 1) return pinch(event.pointerId, point);
    const [x, y] = pointers.get(event.pointerId);
    drag.moved ||= Math.hypot(point[0] - x, point[1] - y) > CLICK_SLACK;
    if (!drag.moved) return;
    pointers.set(event.pointerId, point);
    if (!drag.lasso) return map.pan(point[0] - x, point[1] - y);
    if (!drag.path.length) drag.path.push([x, y]);
    drag.path.push(point);
    map.outline(drag.path);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    if (event.type === "pointercancel") map.outline(null);
    else if (!drag.moved) map.click(at(event));
    else if (drag.lasso) map.lasso(drag.path);
    map.release();
  };
  canvas.onpointerleave = () => map.hover(null);
  canvas.ondblclick = () => map.resetView();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
      const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
      map.zoom(at(event), Math.exp(-event.deltaY * rate));
    },
    { passive: false },
  );

  canvas.tabIndex = 0;
  canvas.onkeydown = (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) map.pan(...ARROWS[key].map((way) => way * KEY_STEP));
    else if (key === "+" || key === "=") map.zoom(null, ZOOM_STEP);
    else if (key === "-") map.zoom(null, 1 / ZOOM_STEP);
    else if (key === "0") map.resetView();
    else if (key === "Escape") map.click(null);
    else return;
    event.preventDefault();
  };
}

export function encloses(path, x, y) {
  let inside = false;
  for (let i = 0, j = path.length - 1; i < path.length; j = i++) {
    const [from, to] = [path[i], path[j]];
    if (from[1] > y === to[1] > y) continue;
    if (x < ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]) + from[0]) inside = !inside;
  }
  return inside;
}
