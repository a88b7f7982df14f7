// The recorded ticks. They stay packed, and only the reels in use are in memory.

import { readBlock } from "shared/data.js";
import { Frame } from "viewer/frames.js";

/**
 * @import { Delta } from "viewer/frames.js"
 * @typedef {{ deltas: Delta[], frames: Frame[] }} Reel
 */

/** Enough for the one that plays, its neighbours, and both ends of the heat map's ticks. */
const REELS_KEPT = 6;

export class Replay {
  /** @type {Map<number, Reel>} The one used longest ago comes first. */
  #reels = new Map();
  /** @type {Map<number, Promise<Reel>>} */
  #pending = new Map();

  /** @param {number[]} bounds The first tick of each reel, and then the tick after the last. */
  constructor(bounds) {
    this.bounds = bounds;
    this.first = bounds[0];
    this.last = bounds[bounds.length - 1] - 1;
  }

  /**
   * A tick, if it can be had without waiting.
   * @param {number} tick
   */
  peek(tick) {
    const index = this.#reelOf(tick);
    const reel = this.#reels.get(index);
    return reel && this.#frame(index, reel, tick);
  }

  /** @param {number} tick */
  async load(tick) {
    const index = this.#reelOf(tick);
    return this.#frame(index, await this.#unpack(index), tick);
  }

  /**
   * Begins to unpack the reel after this tick's.
   * @param {number} tick
   */
  readAhead(tick) {
    const next = this.#reelOf(tick) + 1;
    if (next < this.bounds.length - 1) void this.#unpack(next);
  }

  /** @param {number} tick */
  #reelOf(tick) {
    return this.bounds.findLastIndex((first) => first <= tick);
  }

  /** @param {number} index */
  async #unpack(index) {
    const read = async () => {
      const reel = { deltas: /** @type {Delta[]} */ (await readBlock(`reel-${index}`)), frames: [] };
      this.#pending.delete(index);
      this.#keep(index, reel);
      return reel;
    };
    const known = this.#reels.get(index) ?? this.#pending.get(index);
    if (known) return known;
    const reading = read();
    this.#pending.set(index, reading);
    return reading;
  }

  /**
   * @param {number} index
   * @param {Reel} reel
   */
  #keep(index, reel) {
    this.#reels.delete(index);
    this.#reels.set(index, reel);
    for (const old of [...this.#reels.keys()].slice(0, -REELS_KEPT)) this.#reels.delete(old);
  }

  /**
   * @param {number} index
   * @param {Reel} reel
   * @param {number} tick
   */
  #frame(index, reel, tick) {
    const [{ deltas, frames }, first] = [reel, this.bounds[index]];
    this.#keep(index, reel);
    while (frames.length <= tick - first) {
      frames.push(new Frame(first + frames.length, deltas[frames.length], frames.at(-1)));
    }
    return frames[tick - first];
  }
}
