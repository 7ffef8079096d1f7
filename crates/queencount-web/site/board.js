// Draws what the library says of a board. It knows no rule.
const SVG = "http://www.w3.org/2000/svg";
const MARKS = { queen: "queen", pawn: "pawn", blocked: "blocked", attacked: "attacked", shown: "queen of a solution", hint: "hint" };

export class BoardView {
  #cells = [];
  #rows = 0;
  #columns = 0;
  #lines = document.createElementNS(SVG, "svg");

  // Without `onPress` it is only a picture.
  constructor(element, onPress) {
    Object.assign(this, { element, onPress });
    element.classList.add("board");
    this.#lines.ariaHidden = true;
    element.addEventListener("keydown", (event) => this.#move(event));
    element.addEventListener("focusin", ({ target }) => this.#cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
  }

  draw({ board, attacked, clashes, backdrop }) {
    this.#lay(board.n, board.width ?? board.n);
    this.element.classList.toggle("regions", Boolean(backdrop));
    this.element.style.backgroundImage = backdrop ? `url("data:image/svg+xml,${encodeURIComponent(backdrop)}")` : "";
    const marks = { queen: board.queens, pawn: board.pawns, blocked: board.blocks, attacked, clash: clashes.flat(), shown: [], hint: [] };
    this.heat([]);
    for (const [name, squares] of Object.entries(marks)) this.mark(name, squares ?? []);
    this.#lines.replaceChildren(...this.#numbers(), ...clashes.map((pair) => {
      const line = document.createElementNS(SVG, "path");
      line.setAttribute("d", `M${pair.map(([row, column]) => `${column - 0.5} ${row - 0.5}`).join("L")}`);
      return line;
    }));
  }

  // Gives these squares, and no others, a class.
  mark(name, squares) {
    const wanted = new Set(squares.map(String));
    for (const cell of this.#cells) cell.classList.toggle(name, wanted.has(cell.dataset.square));
    this.#label();
  }

  // By row and column: the solutions that have a queen there.
  heat(rows) {
    const counts = rows.flat();
    const most = Math.max(1, ...counts.filter((_, index) => !this.#cells[index].classList.contains("queen")));
    this.element.classList.toggle("heated", counts.length > 0);
    this.#cells.forEach((cell, index) => {
      const count = cell.classList.contains("queen") ? "0" : (counts[index] ?? "0");
      cell.style.setProperty("--heat", count > 0 ? 0.12 + (0.88 * count) / most : 0);
      cell.textContent = count > 0 && count.length * this.#columns <= 36 ? count : "";
      cell.title = count > 0 ? `in ${BigInt(count).toLocaleString("en")} of the solutions` : "";
    });
  }

  // Those of the rows and the columns, just outside the board.
  #numbers() {
    const size = Math.min(0.55, 0.032 * Math.max(this.#rows, this.#columns) * (this.onPress ? 1 : 1.6));
    const number = (text, x, y) => {
      const node = Object.assign(document.createElementNS(SVG, "text"), { textContent: text });
      for (const [name, value] of Object.entries({ x, y, "font-size": size })) node.setAttribute(name, value);
      return node;
    };
    return [
      ...Array.from({ length: this.#rows }, (_, row) => number(row + 1, -0.85 * size, row + 0.5)),
      ...Array.from({ length: this.#columns }, (_, column) => number(column + 1, column + 0.5, -0.75 * size)),
    ];
  }

  #label() {
    for (const cell of this.#cells) {
      const words = Object.keys(MARKS).filter((name) => cell.classList.contains(name)).map((name) => MARKS[name]);
      cell.ariaLabel = [`Square ${cell.dataset.square}`, ...words].join(", ");
    }
  }

  #lay(rows, columns) {
    if (rows === this.#rows && columns === this.#columns) return;
    [this.#rows, this.#columns] = [rows, columns];
    this.element.style.setProperty("--rows", rows);
    this.element.style.setProperty("--columns", columns);
    this.#lines.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.#cells = Array.from({ length: rows * columns }, (_, index) => {
      const square = [Math.floor(index / columns) + 1, (index % columns) + 1];
      const cell = document.createElement(this.onPress ? "button" : "span");
      cell.className = (square[0] + square[1]) % 2 ? "cell dark" : "cell";
      cell.dataset.square = square;
      if (this.onPress) Object.assign(cell, { tabIndex: index ? -1 : 0, onclick: () => this.onPress(square) });
      return cell;
    });
    this.element.replaceChildren(...this.#cells, this.#lines);
  }

  // The board is one stop for Tab, and the arrow keys move within it.
  #move(event) {
    const [down, across] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (down === undefined) return;
    event.preventDefault();
    const [row, column] = event.target.dataset.square.split(",").map(Number);
    this.element.querySelector(`[data-square="${row + down},${column + across}"]`)?.focus();
  }
}
