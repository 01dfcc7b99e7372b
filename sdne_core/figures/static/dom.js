// Users' text only ever enters the page through textContent.
export function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent?.append(made);
  return made;
}

export function iconButton(parent, label, path, onClick) {
  const button = element("button", "icon-button", parent);
  button.onclick = onClick;
  button.set = (name, shape) => {
    if (button.title === name) return;
    button.title = button.ariaLabel = name;
    button.innerHTML = `<svg viewBox="0 0 24 24"><path d="${shape}"/></svg>`;
  };
  button.set(label, path);
  return button;
}

export function themeOf(node) {
  const style = getComputedStyle(node);
  const [own, page] = ["--map-background", "--st-background-color"].map((name) =>
    style.getPropertyValue(name),
  );
  return { text: style.color, font: style.fontFamily, background: own || page || "#fff" };
}

const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", _: " " };

// Text without its case, accents and underscores, for searching.
export function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđðıßæœ_]/g, (letter) => PLAIN[letter]);
}
