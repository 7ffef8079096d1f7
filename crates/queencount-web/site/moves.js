// The player's moves: pressing and dragging over squares, clearing, and taking any change back.
import { LISTS } from "./address.js";
import { game } from "./game.js";
import { say, ui } from "./notice.js";

const holds = (list, square) => game.board[list].some((other) => String(other) === String(square));

// A square holds one thing. With no list, the squares are emptied.
export function put(list, squares, options) {
  const names = new Set(squares.map(String));
  const lists = LISTS.map((key) => [key, [...game.board[key].filter((square) => !names.has(String(square))), ...(key === list ? squares : [])]]);
  return game.change({ ...game.board, ...Object.fromEntries(lists) }, options).catch((error) => say(ui.message, error.message, "bad"));
}

// In a region puzzle a drag marks empty squares, or if it began on a mark, takes marks away.
let drag = null;

export function press(square) {
  const tool = ui.tools.querySelector(":checked").value;
  if (drag?.hasMoved) return;
  if (game.board.regions) put(holds("queens", square) ? null : holds("blocks", square) ? "queens" : "blocks", [square]);
  else if (tool !== "look") put(holds(tool, square) ? null : tool, [square]);
}

ui.board.addEventListener("pointerdown", ({ target: { square }, x, y, button, isPrimary }) => {
  drag = game.board.regions && square && !button && isPrimary ? { first: square, erases: holds("blocks", square), x, y } : null;
});

ui.board.addEventListener("pointermove", ({ x, y, buttons }) => {
  if (!drag || !buttons) return;
  // A quick hand passes over squares between two events.
  const steps = Math.ceil(Math.hypot(x - drag.x, y - drag.y) / 4);
  const passed = Array.from({ length: steps }, (_, step) => {
    const back = step / steps;
    return document.elementFromPoint(x + (drag.x - x) * back, y + (drag.y - y) * back)?.square;
  });
  const squares = [...new Set([drag.first, ...passed])].filter(Boolean);
  Object.assign(drag, { x, y, hasMoved: drag.hasMoved || squares.length > 1 });
  const changed = squares.filter((square) => !holds("queens", square) && holds("blocks", square) === drag.erases);
  if (!drag.hasMoved || !changed.length) return;
  put(drag.erases ? null : "blocks", changed, { amends: drag.made === game.board });
  drag.made = game.board;
});

// The click that may end a drag comes first.
const endDrag = (ended) => drag === ended && (drag = null);
for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => setTimeout(endDrag, 0, drag));

ui.clear.addEventListener("click", () => put(null, LISTS.flatMap((list) => game.board[list])));
ui.undo.addEventListener("click", game.undo);
ui.redo.addEventListener("click", game.redo);
document.addEventListener("keydown", (event) => {
  const action = { z: event.shiftKey ? game.redo : game.undo, y: game.redo }[event.key?.toLowerCase()];
  // Pasted text has an undo of its own.
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey || event.target === ui.text || ui.replay.open) return;
  event.preventDefault();
  action();
});

game.on("look", () => {
  ui.undo.ariaDisabled = !game.canUndo;
  ui.redo.ariaDisabled = !game.canRedo;
  ui.clear.ariaDisabled = LISTS.every((list) => !game.board[list].length);
  ui.tools.hidden = Boolean(game.board.regions);
});
