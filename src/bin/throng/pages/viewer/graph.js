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

const NODE_RADIUS = 0.5;
/** In pixels a cell: from here there is room for arrows and rings, and for names. */
const DETAIL_FROM = 5;
const NAMES_FROM = 16;

export class GraphScene {
  /** @type {Map<number, unknown>} */
  #edits = new Map();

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
    this.#edits = edits;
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
    context.lineWidth = Math.max(0.07, 1 / camera.scale);
    this.points.forEach((_, node) => this.#drawEdges(context, camera, node));
    this.points.forEach(({ x, y }, node) => {
      if (!isNear(seen, x, y, 2)) return;
      context.fillStyle = terrainColour(terrainOf(this.#junction(node).kinds));
      context.strokeStyle = "#56647c";
      circle(context, x, y, NODE_RADIUS);
      context.fill();
      if (camera.scale >= DETAIL_FROM) context.stroke();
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
   * An edge that an edit has taken away is dashed, and one that an edit has added is bright.
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {number} node
   */
  #drawEdges(context, camera, node) {
    const [now, first, from] = [this.#junction(node), this.data.nodes[node], this.points[node]];
    for (const [far] of now === first ? [] : first.edges) {
      context.strokeStyle = "#7a3442";
      const isTwice = far < node && leads(this.data.nodes[far], node) && !leads(this.#junction(far), node);
      if (!leads(now, far) && !isTwice) polyline(context, [from, this.points[far]], [0.1, 0.2]);
    }
    for (const [far] of now.kinds === 0 ? [] : now.edges) {
      const [to, isTwoWay] = [this.points[far], leads(this.#junction(far), node)];
      if (isTwoWay && far < node) continue;
      context.strokeStyle = now === first || leads(first, far) ? "#465266" : "#b9a5e8";
      polyline(context, [from, to]);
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
}

/**
 * @param {Junction} junction
 * @param {number} node
 */
const leads = (junction, node) => junction.edges.some(([to]) => to === node);

/** @param {number} kinds */
const terrainOf = (kinds) => ({ open: true, kinds, cost: 1, one_way: null });
