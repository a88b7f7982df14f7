// Where a graph's nodes are drawn.

import { around } from "shared/camera.js";
import { clamp } from "shared/dom.js";
import { distance } from "shared/stage.js";

/**
 * @import { Point } from "shared/stage.js"
 * @import { GraphData } from "viewer/graph.js"
 */

/** In cells: how long the shorter edges are drawn, which leaves room between agents. */
const EDGE_LENGTH = 2.4;
/** The pairs of nodes that a sweep looks at, about, and the sweeps. */
const PAIRS = 250_000;
const SWEEPS = 30;

/**
 * @param {GraphData} graph
 * @returns {Point[]}
 */
export function layOut({ nodes, positions }) {
  // Height goes up and a little to the right, so that floors don't hide each other.
  const points =
    positions?.map(([x, y, z]) => ({ x: x + 0.3 * z, y: y - 0.8 * z })) ?? relax(neighboursOf(nodes));
  const lengths = nodes.flatMap(({ edges }, node) => edges.map(([to]) => distance(points[node], points[to])));
  const sorted = Float64Array.from(lengths.filter((length) => length > 0)).sort();
  const { left, top, right, bottom } = around(points);
  const usual =
    sorted[sorted.length >> 2] ?? (Math.max(right - left, bottom - top) / Math.sqrt(points.length) || 1);
  return points.map(({ x, y }) => ({
    x: ((x - left) * EDGE_LENGTH) / usual,
    y: ((y - top) * EDGE_LENGTH) / usual,
  }));
}

/** @param {GraphData["nodes"]} nodes */
function neighboursOf(nodes) {
  const neighbours = nodes.map(({ edges }) => edges.map(([to]) => to));
  nodes.forEach(({ edges }, node) => edges.forEach(([to]) => neighbours[to].push(node)));
  return neighbours;
}

/**
 * Brings distances on the page close to those in edges, a pair of nodes at a time, after Zheng, Pawar and
 * Goodman, "Graph Drawing by Stochastic Gradient Descent" (2018). A large graph is held to a few pivots.
 * @param {number[][]} neighbours
 */
function relax(neighbours) {
  const count = neighbours.length;
  const pivots = choosePivots(neighbours, Math.min(count, clamp(Math.floor(PAIRS / count), 12, count)));
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  // Two differences of distances from far pivots are a fair first picture, which keeps it from folding.
  const axis = (/** @type {number} */ pivot, /** @type {number} */ node) =>
    ((pivots[pivot]?.hops[node] ?? 0) - (pivots[pivot + 1]?.hops[node] ?? 0)) / 2 + random();
  const points = neighbours.map((_, node) => ({ x: axis(1, node), y: axis(3, node) }));
  const widest = pivots[1]?.hops.reduce((most, hops) => Math.max(most, hops), 1) ?? 1;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const rate = widest ** 2 * (0.05 / widest ** 2) ** (sweep / (SWEEPS - 1));
    points.forEach((point, node) => {
      const offset = Math.floor(random() * pivots.length);
      for (let turn = 0; turn < pivots.length; turn++) {
        const pivot = pivots[(turn + offset) % pivots.length];
        pull(point, points[pivot.node], pivot.hops[node], (rate * count) / pivots.length);
      }
      for (const other of neighbours[node]) pull(point, points[other], 1, rate / 2);
    });
  }
  return points;
}

/**
 * Moves a point towards its proper distance from another.
 * @param {Point} point
 * @param {Point} other
 * @param {number} wanted
 * @param {number} rate
 */
function pull(point, other, wanted, rate) {
  const [dx, dy] = [point.x - other.x, point.y - other.y];
  const length = Math.sqrt(dx * dx + dy * dy);
  if (length === 0) return;
  const share = (Math.min(rate / wanted ** 2, 0.5) * (wanted - length)) / length;
  point.x += dx * share;
  point.y += dy * share;
}

/**
 * Nodes that are each as far as can be from those before, with their distances to all.
 * @param {number[][]} neighbours
 * @param {number} count
 */
function choosePivots(neighbours, count) {
  const pivots = [];
  const nearest = new Float32Array(neighbours.length).fill(Infinity);
  for (let node = 0; pivots.length < count;) {
    const hops = hopsFrom(neighbours, node);
    pivots.push({ node, hops });
    hops.forEach((far, other) => (nearest[other] = Math.min(nearest[other], far)));
    node = nearest.reduce((best, far, other) => (far > nearest[best] ? other : best), 0);
  }
  return pivots;
}

/**
 * What can't be reached counts as a little farther than all that can.
 * @param {number[][]} neighbours
 * @param {number} start
 */
function hopsFrom(neighbours, start) {
  const [hops, queue] = [new Float32Array(neighbours.length).fill(-1), [start]];
  hops[start] = 0;
  for (const node of queue) {
    for (const next of neighbours[node]) {
      if (hops[next] >= 0) continue;
      hops[next] = hops[node] + 1;
      queue.push(next);
    }
  }
  const apart = Math.max(hops[queue[queue.length - 1]] + 1, Math.sqrt(neighbours.length));
  return hops.map((far) => (far < 0 ? apart : far));
}
