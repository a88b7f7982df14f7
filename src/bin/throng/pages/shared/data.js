// The blocks of data that the command line puts in a page.

/**
 * @template T
 * @param {string} name
 * @returns {Promise<T>}
 */
export async function readBlock(name) {
  const text = document.getElementById(`data-${name}`)?.textContent;
  if (!text) throw new Error("its file is cut short, as when the command that writes it is interrupted");
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * Fills `cells` from pairs of a value and how many there are of it.
 * @template {Uint16Array | Uint32Array} T
 * @param {number[]} runs
 * @param {T} cells
 */
export function expand(runs, cells) {
  for (let index = 0, at = 0; index < runs.length; index += 2) {
    cells.fill(runs[index], at, at + runs[index + 1]);
    at += runs[index + 1];
  }
  return cells;
}
