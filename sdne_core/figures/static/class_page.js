// The dashboard's sliders, cards, map and curves over a grid of finished runs, with no server.
import { show as showMap } from "./alone.js";
import { Chart } from "./chart.js";
import { element } from "./dom.js";
import { resolve } from "./files.js";
import { Markup } from "./markup.js";
import { Sliders } from "./sliders.js";

export function show(body, title, { data, files }) {
  body.classList.add("class-page");
  const [side, top, middle, right] = ["side", "top", "middle", "right"].map((name) => element("div", `class-${name}`, body));
  const [sliders, formula, cards, chart] = [new Sliders(side), new Markup(side), new Markup(top), new Chart(right)];
  const curve = data.curves[0][0].title;
  element("p", "", side, `Under each slider: its effect on the score “${curve}”, with the best stops shaded. Arrows compare with the opening settings.`);

  const positions = data.sliders.map(({ position }) => position);
  const place = (without) =>
    positions.reduce((sum, position, axis) => (axis === without ? sum : sum * data.sliders[axis].stops.length + position), 0);
  const map = showMap(middle, "", { data: { ...data.map, ...data.runs[place()].map }, files });

  async function draw() {
    const run = data.runs[place()];
    sliders.update({ sliders: data.sliders.map((slider, axis) => ({ ...slider, position: positions[axis], curve: data.curves[axis][place(axis)] })) });
    formula.update({ html: run.formula });
    cards.update({ html: run.cards });
    chart.update({ figure: run.losses, height: "100%" });
    const next = await resolve({ ...data.map, ...run.map }, map.addressOf);
    // The selection belongs to the visitor, and stays.
    if (run === data.runs[place()]) map.show({ ...next, focus: map.data?.focus, region: map.data?.region });
  }
  sliders.emit = ({ number }) => sliders.update({ ...sliders.data, heard: number });
  sliders.onPoint = (name, stop) => {
    const axis = data.sliders.findIndex((slider) => slider.name === name);
    positions[axis] = data.sliders[axis].stops.indexOf(stop);
    draw();
    return true;
  };
  draw();
}
