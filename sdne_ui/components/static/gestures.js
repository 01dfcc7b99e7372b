// Turns the pointer into a map's pan, zoom, hover, click and lasso.
const CLICK_SLACK = 4;

export function listen(canvas, map) {
  let drag = null;
  const at = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top].map((v) => v * devicePixelRatio);
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { path: [at(event)], lasso: event.shiftKey || map.lassoing, moved: false };
    map.held = true;
  };
  canvas.onpointermove = (event) => {
    const point = at(event);
    if (!drag) return map.hover(point);
    const [x, y] = drag.path.at(-1);
    drag.moved ||= Math.hypot(point[0] - x, point[1] - y) > CLICK_SLACK;
    if (!drag.moved) return;
    drag.path.push(point);
    if (drag.lasso) map.outline(drag.path);
    else map.pan(point[0] - x, point[1] - y);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (drag && !drag.moved) map.click(at(event));
    else if (drag?.lasso) map.lasso(drag.path);
    drag = null;
    map.release();
  };
  canvas.onpointerleave = () => map.hover(null);
  canvas.ondblclick = () => map.resetView();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      map.zoom(at(event), Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)));
    },
    { passive: false },
  );
}

export function encloses(path, x, y) {
  let inside = false;
  for (let i = 0, j = path.length - 1; i < path.length; j = i++) {
    const [[xi, yi], [xj, yj]] = [path[i], path[j]];
    if (yi > y !== yj > y && x < ((xj - xi) * (y - yi)) / (yj - yi) + xi) inside = !inside;
  }
  return inside;
}
