// What would make `throng run` refuse the scenario, or leave an agent short of its goal.

import { printable } from "shared/dom.js";
import { admits } from "shared/terrain.js";
import { misfit, obstruction } from "editor/agents.js";
import { flood } from "editor/brushes.js";
import { isOn, shapeOf, startOf } from "editor/draft.js";
import { mentionsIn, namesOf } from "editor/mentions.js";

/**
 * @import { Draft, Entry, Place } from "editor/draft.js"
 * @typedef {{ level: "error" | "warning", text: string, agent?: Entry }} Problem
 */

/** Events after which the first map says little about what can be reached. */
const OPENERS = ["open", "admit", "set_cell", "teleport", "set_profile"];
/** On a larger map, looking for ways would hold up the brush. */
const MOST_FLOODED = 1 << 21;

/**
 * @param {Draft} draft
 * @param {boolean} isEdited
 * @returns {Problem[]}
 */
export function problemsOf(draft, isEdited) {
  const names = namesOf(draft);
  const who = (/** @type {Entry} */ agent) => `Agent ${printable(names.get(agent.id) ?? "")}`;
  const isFixed = !draft.events.some(({ keys }) => OPENERS.includes(String(keys.do)));
  const joins = connectivity(draft);
  /** @type {Problem[]} */
  const problems = [];
  for (const agent of draft.agents) {
    const fault = !agent.keys.or_nearby && obstruction(draft, agent);
    if (fault) problems.push({ level: "error", text: `${who(agent)} can't start: ${fault}.`, agent });
    const { goal } = agent.keys;
    if (fault || !isFixed || !Array.isArray(goal)) continue;
    const place = /** @type {Place} */ (goal);
    const bar = misfit(draft, agent, place) ?? (joins(agent, place) ? undefined : "no way leads there");
    if (bar) problems.push({ level: "warning", text: `${who(agent)} can't reach its goal: ${bar}.`, agent });
  }
  for (const event of draft.events.filter(({ keys }) => !keys.or_nearby)) {
    const { do: verb, tick, at, to, agent } = event.keys;
    const mover = draft.agents.find(({ id }) => verb === "teleport" && names.get(id) === String(agent));
    const [place] = mentionsIn(verb === "spawn" ? at : to).places;
    const bar = (verb === "spawn" || mover) && misfit(draft, mover ?? event, place);
    if (bar)
      problems.push({
        level: "warning",
        text: `The ${String(verb)} at tick ${String(tick)} may be refused: ${bar}.`,
      });
  }
  if (isEdited && draft.expect.length > 0) {
    problems.push({
      level: "warning",
      text: "The file's expectations are kept, and may not hold after your edits.",
    });
  }
  return problems.sort((a, b) => a.level.localeCompare(b.level));
}

/**
 * Tells whether an agent's start may be joined to a place. It says no only when that is certain.
 * @param {Draft} draft
 */
function connectivity(draft) {
  const { width, cells, terrains, moves = 4, corners } = draft;
  const isSimple = (moves === 4 || (moves === 8 && corners !== "squeeze")) && cells.length <= MOST_FLOODED;
  /** @type {Map<number, Uint32Array>} Each cell's region, by kind. */
  const regions = new Map();
  return (/** @type {Entry} */ agent, /** @type {Place} */ [x, y]) => {
    const [{ kind, hasOwnMoves }, at] = [shapeOf(draft, agent), startOf(agent)];
    if (!isSimple || hasOwnMoves || agent.keys.or_nearby || !isOn(draft, at)) return true;
    const [marks, start] = [regions.get(kind) ?? new Uint32Array(cells.length), at[1] * width + at[0]];
    regions.set(kind, marks);
    if (marks[start] === 0)
      flood(width, marks, start, (cell) => admits(terrains[cells[cell]], kind), start + 1);
    return marks[start] === marks[y * width + x];
  };
}
