// A Plotly figure that is updated in place, in the page's theme.
import { element, themeOf } from "./dom.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: "reset" };
const GRID = "rgba(138, 143, 156, 0.2)";
let library;

function plotly(address) {
  if (!address) return (library = Promise.resolve(window.Plotly)); // The page has it already.
  library ??= new Promise((resolve) => {
    const script = element("script", "", document.head);
    script.onload = () => resolve(window.Plotly);
    // After a dropped connection, the next figure tries again.
    script.onerror = () => resolve((library = null));
    script.src = address;
  });
  return library;
}

export class Chart {
  constructor(parent) {
    this.root = element("div", "chart", parent);
    this.resizing = new ResizeObserver(() => this.data && this.update(this.data));
    this.resizing.observe(this.root);
  }

  destroy() {
    this.resizing.disconnect();
    this.data = null;
    library?.then((Plotly) => Plotly?.purge(this.root));
    this.root.remove();
  }

  async update(data) {
    this.data = data;
    this.root.style.height = data.height;
    const Plotly = await plotly(data.plotly);
    if (!Plotly || data !== this.data || !this.root.clientWidth) return;
    const theme = themeOf(this.root);
    const size = { width: this.root.clientWidth, height: this.root.clientHeight };
    const drawn = JSON.stringify([data.figure, theme, size]);
    if (drawn === this.drawn) return;
    const first = !this.drawn;
    this.drawn = drawn;
    const axis = { gridcolor: GRID, linecolor: GRID, zeroline: false };
    const clear = "rgba(0, 0, 0, 0)";
    const style = {
      font: { color: theme.text, family: theme.font, size: 13 },
      paper_bgcolor: clear,
      plot_bgcolor: clear,
      hoverlabel: { bgcolor: theme.background, font: { color: theme.text } },
      xaxis: axis,
      yaxis: axis,
    };
    const [figure] = JSON.parse(drawn);
    const layout = { ...figure.layout, ...size, template: { layout: style } };
    await Plotly.react(this.root, figure.data, layout, CONFIG);
    if (!first) return;
    this.root.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata !== undefined) this.emit?.({ point: point.customdata });
    });
  }
}
