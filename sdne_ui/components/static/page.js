// What the whole page needs: the visitor's cookie, links that keep the view, and the room left for maps.
let groups = {};
let visited;
let listening = false;
// After Back, Forward or a link, and until the server shows that address: how often it may still be told.
let reminders = 0;
const MOST_REMINDERS = 8;

const pathOf = (url) => new URL(url, document.baseURI).pathname.split("/").pop();
const push = history.pushState.bind(history);
const slot = (path) => `sdne ${groups[path]}`;

// As if by Back or Forward, so that Streamlit runs the page and adds no entry of its own.
function go(path, query) {
  sessionStorage.setItem(slot(pathOf(location.href)), location.search);
  const target = new URL(`./${path}${query ?? sessionStorage.getItem(slot(path)) ?? ""}`, location.href);
  if (target.href === location.href) return;
  push({}, "", target);
  dispatchEvent(new PopStateEvent("popstate"));
}

// Late answers about the view that was left would make Streamlit write that address again.
function guardAddress() {
  addEventListener("popstate", (event) => {
    if (!event.state?.reminder) reminders = location.hash ? 0 : MOST_REMINDERS;
  });
  for (const name of ["pushState", "replaceState"]) {
    const write = history[name].bind(history);
    history[name] = (state, title, url) => reminders > 0 || write(state, title, url);
  }
}

// Streamlit forgets that the address has changed if another event overtakes the news.
function remind({ path, query }) {
  const own = [...new URLSearchParams(location.search)].filter(([name]) => !name.startsWith("embed"));
  const text = (entries) => JSON.stringify(Object.entries(entries).sort());
  if (path === pathOf(location.href) && text(query) === text(Object.fromEntries(own))) reminders = 0;
  else if (--reminders > 0) dispatchEvent(new PopStateEvent("popstate", { state: { reminder: true } }));
}

function followLink(event) {
  const link = event.target.closest?.("a[data-testid$=NavLink]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  go(pathOf(link.href));
}

// Toolbars and cards wrap on narrow windows, so what stands below them cannot assume its place.
function measureTop() {
  const [main, below] = ["[data-testid=stMain]", ".st-key-below-cards"].map((selector) =>
    document.querySelector(selector),
  );
  if (!below) return;
  const top = `${Math.round(below.getBoundingClientRect().top + main.scrollTop)}px`;
  const { style } = document.documentElement;
  if (style.getPropertyValue("--top") !== top) style.setProperty("--top", top);
}

export function setUpPage(data) {
  groups = data.groups;
  // Behind a proxy, other sites may share the host.
  const home = new URL(".", document.baseURI);
  const secure = home.protocol === "https:" ? "; secure" : "";
  document.cookie = `${data.cookie}; path=${home.pathname}; max-age=604800; samesite=strict${secure}`;
  if (!listening) {
    listening = true;
    guardAddress();
    addEventListener("click", followLink, { capture: true });
    const resizing = new ResizeObserver(() => requestAnimationFrame(measureTop));
    resizing.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
  }
  if (reminders > 0) remind(data.shown);
  const { id, path, query } = data.destination ?? {};
  if (id && id !== visited) {
    visited = id;
    go(path, `?${query}`);
  }
}
