// The nodes' names and cells, fetched a batch at a time when first asked for.
import { load } from "./files.js";

const NODES_PER_FILE = 1024;

export class Details {
  constructor(nodes, addressOf, onArrival) {
    Object.assign(this, { nodes, addressOf, onArrival, batches: new Map(), waiting: 0 });
  }

  // Undefined while it is on its way.
  of(row) {
    const [number, at] = [Math.floor(row / NODES_PER_FILE), row % NODES_PER_FILE];
    if (!this.batches.has(number)) this.fetch(number).then(this.onArrival, () => {});
    const batch = this.batches.get(number);
    if (!batch) return undefined;
    const id = batch.ids[at];
    const cells = batch.cells.map((column) => column[at]);
    return { id, name: batch.names?.[at] ?? id, cells, image: batch.images?.[at] };
  }

  async fetch(number) {
    if (this.batches.get(number)) return;
    this.batches.set(number, null);
    this.waiting++;
    try {
      const file = this.nodes.batches[number];
      this.batches.set(number, await load({ file, type: "json" }, this.addressOf));
    } finally {
      this.waiting--;
    }
  }

  all() {
    return Promise.all(this.nodes.batches.map((_, number) => this.fetch(number)));
  }
}
