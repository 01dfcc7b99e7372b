// Shows a prepared stop as soon as a slider reaches it, until the server's own data has caught up.
//
// A view takes part if its data has a `role` and the key of its `run`. A preview has a `run` too,
// and for each role the `parts` of the data that differ at that stop.
import { resolve } from "./files.js";
import { addressOf } from "./live_map.js";
import { Sliders } from "./sliders.js";

const shown = new Map();
let preview = null;

export function show(view, data) {
  if (!data.role) return view.update(data);
  if (data.run === preview?.run) preview.caughtUp.add(view);
  shown.set(view, data);
  const parts = preview && !preview.caughtUp.has(view) && preview.parts[data.role];
  return view.update(parts ? { ...data, ...parts } : data);
}

export function forget(view) {
  shown.delete(view);
}

function setPreview(next) {
  preview = next && { ...next, caughtUp: new WeakSet() };
  for (const [view, data] of shown) show(view, data);
}

// Besides the sliders' own data it takes the key of each stop's run in `runs`, the `previews` by
// those keys, and the parts for a stop that is `unprepared`. It also reports a hidden tab.
export class LiveSliders extends Sliders {
  onWithdraw = () => setPreview(null);
  onVisibility = () => this.emit({ hidden: document.hidden });

  onPoint = (name, stop) => {
    const { previews = {}, runs, unprepared } = this.data;
    // The previews assume that the other sliders stand where the server last saw them.
    const alone = this.rows.every((row) => row.name === name || row.wanted === null);
    const run = alone && runs?.[name]?.[stop];
    setPreview(run ? { run, parts: previews[run] ?? { ...preview?.parts, ...unprepared } } : null);
    return Boolean(previews[run]);
  };

  constructor(parent) {
    super(parent);
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("popstate", () => this.rows.forEach((row) => row.giveUp()), { signal });
    document.addEventListener("visibilitychange", this.onVisibility, { signal });
    if (document.hidden) setTimeout(this.onVisibility);
  }

  destroy() {
    this.listening.abort();
    preview = null;
    super.destroy();
  }

  update(data) {
    super.update(data);
    for (const { map } of Object.values(data.previews ?? {})) resolve(map, addressOf).catch(() => {});
  }
}
