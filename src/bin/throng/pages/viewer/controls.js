// What the buttons, sliders and keys do.

import { bindKeys, byId, input, select, typed } from "shared/dom.js";

/**
 * @import { Player } from "viewer/player.js"
 * @import { View } from "viewer/view.js"
 */

/** In ticks a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256];

/**
 * @param {Player} player
 * @param {View} view
 */
export function bindControls(player, view) {
  const help = () => typed("help", HTMLDialogElement).showModal();
  byId("show-help").onclick = help;
  bindKeys({
    ...view.stage.keys,
    ...bindTransport(player),
    ...bindPicture(view),
    ...bindSelection(view),
    "?": help,
  });
}

/** @param {Player} player */
function bindTransport(player) {
  const [{ first, last }, speed] = [player.replay, select("speed")];
  const keys = {
    " ": () => player.toggle(),
    ArrowLeft: () => player.step(-1),
    ArrowRight: () => player.step(1),
    PageUp: () => player.step(-10),
    PageDown: () => player.step(10),
    Home: () => player.seek(first),
    End: () => player.seek(last),
    "[": () => pick(speed, Math.max(speed.selectedIndex - 1, 0)),
    "]": () => pick(speed, Math.min(speed.selectedIndex + 1, SPEEDS.length - 1)),
  };
  const buttons = {
    play: keys[" "],
    back: keys.ArrowLeft,
    forward: keys.ArrowRight,
    rewind: keys.Home,
    skip: keys.End,
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
  speed.append(
    ...SPEEDS.map((rate) => new Option(`${rate} ticks/s`, String(rate), false, rate === player.speed)),
  );
  speed.onchange = () => (player.speed = Number(speed.value));
  byId("last-tick").textContent = String(last);
  for (const control of [input("tick"), input("scrubber")]) {
    [control.min, control.max] = [String(first), String(last)];
    control.oninput = () => control.value && player.seek(control.valueAsNumber);
  }
  input("tick").onchange = () => input("tick").value && player.seek(input("tick").valueAsNumber);
  input("tick").onkeydown = ({ key }) => {
    if (key === "Enter") input("tick").blur();
  };
  return keys;
}

/** @param {View} view */
function bindPicture(view) {
  const { stage } = view;
  const setView = (/** @type {boolean} */ isTimeSpace) => {
    view.isTimeSpace = isTimeSpace;
    byId("view-map").ariaPressed = String(!isTimeSpace);
    byId("view-time").ariaPressed = String(isTimeSpace);
    byId("time-controls").hidden = !isTimeSpace;
    stage.invalidate();
  };
  const space = (/** @type {number} */ change) => {
    input("spacing").valueAsNumber += change;
    stage.invalidate();
  };
  const cycle = (/** @type {HTMLSelectElement} */ list) => pick(list, (list.selectedIndex + 1) % list.length);
  byId("view-map").onclick = () => setView(false);
  byId("view-time").onclick = () => setView(true);
  for (const id of ["side", "time-controls"]) byId(id).oninput = byId(id).onchange = () => stage.invalidate();
  return {
    w: stage.keys["Shift+ArrowUp"],
    a: stage.keys["Shift+ArrowLeft"],
    s: stage.keys["Shift+ArrowDown"],
    d: stage.keys["Shift+ArrowRight"],
    t: () => setView(!view.isTimeSpace),
    ",": () => space(-0.05),
    ".": () => space(0.05),
    q: () => view.orbit(-10, 0),
    e: () => view.orbit(10, 0),
    ArrowUp: () => view.orbit(0, -5),
    ArrowDown: () => view.orbit(0, 5),
    g: () => input("goals").click(),
    p: () => input("plans").click(),
    l: () => input("labels").click(),
    c: () => cycle(select("colouring")),
    h: () => cycle(select("heat")),
  };
}

/** @param {View} view */
function bindSelection(view) {
  const find = input("find");
  const next = (/** @type {number} */ step) => {
    const { slots } = view.moment.frame;
    const index = slots.indexOf(view.selected ?? -1);
    view.choose(slots.at((index < 0 ? Math.min(step, 0) : index + step) % slots.length));
  };
  find.oninput = () => {
    const [{ slots, members }, wanted] = [view.moment.frame, find.value.trim().toLowerCase()];
    const matches = wanted ? slots.filter((slot) => members[slot].name.toLowerCase().includes(wanted)) : [];
    view.choose(matches.find((slot) => members[slot].name.length === wanted.length) ?? matches[0]);
  };
  find.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === "Escape") find.blur();
  };
  const keys = {
    n: () => next(1),
    "Shift+n": () => next(-1),
    "/": () => find.select(),
    f: () => view.follow(!view.isFollowing),
    Escape: () => view.choose(undefined),
  };
  byId("follow").onclick = keys.f;
  byId("deselect").onclick = keys.Escape;
  return keys;
}

/**
 * @param {HTMLSelectElement} list
 * @param {number} index
 */
function pick(list, index) {
  list.selectedIndex = index;
  list.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Makes the transport show where the player is.
 * @param {Player} player
 * @param {number} tick
 */
export function showTransport(player, tick) {
  byId("play").ariaLabel = player.isPlaying ? "Pause" : "Play";
  for (const control of [input("scrubber"), input("tick")]) {
    const isTyping = control.type === "number" && control === document.activeElement;
    if (!isTyping && control.valueAsNumber !== tick) control.valueAsNumber = tick;
  }
  byId("stage").dataset.time = String(player.time);
}
