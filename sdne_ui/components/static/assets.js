// Names, colours and links arrive once, and every map that names them shares them.
import { unpack } from "./dom.js";

const ARRAYS = {
  codes: Uint8Array,
  degrees: Uint32Array,
  members: Uint8Array,
  offsets: Uint32Array,
  pairs: Uint32Array,
  sample: Uint32Array,
  values: Float32Array,
};
const slots = new Map();
export const arrivals = new EventTarget();

export function deposit(slot, name, content) {
  if (slots.get(slot)?.name === name) return;
  const asset = { ...content, name };
  for (const [field, Type] of Object.entries(ARRAYS)) {
    if (content[field] != null) asset[field] = unpack(content[field], Type);
  }
  slots.set(slot, asset);
  arrivals.dispatchEvent(new Event("asset"));
}

export function assetNamed(name) {
  return name ? [...slots.values()].find((asset) => asset.name === name) : undefined;
}
