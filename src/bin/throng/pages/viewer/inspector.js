// The side panel's account of one tick: the selected agent, and how many have each status.

import { byId, counted, dot, fillList, make, numeral, printable } from "shared/dom.js";
import { kindName } from "shared/terrain.js";
import { HEADINGS } from "viewer/crowd.js";
import { STATUSES } from "viewer/frames.js";

/**
 * @import { Actor } from "viewer/crowd.js"
 * @import { Frame, Goal } from "viewer/frames.js"
 * @import { Scene } from "viewer/scene.js"
 */

/**
 * @param {Frame} frame
 * @param {string} colouring
 */
export function showCensus(frame, colouring) {
  const counts = STATUSES.map(() => 0);
  for (const slot of frame.slots) counts[frame.statuses[slot]]++;
  /** @type {(kind: { name: string, colour: string }, count: string) => HTMLElement} */
  const row = ({ name, colour }, count) =>
    make("li", "row", dot(colour), make("span", "spacer faint", name), count);
  const rows = STATUSES.flatMap((status, index) =>
    counts[index] > 0 ? row(status, numeral(counts[index])) : [],
  );
  byId("census").replaceChildren(...rows);
  byId("heading-key").replaceChildren(
    ...(colouring === "heading" ? HEADINGS.map((way) => row(way, "")) : []),
  );
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Actor} actor
 * @param {(slot: number) => void} choose Selects another agent.
 */
export function showAgent(scene, frame, { slot, member, colour }, choose) {
  const { goal, queued, profile, priority, isBody } = member;
  const [, to, left] = frame.motion(slot);
  const link = (/** @type {number} */ other) => {
    const button = make("button", "", printable(frame.members[other]?.name ?? "an agent that has gone"));
    button.onclick = () => choose(other);
    return button;
  };
  const blocker = frame.blockers.get(slot);
  const { name, colour: ink } = STATUSES[frame.statuses[slot]];
  const status = make("span", "", isBody ? "a body, moved by its host" : name);
  status.style.color = ink;
  if (blocker !== undefined) status.append(" by ", link(blocker));
  if (frame.struck.includes(slot)) status.append(", struck by an obstacle");
  byId("agent-dot").style.background = colour;
  fillList("agent-facts", [
    ["Status", status],
    ["At", scene.name(frame.node(slot))],
    left > 0 && ["Moving to", `${scene.name(to)}, in ${counted(left, "tick")}`],
    [
      "Goal",
      goal
        ? make("span", "", describeGoal(scene, goal), goal.leader === undefined ? "" : link(goal.leader))
        : "none",
    ],
    queued > 0 && ["Then", counted(queued, "more goal")],
    profile.kind !== 0 && ["Kind", kindName(profile.kind)],
    profile.footprint.length > 1 && ["Footprint", counted(profile.footprint.length, "cell")],
    profile.ticks > 1 && ["A step takes", counted(profile.ticks, "tick")],
    priority > 0 && ["Priority", String(priority)],
  ]);
  byId("plan-title").textContent =
    frame.span > 1 ? `Reserved, to tick ${frame.tick + frame.span - 1}` : "No plan recorded";
  byId("plan").replaceChildren(...planRows(scene, frame, slot));
}

/** Says that the selected agent has yet to come, or has gone. */
export function showAbsence() {
  fillList("agent-facts", [["Status", "not on the map"]]);
  byId("plan-title").textContent = "";
  byId("plan").replaceChildren();
}

/**
 * @param {Scene} scene
 * @param {Goal} goal
 */
function describeGoal(scene, { form, nodes, range }) {
  const places =
    nodes
      .slice(0, 3)
      .map((node) => scene.name(node))
      .join(", ") + (nodes.length > 3 ? ", …" : "");
  const within = `within ${numeral(range ?? Infinity)} of `;
  return (
    ({ visit: "visit ", any_of: "any of ", near: "near ", around: within, follow: within }[form] ?? "") +
    places
  );
}

/**
 * A row for each move, and one for each stay, with the ticks that it takes.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} slot
 */
function planRows(scene, frame, slot) {
  const steps = frame.steps(slot);
  const rows = [];
  for (let first = 1, last = 1; first < steps.length; first = ++last) {
    const { from, to } = steps[first];
    while (steps[last + 1]?.from === from && steps[last + 1].to === to) last++;
    const ticks = `${frame.tick + first}${last > first ? `–${frame.tick + last}` : ""}`;
    const isWait = from === to && last + 1 < steps.length;
    // A slow move shows in a plan where it ends, so the last few ticks may be the start of one.
    const isUnknown = !isWait && last - first + 1 < frame.members[slot].profile.ticks;
    const what = from !== to ? scene.name(to) : isWait ? "wait" : isUnknown ? "…" : "stay";
    rows.push(make("li", isWait ? "waits" : "", make("span", "faint", ticks), make("span", "", what)));
  }
  return rows;
}
