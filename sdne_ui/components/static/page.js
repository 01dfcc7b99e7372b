// What the whole page needs: the visitor's cookie, links that keep the view, and the room left for maps.
let groups = {};
let visited;
let listening = false;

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

// A late answer from a page that Back has left would make Streamlit go there again.
function keepToPage() {
  history.pushState = (state, title, url) => pathOf(url) === pathOf(location.href) && push(state, title, url);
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
    addEventListener("popstate", keepToPage, { once: true });
    addEventListener("click", followLink, { capture: true });
    const resizing = new ResizeObserver(() => requestAnimationFrame(measureTop));
    resizing.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
  }
  const { id, path, query } = data.destination ?? {};
  if (id && id !== visited) {
    visited = id;
    go(path, `?${query}`);
  }
}
