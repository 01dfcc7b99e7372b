// Keeps one view per component, and hands it each new batch of data.
import { Chart } from "./chart.js";
import { Columns } from "./columns.js";
import { LiveMap } from "./live_map.js";
import { Markup } from "./markup.js";
import { Picks } from "./picks.js";
import { setUpPage } from "./page.js";
import { LiveSliders, forget, show } from "./previews.js";
import { Sheet } from "./sheet.js";
import { Transport } from "./transport.js";

const VIEWS = {
  chart: Chart,
  columns: Columns,
  map: LiveMap,
  markup: Markup,
  picks: Picks,
  sheet: Sheet,
  sliders: LiveSliders,
  transport: Transport,
};
const views = new WeakMap();
const stamps = new WeakMap();

export function mount({ data, parentElement, setTriggerValue }) {
  if (data.stamp < stamps.get(parentElement)) return;
  stamps.set(parentElement, data.stamp);
  if (data.view === "page") return setUpPage(data);
  if (!views.has(parentElement)) views.set(parentElement, new VIEWS[data.view](parentElement));
  const view = views.get(parentElement);
  view.emit = (event) => setTriggerValue("event", event);
  show(view, data);
}

// Streamlit also cleans up after a run that newer data overtook, while the component lives on.
export function unmount(parentElement) {
  setTimeout(() => {
    if (parentElement.isConnected) return;
    views.get(parentElement)?.destroy();
    forget(views.get(parentElement));
    views.delete(parentElement);
  });
}
