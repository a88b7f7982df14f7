// Starts the grid editor.

import { readBlock } from "shared/data.js";
import { bindKeys, byId, launch, printable, typed } from "shared/dom.js";
import { Canvas } from "editor/canvas.js";
import { firstDraft } from "editor/draft.js";
import { bindPanel } from "editor/panel.js";
import { problemsOf } from "editor/problems.js";
import { bindResize } from "editor/resize.js";
import { download, scenarioText } from "editor/save.js";
import { Session } from "editor/session.js";
import { bindToolbar } from "editor/toolbar.js";

/** @import { Opened } from "editor/draft.js" */

launch(async () => {
  const opened = /** @type {Opened} */ (await readBlock("draft"));
  const first = firstDraft(opened);
  const session = new Session(first);
  const canvas = new Canvas(session);
  const text = () => scenarioText(opened, first, session.history.present);
  const actions = {
    undo: () => session.travel("undo"),
    redo: () => session.travel("redo"),
    save() {
      // A field that is being typed in takes effect when it loses the focus.
      canvas.stage.canvas.focus();
      download(opened.file, text());
      session.saved = session.history.present;
      const isRefused = problemsOf(session.saved, false).some(({ level }) => level === "error");
      session.tell(
        isRefused
          ? "saved, but it won't play: see the checks"
          : `saved; play it with: throng run ${printable(opened.file)}`,
      );
      session.changed();
    },
    "show-text"() {
      typed("toml", HTMLTextAreaElement).value = text();
      typed("text", HTMLDialogElement).showModal();
    },
    "show-help": () => typed("help", HTMLDialogElement).showModal(),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  const remove = () => session.selected && !session.preview && session.remove(session.selected);
  bindPanel(session, opened);
  bindResize(session, opened.maxSide, () => canvas.stage.fit());
  bindKeys({
    ...canvas.stage.keys,
    ...bindToolbar(session, opened.letters),
    "Ctrl+z": actions.undo,
    "Ctrl+Shift+z": actions.redo,
    "Ctrl+y": actions.redo,
    "Ctrl+s": actions.save,
    "?": actions["show-help"],
    ArrowUp: () => canvas.moveCursor(0, -1),
    ArrowLeft: () => canvas.moveCursor(-1, 0),
    ArrowDown: () => canvas.moveCursor(0, 1),
    ArrowRight: () => canvas.moveCursor(1, 0),
    Enter: () => canvas.enter(),
    Delete: remove,
    Backspace: remove,
    Escape() {
      canvas.cancel();
      session.select(undefined);
    },
  });
  addEventListener("beforeunload", (event) => session.isDirty && event.preventDefault());
  session.changed();
});
