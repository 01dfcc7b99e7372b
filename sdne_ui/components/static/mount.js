// Keeps one view per component, and hands it each new batch of data.
import { deposit } from "./assets.js";
import { Chart } from "./chart.js";
import { Columns } from "./columns.js";
import { NodeMap } from "./map.js";
import { setUpPage } from "./page.js";
import { Sheet } from "./sheet.js";
import { Transport } from "./transport.js";

const VIEWS = { chart: Chart, columns: Columns, map: NodeMap, sheet: Sheet, transport: Transport };
const views = new WeakMap();
const stamps = new WeakMap();

export function mount({ data, parentElement, setTriggerValue }) {
  if (data.stamp < stamps.get(parentElement)) return;
  stamps.set(parentElement, data.stamp);
  if (data.view === "deposit") return deposit(data.slot, data.name, data.content);
  if (data.view === "page") return setUpPage(data);
  if (!views.has(parentElement)) views.set(parentElement, new VIEWS[data.view](parentElement));
  const view = views.get(parentElement);
  view.emit = (event) => setTriggerValue("event", event);
  view.update(data);
}

// Streamlit also cleans up after a run that newer data overtook, while the component lives on.
export function unmount(parentElement) {
  setTimeout(() => {
    if (parentElement.isConnected) return;
    views.get(parentElement)?.destroy();
    views.delete(parentElement);
  });
}
