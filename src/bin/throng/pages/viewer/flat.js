// What lies on the floor besides the map: obstacles, goals and plans.

import { isNear } from "shared/camera.js";
import { INK } from "shared/palette.js";
import { circle, diamond, figure, polyline, write } from "shared/shapes.js";

/**
 * @import { Camera } from "shared/camera.js"
 * @import { Actor } from "viewer/crowd.js"
 * @import { Frame } from "viewer/frames.js"
 * @import { Look, Scene } from "viewer/scene.js"
 * @typedef {object} Shot All that one picture is drawn from.
 * @property {CanvasRenderingContext2D} context
 * @property {Camera} camera
 * @property {Scene} scene
 * @property {Frame} frame
 * @property {Map<number, Actor>} actors
 * @property {Look} look
 */

/** In pixels a cell: from here lines grow with the cells, and a plan's nodes are numbered. */
const BOLD_FROM = 20;
const NUMBERS_FROM = 26;

/**
 * An obstacle is solid while it is there, and an outline while it is due within the plans' window.
 * @param {Shot} shot
 */
export function drawObstacles({ context, camera, scene, frame }) {
  context.fillStyle = "#b02a45";
  context.strokeStyle = INK.danger;
  context.lineWidth = Math.max(0.05, 1 / camera.scale);
  for (const [node, first] of frame.obstacles) {
    if (first >= frame.tick + frame.span) continue;
    const { x, y } = scene.point(node);
    const isThere = first <= frame.tick;
    if (isThere) context.fillRect(x - 0.45, y - 0.45, 0.9, 0.9);
    context.globalAlpha = isThere ? 1 : 0.4;
    context.strokeRect(x - 0.45, y - 0.45, 0.9, 0.9);
    polyline(context, [
      { x: x - 0.45, y: y + 0.45 },
      { x: x + 0.45, y: y - 0.45 },
    ]);
    context.globalAlpha = 1;
  }
}

/** @param {Shot} shot */
export function drawGoals({ context, camera, scene, actors }) {
  const seen = camera.visible();
  context.lineWidth = camera.scale < BOLD_FROM ? camera.hairline / camera.scale : 0.06;
  context.globalAlpha = 0.85;
  for (const { member, colour } of actors.values()) {
    context.strokeStyle = context.fillStyle = colour;
    for (const node of member.goal?.nodes ?? []) {
      const { x, y } = scene.point(node);
      if (!isNear(seen, x, y, 1)) continue;
      if (camera.scale < 8) context.fillRect(x - 0.2, y - 0.2, 0.4, 0.4);
      else {
        diamond(context, x, y, 0.22);
        context.stroke();
      }
    }
  }
  context.globalAlpha = 1;
}

/**
 * Everyone's plan. Each is a little off centre, so that those that share a corridor can be told apart.
 * @param {Shot} shot
 */
export function drawPlans(shot) {
  const { context, camera, frame, actors } = shot;
  const seen = camera.visible();
  context.lineWidth = camera.scale < BOLD_FROM ? camera.hairline / camera.scale : 0.06;
  context.globalAlpha = 0.55;
  for (const actor of actors.values()) {
    if (!isNear(seen, actor.x, actor.y, frame.span)) continue;
    const shift = ((actor.slot % 7) - 3) * 0.055;
    context.strokeStyle = actor.colour;
    polyline(
      context,
      wayOf(shot, actor).map(({ x, y }) => ({ x: x + shift, y: y + shift })),
    );
  }
  context.globalAlpha = 1;
}

/**
 * @param {Shot} shot
 * @param {Actor} actor
 */
function wayOf({ scene, frame }, actor) {
  const way = [{ x: actor.x, y: actor.y }];
  const [, to, left] = frame.motion(actor.slot);
  way.push(scene.point(to));
  for (let ahead = left + 1; ahead < frame.span; ahead++) {
    const node = frame.node(actor.slot, ahead);
    if (node !== frame.node(actor.slot, ahead - 1)) way.push(scene.point(node));
  }
  return way;
}

/**
 * The selected agent's goal, with a dashed line to it from the end of its plan.
 * @param {Shot} shot
 * @param {Actor} actor
 */
export function drawAim(shot, actor) {
  const { context, camera, scene, actors } = shot;
  const { goal, profile } = actor.member;
  if (!goal) return;
  const leader = goal.leader === undefined ? undefined : actors.get(goal.leader);
  const [end, pixel] = [wayOf(shot, actor).at(-1) ?? actor, 1 / camera.scale];
  context.strokeStyle = context.fillStyle = actor.colour;
  context.lineWidth = 1.5 * pixel;
  for (const target of leader ? [leader] : goal.nodes.map((node) => scene.point(node))) {
    if (goal.nodes.length <= 8) polyline(context, [end, target], [3 * pixel, 6 * pixel]);
    if (!leader) {
      diamond(context, target.x, target.y, Math.max(0.36, 7 * pixel));
      context.fill();
    }
    context.globalAlpha = 0.2;
    if (goal.range && scene.width) circle(context, target.x, target.y, goal.range);
    else figure(context, target.x, target.y, profile.footprint);
    context.fill();
    context.globalAlpha = 1;
  }
}

/**
 * The selected agent's plan. Each node has the ticks until the agent first stands there.
 * @param {Shot} shot
 * @param {Actor} actor
 */
export function drawPlan(shot, actor) {
  const { context, camera, scene, frame } = shot;
  const width = Math.max(0.13, 2.5 / camera.scale);
  for (const [colour, share] of /** @type {const} */ ([
    [INK.void, 1.9],
    ["#ffffff", 1],
  ])) {
    context.strokeStyle = colour;
    context.lineWidth = width * share;
    polyline(context, wayOf(shot, actor));
  }
  const isNumbered = camera.scale >= NUMBERS_FROM;
  for (let ahead = frame.span - 1; ahead > 0; ahead--) {
    const node = frame.node(actor.slot, ahead);
    if (node === frame.node(actor.slot, ahead - 1)) continue;
    const { x, y } = scene.point(node);
    context.fillStyle = "#ffffff";
    circle(context, x, y, isNumbered ? 0.21 : width);
    context.fill();
    context.fillStyle = INK.void;
    if (isNumbered) write(context, String(ahead), x, y, 0.27, 0.38);
  }
}
