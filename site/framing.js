// A line of JSON and then bytes: the form of each call from Python, and of a bundle of files.

export function split(buffer) {
  const bytes = new Uint8Array(buffer);
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1)];
}

export const joined = (details, data = "") => new Blob([JSON.stringify(details), "\n", data]).arrayBuffer();

/** Each name with its bytes, or with null where its size is null. */
export function* filesOf(sizes, data) {
  let at = 0;
  for (const [name, size] of sizes) yield [name, size === null ? null : data.slice(at, (at += size))];
}
