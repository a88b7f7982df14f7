// The header and the side panel: the scenario's own fields, the selected agent, and the checks.

import { byId, counted, fillList, input, make, printable, select, typed } from "shared/dom.js";
import { agentColour } from "shared/palette.js";
import { changeAgent } from "editor/agents.js";
import { placeName, startOf } from "editor/draft.js";
import { problemsOf } from "editor/problems.js";
import { child, toToml } from "editor/toml.js";

/**
 * @import { Draft, Entry, Opened } from "editor/draft.js"
 * @import { Session } from "editor/session.js"
 * @import { Table, Value } from "editor/toml.js"
 */

/** @type {[string, Value | undefined][]} Offered besides the file's own. */
const PROFILES = [
  ["Walker", undefined],
  ["Boat", { kind: "boat" }],
  ["2 × 2", { size: 2 }],
  ["3 × 3", { size: 3 }],
  ["Half speed", { ticks_per_step: 2 }],
  ["Knight", { moves: "knight" }],
];
const MOST_PROBLEMS = 12;

/**
 * @param {Session} session
 * @param {Opened} opened
 */
export function bindPanel(session, opened) {
  const first = session.draft;
  const edit = (/** @type {Partial<Draft>} */ changes) => session.commit({ ...session.draft, ...changes });
  const change = (/** @type {Table} */ keys) =>
    session.selected && session.commit(changeAgent(session.draft, session.selected, keys));
  input("name").onchange = () => edit({ name: input("name").value || undefined });
  select("moves").onchange = () => edit({ moves: Number(select("moves").value) || first.moves });
  select("moves").options[3].hidden = typeof (first.moves ?? 4) === "number";
  select("corners").onchange = () => edit({ corners: select("corners").value });
  input("agent-name").onchange = () => change({ name: input("agent-name").value || undefined });
  select("profile").onchange = () => change({ profile: JSON.parse(select("profile").value) ?? undefined });
  input("pinned").onchange = () => change({ pinned: input("pinned").checked || undefined });
  input("priority").onchange = () => {
    if (input("priority").checkValidity()) change({ priority: input("priority").valueAsNumber || undefined });
    else session.commit("a priority is a whole number from 0 to 255");
  };
  byId("clear-goal").onclick = () => change({ goal: undefined, then: undefined });
  byId("remove-agent").onclick = () => session.selected && session.remove(session.selected);

  /** @type {Draft | undefined} */
  let checked;
  session.listeners.push(() => {
    if (session.preview) return;
    showScenario(session, opened);
    showAgent(session.draft, session.selected);
    if (checked !== session.draft) showProblems(session, session.draft !== first);
    checked = session.draft;
  });
}

/**
 * @param {Session} session
 * @param {Opened} opened
 */
function showScenario({ draft, history, isDirty }, { file, outline, notes }) {
  const { width, height, name = "", moves = 4, corners = "avoid" } = draft;
  document.title = `${isDirty ? "• " : ""}${printable(file)} · throng`;
  byId("title").textContent = printable(file);
  byId("facts").textContent = `${counted(draft.agents.length, "agent")}${isDirty ? " · not saved" : ""}`;
  typed("undo", HTMLButtonElement).disabled = history.past.length === 0;
  typed("redo", HTMLButtonElement).disabled = history.future.length === 0;
  input("name").value = String(name);
  byId("show-resize").textContent = `${width} × ${height} · Resize…`;
  select("moves").value = typeof moves === "number" ? String(moves) : "own";
  select("corners").value = String(corners);
  const parts = [
    ...["description", "settings", "profiles"].filter((key) => child(outline, key)),
    ...(draft.events.length > 0 ? [counted(draft.events.length, "event")] : []),
    ...(draft.expect.length > 0 ? [counted(draft.expect.length, "expectation")] : []),
  ];
  const kept = [
    ...(parts.length > 0 ? [`Its ${parts.join(", ")} and comments.`] : []),
    ...(draft.events.length > 0
      ? ["Cells that events name are outlined, and move with the map in a resize."]
      : []),
    ...notes,
  ];
  byId("kept-section").hidden = kept.length === 0;
  byId("kept").replaceChildren(...kept.map((text) => make("li", "", text)));
}

/**
 * @param {Draft} draft
 * @param {Entry | undefined} agent
 */
function showAgent(draft, agent) {
  byId("agent").hidden = !agent;
  if (!agent) return;
  const [{ name = "", profile, priority = 0, pinned, goal, then, body }, index] = [
    agent.keys,
    draft.agents.indexOf(agent),
  ];
  byId("agent-dot").style.background = agentColour(index);
  Object.assign(input("agent-name"), { value: String(name), placeholder: String(index) });
  input("priority").value = String(priority);
  input("pinned").checked = pinned === true;
  const encode = (/** @type {Value | undefined} */ value) => JSON.stringify(value ?? null);
  const named = Object.keys(draft.profiles).map((key) => new Option(printable(key), encode(key)));
  const options = [...PROFILES.map(([label, value]) => new Option(label, encode(value))), ...named];
  if (profile && !options.some(({ value }) => value === encode(profile)))
    options.push(new Option(toToml(profile), encode(profile)));
  select("profile").replaceChildren(...options);
  select("profile").value = encode(profile);
  fillList("agent-facts", [
    ["Start", placeName(startOf(agent))],
    ["Goal", goal === undefined ? "none" : Array.isArray(goal) ? `(${goal.join(", ")})` : toToml(goal)],
    Array.isArray(then) && ["Then", counted(then.length, "more goal")],
    body === true && ["Body", "moved by its host"],
  ]);
  byId("clear-goal").hidden = goal === undefined && then === undefined;
}

/**
 * @param {Session} session
 * @param {boolean} isEdited
 */
function showProblems(session, isEdited) {
  const problems = problemsOf(session.draft, isEdited);
  const rows = problems.slice(0, MOST_PROBLEMS).map(({ level, text, agent }) => {
    const row = make("li", agent ? `${level} link` : level, text);
    if (agent) row.onclick = () => session.select(agent);
    return row;
  });
  if (problems.length > rows.length)
    rows.push(make("li", "warning", `And ${problems.length - rows.length} more.`));
  const fine =
    session.draft.agents.length > 0
      ? "No problems found."
      : "No agents yet. Drag with the Agent tool from a start to a goal.";
  byId("problems").replaceChildren(...(rows.length > 0 ? rows : [make("li", "", fine)]));
}
