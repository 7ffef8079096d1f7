// Choosing the rules, and making a region puzzle.
import { emptyBoard, LISTS, LONGEST_SIDE, whole } from "./address.js";
import { element } from "./board.js";
import { game } from "./game.js";
import { Asker } from "./library.js";
import { askAloud, bringIntoView, say, ui } from "./notice.js";

const { n, width, place, piece, torus } = ui.rules.elements;
const maker = new Asker();
// The board that the fields last made. They are not filled from that one, as the next may be half typed by then.
let typed = null;

ui.rules.addEventListener("submit", (event) => event.preventDefault());
ui.rules.addEventListener("change", async ({ target }) => {
  try {
    const rows = whole(n.value, "the number of rows", 1, LONGEST_SIDE);
    // A square board stays square when its rows change.
    if (target === n && !game.board.width) width.value = rows;
    const columns = whole(width.value, "the number of columns", 1, LONGEST_SIDE);
    const board = { ...game.board, n: rows, width: columns, piece: piece.value, torus: torus.checked };
    const isUsual = place.value === "" && !place.validity.badInput;
    board.place = isUsual ? undefined : whole(place.value, "the number of pieces", 0, LONGEST_SIDE ** 2);
    for (const list of LISTS) board[list] = board[list].filter(([row, column]) => row <= rows && column <= columns);
    const shown = game.change(board);
    typed = game.board;
    await shown;
  } catch (error) {
    say(ui.refusal, error.message, "bad");
    bringIntoView(ui.refusal);
  }
});

game.on("look", (look) => {
  const { board } = game;
  if (board !== typed) {
    [n.value, width.value, place.value] = [board.n, board.width ?? board.n, board.place ?? ""];
    [piece.value, torus.checked] = [board.piece ?? "queen", Boolean(board.torus)];
  }
  typed = null;
  place.placeholder = look.wanted;
  // A torus is square.
  width.parentNode.hidden = Boolean(board.torus);
  torus.parentNode.hidden = Boolean(board.width);
  ui.rules.hidden = ui.legend.hidden = Boolean(board.regions);
  ui.puzzling.hidden = !board.regions;
  say(ui.refusal);
});

game.on("change", () => {
  maker.stop();
  say(ui.making);
});

ui.leave.addEventListener("click", () => game.change(emptyBoard(game.board.n)));

for (let size = 6; size <= 16; size++) element(ui.size, "option", "", size).selected = size === 8;

ui.generate.addEventListener("click", async () => {
  const [seed, difficulty] = [crypto.getRandomValues(new Uint32Array(1))[0], ui.difficulty.value];
  const board = await askAloud(maker, { ask: "generate", size: Number(ui.size.value), difficulty, seed }, "making a puzzle", ui.making);
  if (!board) return;
  await game.change(board);
  say(ui.message, `this ${difficulty} puzzle has one solution. Tap for a mark, and again for a queen`);
  bringIntoView(ui.stage, ui.message);
});
