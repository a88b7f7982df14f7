// The picture: it draws the present moment as the controls ask, and knows which agent is selected.

import { byId, clamp, input, printable, select } from "shared/dom.js";
import { Stage } from "shared/stage.js";
import { actorAt, drawActors, drawEvents, placeActors } from "viewer/crowd.js";
import { drawAim, drawGoals, drawObstacles, drawPlan, drawPlans } from "viewer/flat.js";
import { STATUSES } from "viewer/frames.js";
import { Heat, RAMP } from "viewer/heat.js";
import { showAbsence, showAgent, showCensus } from "viewer/inspector.js";
import { TimeSpace } from "viewer/timespace.js";

/**
 * @import { Point } from "shared/stage.js"
 * @import { Actor } from "viewer/crowd.js"
 * @import { Moment } from "viewer/player.js"
 * @import { Replay } from "viewer/replay.js"
 * @import { Scene } from "viewer/scene.js"
 */

/** In pixels: how near to a tiny agent a click must be. */
const PICK_REACH = 8;
/** In pixels a cell: following an agent zooms in at least this far. */
const FOLLOW_SCALE = 20;

export class View {
  isTimeSpace = false;
  isFollowing = false;
  /** @type {{ slot: number, generation: number } | undefined} A slot may pass to another agent. */
  #chosen;
  /** @type {Map<number, Actor>} */
  #actors = new Map();
  /** @type {TimeSpace | undefined} */
  #table;
  /** @type {Heat | undefined} */
  #heat;
  /** @type {Point | undefined} */
  #pointer;
  /** What the side panel was last filled from. */
  #described = "";

  /**
   * @param {Replay} replay
   * @param {Scene} scene
   * @param {Moment} moment
   */
  constructor(replay, scene, moment) {
    this.replay = replay;
    this.scene = scene;
    this.moment = moment;
    /** The ticks that the time-space view leaves room for. */
    this.depth = Math.max(moment.frame.span - 1, 1);
    /** @type {Stage} */
    this.stage = new Stage(this);
    byId("heat-ramp").style.background = `linear-gradient(to right, ${RAMP.join()})`;
  }

  /** The slot of the selected agent, while it is on the map. */
  get selected() {
    const chosen = this.#chosen;
    return chosen && this.moment.frame.members[chosen.slot]?.generation === chosen.generation
      ? chosen.slot
      : undefined;
  }

  /** @param {number | undefined} slot */
  choose(slot) {
    const member = this.moment.frame.members[slot ?? -1];
    this.#chosen = slot !== undefined && member ? { slot, generation: member.generation } : undefined;
    byId("agent").hidden = !member;
    byId("agent-name").textContent = printable(member?.name ?? "");
    this.follow(this.isFollowing && this.#chosen !== undefined);
  }

  /** @param {boolean} isFollowing */
  follow(isFollowing) {
    const { camera } = this.stage;
    this.isFollowing = isFollowing && this.#chosen !== undefined;
    byId("follow").ariaPressed = String(this.isFollowing);
    if (this.isFollowing) this.stage.zoom(Math.max(FOLLOW_SCALE / camera.scale, 1));
    this.stage.invalidate();
  }

  /** The height of a tick in cells. The slider's middle makes the table a third as high as the map is wide. */
  get #spacing() {
    const { left, top, right, bottom } = this.scene.bounds;
    const usual = clamp(Math.max(right - left, bottom - top) / 3 / this.depth, 0.35, 2);
    return usual * 6 ** (2 * input("spacing").valueAsNumber - 1);
  }

  #aim() {
    const angle = (/** @type {string} */ id) =>
      this.isTimeSpace ? (input(id).valueAsNumber * Math.PI) / 180 : 0;
    Object.assign(this.stage.camera, { yaw: angle("yaw"), tilt: angle("tilt") });
  }

  fit() {
    this.#aim();
    this.stage.camera.fit(this.scene.bounds, this.isTimeSpace ? this.#spacing * this.depth : 0);
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { scene, moment, selected, isTimeSpace } = this;
    const [{ camera }, { frame }, colouring] = [this.stage, moment, select("colouring").value];
    const [goals, plans, labels] = ["goals", "plans", "labels"].map((id) => input(id).checked);
    const look = {
      goals,
      plans,
      labels,
      colouring,
      selected,
      isHeated: select("heat").value !== "off" && scene.width !== undefined,
    };
    const actors = (this.#actors = placeActors(scene, moment, colouring));
    const [shot, star] = [{ context, camera, scene, frame, actors, look }, actors.get(selected ?? -1)];
    this.#aim();
    if (star && this.isFollowing && !this.stage.isFitted) {
      [camera.x, camera.y] = [star.x, star.y];
      if (isTimeSpace) camera.pan(0, camera.height / 5);
    }
    scene.sync(frame.edits);
    scene.draw(context, camera);
    this.#updateHeat()?.draw(context);
    drawObstacles(shot);
    if (goals) drawGoals(shot);
    if (plans && !isTimeSpace) drawPlans(shot);
    if (star) drawAim(shot, star);
    drawEvents(context, scene, moment, actors);
    context.globalAlpha = isTimeSpace && star && actors.size > 10 ? 0.5 : 1;
    drawActors(context, camera, actors, look);
    context.globalAlpha = 1;
    if (star && !isTimeSpace) drawPlan(shot, star);
    if (star) drawActors(context, camera, new Map([[star.slot, star]]), look);
    this.#table = isTimeSpace ? new TimeSpace(shot, moment.fraction, this.#spacing) : undefined;
    this.#table?.draw();
    this.#describe(star, colouring);
  }

  #updateHeat() {
    const [measure, span, { replay }] = [select("heat").value, Number(select("heat-span").value), this];
    if (measure !== (this.#heat?.measure ?? "off")) {
      this.#heat =
        measure === "off" ? undefined : new Heat(replay, this.scene, measure, () => this.stage.invalidate());
      byId("heat-key").hidden = !this.#heat;
      byId("heat-unit").textContent = measure === "traffic" ? "Moves into a place" : "Ticks spent waiting";
    }
    const last = span ? this.moment.frame.tick : replay.last;
    void this.#heat?.cover(span ? Math.max(last - span + 1, replay.first) : replay.first, last);
    if (this.#heat) byId("heat-most").textContent = `${this.#heat.top}+`;
    return this.#heat;
  }

  /**
   * @param {Actor | undefined} star
   * @param {string} colouring
   */
  #describe(star, colouring) {
    const { frame } = this.moment;
    const state = JSON.stringify([frame.tick, this.#chosen, colouring]);
    if (state === this.#described) return;
    this.#described = state;
    showCensus(frame, colouring);
    if (star) showAgent(this.scene, frame, star, (slot) => this.choose(slot));
    else showAbsence();
    this.hover(this.#pointer);
  }

  /** @param {Point} at */
  #pick(at) {
    const { camera } = this.stage;
    const actor = actorAt(this.#actors, camera.unproject(at.x, at.y), PICK_REACH / camera.scale);
    const status = actor && STATUSES[this.moment.frame.statuses[actor.slot]].name;
    return this.#table?.pick(at) ?? (actor && { actor, text: `${printable(actor.member.name)}: ${status}` });
  }

  /**
   * @param {Point} _at
   * @param {PointerEvent} event
   */
  press(_at, event) {
    if (!this.isTimeSpace || !(event.shiftKey || event.button === 2)) return undefined;
    return {
      move: (/** @type {Point} */ to, /** @type {Point} */ from) =>
        this.orbit((from.x - to.x) / 2, (from.y - to.y) / 2),
    };
  }

  /**
   * @param {number} turn In degrees.
   * @param {number} tilt
   */
  orbit(turn, tilt) {
    input("yaw").valueAsNumber = ((input("yaw").valueAsNumber + turn + 540) % 360) - 180;
    input("tilt").valueAsNumber += tilt;
    this.stage.invalidate();
  }

  /** @param {Point} at */
  click(at) {
    this.choose(this.#pick(at)?.actor.slot);
  }

  /** @param {Point | undefined} at */
  hover(at) {
    const [{ camera, canvas }, tip, picked] = [this.stage, byId("tip"), at && this.#pick(at)];
    const text = picked?.text ?? (at && this.scene.describe(camera.unproject(at.x, at.y)));
    this.#pointer = at;
    canvas.classList.toggle("pointing", picked !== undefined);
    tip.hidden = !text;
    if (!at || !text) return;
    tip.textContent = text;
    tip.style.left = `${clamp(at.x + 14, 0, camera.width - tip.offsetWidth - 4)}px`;
    tip.style.top = `${clamp(at.y + 18, 0, camera.height - tip.offsetHeight - 4)}px`;
  }
}
