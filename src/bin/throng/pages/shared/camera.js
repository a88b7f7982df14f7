// From the world, whose unit is a cell, to the screen.

import { clamp } from "shared/dom.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** In pixels a cell. */
const LARGEST_SCALE = 240;
const LARGEST_FIT = 84;
const MARGIN = 28;

/** Looks straight down until it is turned or tilted. There is no perspective, so a plane maps affinely. */
export class Camera {
  /** The point of the floor that is in the middle of the screen. */
  x = 0;
  y = 0;
  scale = 1;
  smallestScale = 0.01;
  yaw = 0;
  tilt = 0;
  width = 1;
  height = 1;
  pixelRatio = 1;

  /** The width, in pixels of the page, of the boldest line that browsers draw by their quick way. */
  get hairline() {
    return 0.99 / this.pixelRatio;
  }

  /**
   * The transform of the level plane at this height, as a canvas takes it.
   * @param {number} height
   * @returns {[number, number, number, number, number, number]}
   */
  plane(height) {
    const [cos, sin] = [Math.cos(this.yaw) * this.scale, Math.sin(this.yaw) * this.scale];
    const [a, b, c, d] = [cos, sin * Math.cos(this.tilt), -sin, cos * Math.cos(this.tilt)];
    const lift = height * this.scale * Math.sin(this.tilt);
    return [
      a,
      b,
      c,
      d,
      this.width / 2 - a * this.x - c * this.y,
      this.height / 2 - b * this.x - d * this.y - lift,
    ];
  }

  /**
   * Makes the context draw on the plane at this height.
   * @param {CanvasRenderingContext2D} context
   */
  onPlane(context, height = 0) {
    this.onScreen(context);
    context.transform(...this.plane(height));
  }

  /** @param {CanvasRenderingContext2D} context */
  onScreen(context) {
    context.setTransform(this.pixelRatio, 0, 0, this.pixelRatio, 0, 0);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  project(x, y, height = 0) {
    const [a, b, c, d, e, f] = this.plane(height);
    return { x: a * x + c * y + e, y: b * x + d * y + f };
  }

  /**
   * The point of a plane that is under a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  unproject(x, y, height = 0) {
    const [a, b, c, d, e, f] = this.plane(height);
    const area = a * d - b * c;
    return { x: (d * (x - e) - c * (y - f)) / area, y: (a * (y - f) - b * (x - e)) / area };
  }

  /**
   * What can be seen of all that stands on the floor, up to this height.
   * @returns {Box}
   */
  visible(height = 0) {
    const corners = [0, height].flatMap((level) =>
      [0, this.width].flatMap((x) => [0, this.height].map((y) => this.unproject(x, y, level))),
    );
    return around(corners);
  }

  /**
   * Moves the picture by some pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    ({ x: this.x, y: this.y } = this.unproject(this.width / 2 - dx, this.height / 2 - dy));
  }

  /**
   * Zooms about a point of the screen.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const held = this.unproject(x, y);
    this.scale = clamp(this.scale * factor, this.smallestScale, LARGEST_SCALE);
    const moved = this.project(held.x, held.y);
    this.pan(x - moved.x, y - moved.y);
  }

  /**
   * Shows all of a box, and the room above it up to a height.
   * @param {Box} box
   */
  fit({ left, top, right, bottom }, height = 0) {
    [this.x, this.y, this.scale] = [(left + right) / 2, (top + bottom) / 2, 1];
    const corners = [0, height].flatMap((level) =>
      [left, right].flatMap((x) => [top, bottom].map((y) => this.project(x, y, level))),
    );
    const seen = around(corners);
    this.pan(this.width / 2 - (seen.left + seen.right) / 2, this.height / 2 - (seen.top + seen.bottom) / 2);
    const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, MARGIN);
    const scales = [
      room(this.width) / (seen.right - seen.left),
      room(this.height) / (seen.bottom - seen.top),
    ];
    this.scale = Math.min(...scales, LARGEST_FIT);
    this.smallestScale = this.scale / 4;
  }
}

/**
 * @param {{ x: number, y: number }[]} points
 * @returns {Box}
 */
export function around(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 * @param {number} margin
 */
export const isNear = (box, x, y, margin) =>
  x >= box.left - margin && x <= box.right + margin && y >= box.top - margin && y <= box.bottom + margin;
