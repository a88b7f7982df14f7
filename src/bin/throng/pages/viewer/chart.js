// The progress of the whole run. It is also a way to scrub.

import { byId, dot, make, numeral, typed } from "shared/dom.js";
import { INK } from "shared/palette.js";
import { polyline } from "shared/shapes.js";
import { contextOf, matchSize } from "shared/stage.js";

/**
 * @import { Player } from "viewer/player.js"
 * @typedef {object} Sample Some ticks in a row. The counts of agents are sums over them.
 * @property {number} last
 * @property {number} ticks
 * @property {number} agents
 * @property {number} moving
 * @property {number} waiting
 * @property {number} edits
 * @property {number} reached
 */

const COLOURS = { moving: "#2b6a91", waiting: "#d9a13a", reached: "#4ade9b", edits: "#d9c8ff" };

export class Chart {
  #canvas = typed("chart", HTMLCanvasElement);
  /** All but the cursor. */
  #backdrop = document.createElement("canvas");
  #reached = make("span", "");

  /**
   * @param {Sample[]} samples
   * @param {Player} player
   * @param {boolean} isLifelong
   */
  constructor(samples, player, isLifelong) {
    this.samples = samples;
    this.player = player;
    this.noun = isLifelong ? "goals reached" : "arrived";
    this.first = samples[0].last + 1 - samples[0].ticks;
    this.length = Math.max(samples[samples.length - 1].last - this.first, 1);
    const key = [
      dot(COLOURS.reached),
      this.#reached,
      dot(COLOURS.moving),
      "moving",
      dot(COLOURS.waiting),
      "waiting",
    ];
    if (samples.some(({ edits }) => edits > 0)) key.push(dot(COLOURS.edits), "map edits");
    byId("chart-key").append(...key);
    new ResizeObserver(() => this.#paintBackdrop()).observe(this.#canvas);
    this.#canvas.onpointerdown = this.#canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      this.#canvas.setPointerCapture(event.pointerId);
      player.seek(this.first + (event.offsetX / this.#canvas.clientWidth) * this.length);
    };
  }

  /** @param {number} reached At the present tick. */
  showCount(reached) {
    this.#reached.textContent = `${numeral(reached)} ${this.noun}`;
  }

  draw() {
    const [context, { width, height }] = [contextOf(this.#canvas), this.#canvas];
    context.drawImage(this.#backdrop, 0, 0);
    context.fillStyle = INK.text;
    const thickness = 2 * devicePixelRatio;
    context.fillRect(
      ((this.player.time - this.first) / this.length) * (width - thickness),
      0,
      thickness,
      height,
    );
  }

  #paintBackdrop() {
    const { width, height, pixelRatio } = matchSize(this.#canvas);
    [this.#backdrop.width, this.#backdrop.height] = [this.#canvas.width, this.#canvas.height];
    const [context, { samples }] = [contextOf(this.#backdrop), this];
    const across = (/** @type {number} */ tick) => ((tick - this.first) / this.length) * width;
    /** @type {(value: (sample: Sample) => number, most: number) => { x: number, y: number }[]} */
    const curve = (value, most) =>
      samples.map((sample) => ({
        x: across(sample.last),
        y: height - 1 - (value(sample) / most) * (height - 6),
      }));
    context.scale(pixelRatio, pixelRatio);
    context.fillStyle = INK.void;
    context.fillRect(0, 0, width + 1, height + 1);

    const agents = Math.max(...samples.map((sample) => sample.agents / sample.ticks), 1);
    const area = (/** @type {string} */ colour, /** @type {(sample: Sample) => number} */ sum) => {
      context.fillStyle = colour;
      context.beginPath();
      for (const { x, y } of curve((sample) => sum(sample) / sample.ticks, agents)) context.lineTo(x, y);
      context.lineTo(width, height);
      context.lineTo(0, height);
      context.fill();
    };
    area(`${COLOURS.moving}90`, ({ moving, waiting }) => moving + waiting);
    area(COLOURS.waiting, ({ waiting }) => waiting);
    context.strokeStyle = COLOURS.reached;
    context.lineWidth = 2;
    polyline(
      context,
      curve(({ reached }) => reached, Math.max(...samples.map(({ reached }) => reached), agents)),
    );
    context.fillStyle = COLOURS.edits;
    for (const { last, edits } of samples) if (edits > 0) context.fillRect(across(last) - 1, 0, 2, 8);

    // The ticks that the page doesn't hold.
    context.fillStyle = "#12161dc0";
    context.fillRect(0, 0, across(this.player.replay.first), height);
    if (this.player.replay.last < this.first + this.length)
      context.fillRect(across(this.player.replay.last), 0, width, height);
    this.draw();
  }
}
