// A graph as a scene.

import { around, isNear } from "shared/camera.js";
import { counted, numeral, printable } from "shared/dom.js";
import { INK } from "shared/palette.js";
import { chevron, circle, polyline, write } from "shared/shapes.js";
import { distance } from "shared/stage.js";
import { terrainColour, terrainName } from "shared/terrain.js";
import { layOut } from "viewer/layout.js";

/**
 * @import { Camera } from "shared/camera.js"
 * @import { Point } from "shared/stage.js"
 * @import { Profile, Step } from "viewer/frames.js"
 * @typedef {{ kinds: number, edges: [to: number, cost: number][] }} Junction
 * @typedef {{ nodes: Junction[], names: (string | null)[], positions: number[][] | null }} GraphData
 */

const EDGE_INK = { usual: "#465266", added: "#b9a5e8", removed: "#7a3442" };
const NODE_RADIUS = 0.5;
/** In pixels a cell: from here there is room for arrows and rings, and for names. */
const DETAIL_FROM = 5;
const NAMES_FROM = 16;

export class GraphScene {
  /** @type {Map<number, unknown>} */
  #edits = new Map();
  /** @type {{ from: Point, to: Point, isTwoWay: boolean, colour: string }[]} */
  #lines = [];

  /** @param {GraphData} data */
  constructor(data) {
    this.data = data;
    this.points = layOut(data);
    const { left, top, right, bottom } = around(this.points.length > 0 ? this.points : [{ x: 0, y: 0 }]);
    this.bounds = { left: left - 1.2, top: top - 1.2, right: right + 1.2, bottom: bottom + 1.4 };
    this.summary = `graph of ${counted(data.nodes.length, "node")}`;
  }

  /** @param {number} node */
  point(node) {
    return this.points[node];
  }

  /** @param {number} node */
  name(node) {
    return printable(this.data.names[node] ?? `node ${node}`);
  }

  /** @param {Point} at */
  describe(at) {
    const node = this.points.findIndex((point) => distance(point, at) <= NODE_RADIUS);
    if (node < 0) return undefined;
    const { kinds, edges } = this.#junction(node);
    const access = kinds === 0 ? "closed" : terrainName(terrainOf(kinds)).replace("floor", "open");
    const ways = edges.slice(0, 8).map(([to, cost]) => `${this.name(to)} (${numeral(cost)})`);
    return `${this.name(node)}: ${access}; leads to ${ways.join(", ") || "nothing"}${edges.length > 8 ? ", …" : ""}`;
  }

  /**
   * @param {Step} step
   * @param {Profile} profile
   */
  held({ from, to }, { ticks }) {
    return ticks === 1 || from === to ? [to] : [from, to];
  }

  /** @param {Map<number, unknown>} edits */
  sync(edits) {
    if (edits === this.#edits) return;
    this.#edits = edits;
    this.#lines = this.#traceLines();
  }

  /** @param {number} node */
  #junction(node) {
    return /** @type {Junction | undefined} */ (this.#edits.get(node)) ?? this.data.nodes[node];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    camera.onPlane(context);
    const seen = camera.visible();
    context.lineWidth = Math.max(0.06, camera.hairline / camera.scale);
    this.#drawEdges(context, camera);
    this.points.forEach(({ x, y }, node) => {
      if (!isNear(seen, x, y, 2)) return;
      context.fillStyle = terrainColour(terrainOf(this.#junction(node).kinds));
      context.strokeStyle = "#56647c";
      if (camera.scale < DETAIL_FROM) return context.fillRect(x - 0.4, y - 0.4, 0.8, 0.8);
      circle(context, x, y, NODE_RADIUS);
      context.fill();
      context.stroke();
      if (camera.scale < NAMES_FROM) return;
      context.fillStyle = INK.faint;
      const size = 12 / camera.scale;
      write(
        context,
        this.name(node)
          .replace(/^node /, "")
          .slice(0, 24),
        x,
        y + NODE_RADIUS + size,
        size,
        3,
      );
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  #drawEdges(context, camera) {
    const { left, top, right, bottom } = camera.visible();
    for (const { from, to, isTwoWay, colour } of this.#lines) {
      const isAside = Math.max(from.x, to.x) < left || Math.min(from.x, to.x) > right;
      if (isAside || Math.max(from.y, to.y) < top || Math.min(from.y, to.y) > bottom) continue;
      context.strokeStyle = colour;
      polyline(context, [from, to], colour === EDGE_INK.removed ? [0.1, 0.2] : []);
      if (isTwoWay || camera.scale < DETAIL_FROM) continue;
      const size = 0.2 / (distance(from, to) || 1);
      chevron(
        context,
        (from.x + to.x) / 2,
        (from.y + to.y) / 2,
        (to.x - from.x) * size,
        (to.y - from.y) * size,
      );
    }
  }

  /** A line for each edge that there is or that an edit has removed. Opposite edges that are alike share one. */
  #traceLines() {
    const count = this.points.length;
    const keysOf = (/** @type {Junction[]} */ nodes) =>
      new Set(nodes.flatMap(({ edges }, node) => edges.map(([to]) => node * count + to)));
    const [first, now] = [
      keysOf(this.data.nodes),
      keysOf(this.points.map((_, node) => this.#junction(node))),
    ];
    const inkOf = (/** @type {number} */ key) =>
      now.has(key) ? EDGE_INK[first.has(key) ? "usual" : "added"] : first.has(key) ? EDGE_INK.removed : "";
    return [...new Set([...first, ...now])].flatMap((key) => {
      const [from, to, colour] = [Math.floor(key / count), key % count, inkOf(key)];
      const isTwoWay = inkOf(to * count + from) === colour;
      return isTwoWay && to < from ? [] : { from: this.points[from], to: this.points[to], isTwoWay, colour };
    });
  }
}

/** @param {number} kinds */
const terrainOf = (kinds) => ({ open: true, kinds, cost: 1, one_way: null });
