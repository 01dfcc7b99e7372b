// Play, pause, step, restart and the timeline. Data: `position`, `last`, `playing`, `finished`,
// `further` (whether it can train further) and `status`.
import { element, iconButton } from "./dom.js";

const PLAY = "M8 5v14l11-7z";
const PAUSE = "M8 5v14M16 5v14";
const STEP = "M6 6v12l9-6zM18 6v12";
const RESTART = "M5 12a7 7 0 1 0 2.2-5.1M6 3v5h5";

export class Transport {
  constructor(parent) {
    this.root = element("div", "transport", parent);
    iconButton(this.root, "Restart", RESTART, () => this.send({ do: "restart" }));
    this.toggle = iconButton(this.root, "Pause", PAUSE, () => {
      const { finished, playing } = this.data;
      this.send({ do: finished ? "restart" : playing ? "pause" : "play" });
    });
    this.step = iconButton(this.root, "Step", STEP, () => this.seek(this.position + 1));
    this.timeline = element("input", "", this.root);
    Object.assign(this.timeline, { type: "range", min: 0, ariaLabel: "Timeline" });
    this.timeline.oninput = () => this.seek(this.timeline.valueAsNumber);
    this.status = element("span", "transport-status", this.root);
    this.further = element("button", "text-button", this.root, "Train further");
    this.further.title = "Go on from the last epoch, with the weights as they are";
    this.further.onclick = () => this.send({ do: "further" });
  }

  destroy() {
    this.root.remove();
  }

  send(event) {
    this.sought = 0;
    this.emit(event);
  }

  seek(position) {
    this.send({ do: "seek", to: (this.position = position) });
    this.sought = performance.now();
  }

  update(data) {
    this.data = data;
    // Answers to earlier seeks must not drag the handle back, or swallow a second step.
    if (!this.sought || performance.now() - this.sought > 600) this.position = data.position;
    this.timeline.max = data.last;
    this.timeline.value = this.position;
    this.further.hidden = !data.further;
    this.step.disabled = data.finished;
    if (data.finished) this.toggle.set("Replay", PLAY);
    else if (data.playing) this.toggle.set("Pause", PAUSE);
    else this.toggle.set("Resume", PLAY);
    this.status.title = this.status.textContent = data.status;
    this.root.dataset.finished = data.finished;
  }
}
