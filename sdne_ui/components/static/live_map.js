// The map inside the dashboard, with its data from the server's folder.
import { NodeMap } from "./map.js";

export const addressOf = (file) =>
  file.startsWith("data:") ? file : new URL(file, import.meta.url);

export class LiveMap {
  constructor(parent) {
    this.map = new NodeMap(parent, addressOf);
    // Streamlit keeps only the last of several events, so each also says what is in view.
    this.map.emit = (event) => this.emit({ viewport: this.map.camera.viewport ?? null, ...event });
  }

  destroy() {
    this.map.destroy();
  }

  update(data) {
    this.map.root.style.height = data.height;
    this.map.update(data);
  }
}
