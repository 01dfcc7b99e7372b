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

export function unpack(text, Type) {
  const bytes = atob(text);
  const array = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) array[i] = bytes.charCodeAt(i);
  return new Type(array.buffer);
}

export function themeOf(node) {
  const style = getComputedStyle(node);
  return {
    text: style.color,
    font: style.fontFamily,
    background: style.getPropertyValue("--st-background-color"),
  };
}
