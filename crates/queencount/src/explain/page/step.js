// One step, on the board and in the method's arrays. The recorded squares are numbered in reading order, from 0.
const pairOf = (square) => [rowOf(square) + 1, columnOf(square) + 1];
const board = new BoardView(document.getElementById("board"), { onPoint: showDiagonals });
board.lay(N, N);
board.mark({ blocked: data.blocked.map(pairOf), given: data.given.map(pairOf) });
const legend = [[data.given, "A faint queen is given."], [data.blocked, "A filled square is blocked."]];
document.getElementById("legend").textContent = legend.filter(([list]) => list.length).map(([, text]) => text).join(" ");
showDiagonals();

function drawBoard(queens, step) {
  const attacks = step?.attacks ?? [];
  const own = (...kinds) => (kinds.includes(step?.kind) ? [step.square] : []);
  const marks = {
    queen: queens,
    refused: own(REFUSE, ASTRAY).filter((square) => !queens.includes(square)),
    good: step?.kind === SOLUTION ? queens : own(PLACE),
    bad: [...attacks.map(([, square]) => square), ...own(ASTRAY)],
    lifted: own(LIFT, WRONGLY_FREED),
  };
  for (const [name, squares] of Object.entries(marks)) board.mark({ [name]: squares.map(pairOf) });
  board.join("attack", attacks.map((pair) => pair.map(pairOf)));
}

// Shows the two diagonals through a square, and how each is numbered.
function showDiagonals(square) {
  const caption = document.getElementById("pointer");
  caption.textContent = "Point at a square, or Tab to one, to see its diagonals.";
  if (!square) return board.join("guide", []);
  const [r, c] = [square[0] - 1, square[1] - 1];
  const [sum, difference] = [r + c, r - c + N - 1];
  const ends = (index, column) => [Math.max(0, index - N + 1), Math.min(index, N - 1)].map((row) => [row + 1, column(row) + 1]);
  board.join("guide", [ends(sum, (row) => sum - row), ends(difference, (row) => row - r + c)]);
  caption.textContent = `/ row + column = ${r} + ${c} = ${sum}, counting from 0\n` +
    `\\ row - column + N - 1 = ${r} - ${c} + ${N - 1} = ${difference}`;
}

// For each of the method's arrays, the entry that this step read or wrote.
function entriesUsed(method, step) {
  const [r, c] = [rowOf(step.square), columnOf(step.square)];
  if (method === "arrays") return [c, r + c, r - c + N - 1];
  if (method === "pairwise") return [c];
  return method === "bitmask" ? step.arrays.map(() => (step.kind === REFUSE ? c : -1)) : step.arrays.map((_, row) => (row === r ? c : -1));
}

function drawState(view, step) {
  const [arrays, working] = ["arrays", "working"].map((id) => document.getElementById(id));
  arrays.replaceChildren();
  working.replaceChildren();
  arrays.className = ["board", "flags", "mistake"].includes(view.name) ? "table" : "";
  const used = step && step.kind !== ASTRAY ? entriesUsed(view.name, step) : [];
  const isWrong = (row, column) => step?.wrong.includes(row * N + column);
  const empty = ([name, values]) => [name, name.startsWith("ruled out") ? values : values.map(() => Number(name === "unattacked"))];
  (step?.arrays ?? view.step(1)?.arrays.map(empty) ?? []).forEach(([name, values], which) => {
    const array = element(arrays, "div", "array");
    element(array, "div", "name", name);
    const cells = element(array, "div", "cells");
    values.forEach((value, index) => {
      const isRead = name.startsWith("ruled out") ? step?.kind === REFUSE && index === columnOf(step.square) : index === used[which];
      const classes = ["cell", value && "set", isRead && "read", isWrong(which, index) && "wrong"];
      const cell = element(cells, "span", classes.filter(Boolean).join(" "));
      element(cell, "b", "", value);
      element(cell, "small", "", view.name === "arrays" ? index : index + 1);
    });
  });
  if (step && !step.arrays.length) element(working, "li", "", "It looks up no square of the board at this step.");
  for (const line of step ? step.working : []) element(working, "li", "", line);
}
