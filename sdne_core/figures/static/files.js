// Turns each {file, type} in a map's data into what it stands for. A file is named by its content,
// so the same name always gives the same object, and "has it changed?" is a comparison.
const TYPES = {
  float32: Float32Array,
  int8: Int8Array,
  int16: Int16Array,
  uint8: Uint8Array,
  uint32: Uint32Array,
};
const KEPT_BYTES = 200e6;
const loaded = new Map();
let bytes = 0;

// `addressOf` says where a file of some name is.
export function load({ file, type }, addressOf) {
  const key = `${type} ${file}`;
  const entry = loaded.get(key) ?? { size: 0 };
  entry.content ??= fetch(addressOf(file))
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(response.status)))
    .then((buffer) => {
      bytes += entry.size = buffer.byteLength;
      return type === "json"
        ? JSON.parse(new TextDecoder().decode(buffer))
        : new TYPES[type](buffer);
    })
    .catch((error) => {
      loaded.delete(key);
      throw error;
    });
  // The least recently used go first.
  loaded.delete(key);
  loaded.set(key, entry);
  for (const [oldest, { size }] of loaded) {
    if (bytes <= KEPT_BYTES) break;
    loaded.delete(oldest);
    bytes -= size;
  }
  return entry.content;
}

export async function resolve(value, addressOf) {
  if (value?.constructor !== Object) return value;
  if (value.file && value.type) return load(value, addressOf);
  const parts = await Promise.all(Object.values(value).map((part) => resolve(part, addressOf)));
  return Object.fromEntries(Object.keys(value).map((key, i) => [key, parts[i]]));
}
