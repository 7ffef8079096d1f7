// The one drawing of a board, for the replay and the playground. It knows no rule. A square is [row, column], from 1.
const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// The marks that a screen reader hears. `board.css` draws these, and a few more.
const SPOKEN = {
  queen: "queen", given: "given queen", shown: "queen of a solution", pawn: "pawn", blocked: "blocked", attacked: "attacked",
  clash: "in conflict", refused: "refused", good: "highlighted", bad: "at fault",
};

export const fileName = (column) => String.fromCharCode(96 + column);

export function element(parent, name, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(name), { className, textContent: text }));
}

export class BoardView {
  rows = 0;
  columns = 0;
  cells = [];
  #lines = document.createElementNS(SVG, "svg");

  // `onPoint` hears of the square under the pointer or the focus, and of none when a mouse leaves. With neither, it is only a picture.
  constructor(frame, { onPress, onPoint } = {}) {
    Object.assign(this, { frame, onPress, onPoint });
    frame.classList.add("board");
    this.#lines.setAttribute("aria-hidden", true);
    const listen = (type, action) => frame.addEventListener(type, (event) => event.target.square && action(event.target.square, event));
    listen("click", (square) => onPress?.(square));
    for (const type of ["pointerover", "pointerdown", "focusin"]) listen(type, (square) => onPoint?.(square));
    frame.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && onPoint?.());
    // The board is one stop for Tab, and the arrow keys move within it.
    listen("focusin", (_, { target }) => this.cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
    listen("keydown", ([row, column], event) => {
      if (!ARROWS[event.key] || event.altKey) return;
      event.preventDefault();
      this.cell([row + ARROWS[event.key][0], column + ARROWS[event.key][1]])?.focus();
    });
  }

  cell([row, column]) {
    return column >= 1 && column <= this.columns ? this.cells[(row - 1) * this.columns + column - 1] : undefined;
  }

  chessName([row, column]) {
    return `${fileName(column)}${this.rows + 1 - row}`;
  }

  lay(rows, columns) {
    if (rows === this.rows && columns === this.columns) return;
    Object.assign(this, { rows, columns });
    this.frame.replaceChildren();
    this.frame.style.setProperty("--rows", rows);
    this.frame.style.setProperty("--columns", columns);
    this.cells = Array.from({ length: rows * columns }, (_, index) => {
      const square = [Math.floor(index / columns) + 1, (index % columns) + 1];
      const cell = element(this.frame, this.onPress ? "button" : "span", (square[0] + square[1]) % 2 ? "square dark" : "square");
      cell.dataset.square = cell.square = square;
      if (this.onPress || this.onPoint) cell.tabIndex = index ? -1 : 0;
      if (!this.onPress) cell.setAttribute("role", "img");
      this.#speak(cell);
      return cell;
    });
    // Messages name a square by its row and column, and chess by its file and rank.
    const edges = { top: [columns, String], left: [rows, String], bottom: [columns, fileName], right: [rows, (row) => rows + 1 - row] };
    for (const [side, [length, name]] of Object.entries(edges)) {
      const edge = element(this.frame, "div", `edge ${side}`);
      edge.setAttribute("aria-hidden", true);
      for (let line = 1; line <= length; line++) element(edge, "span", "", name(line));
    }
    this.#lines.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.#lines.replaceChildren();
    this.frame.append(this.#lines);
  }

  // Each square's region from 0, and the library's picture of them; or neither.
  showRegions(regions, picture) {
    this.frame.classList.toggle("regions", Boolean(regions));
    this.frame.style.backgroundImage = picture ? `url("data:image/svg+xml,${encodeURIComponent(picture)}")` : "";
    this.cells.forEach((cell) => this.#speak(Object.assign(cell, { region: regions?.[cell.square[0] - 1][cell.square[1] - 1] })));
  }

  // By the name of a mark: the squares that have it. All others lose it.
  mark(marks) {
    for (const [name, squares] of Object.entries(marks)) {
      const wanted = new Set(squares.map((square) => this.cell(square)));
      for (const cell of this.cells.filter((cell) => cell.classList.contains(name) !== wanted.has(cell))) {
        cell.classList.toggle(name);
        this.#speak(cell);
      }
    }
  }

  // Draws a line of this kind between each pair of squares, in place of the last ones.
  join(kind, pairs) {
    this.#lines.querySelectorAll(`.${kind}`).forEach((line) => line.remove());
    for (const pair of pairs) {
      const line = this.#lines.appendChild(document.createElementNS(SVG, "path"));
      line.setAttribute("class", kind);
      line.setAttribute("d", `M${pair.map(([row, column]) => `${column - 0.5} ${row - 0.5}`).join("L")}`);
    }
  }

  #speak(cell) {
    const marks = Object.keys(SPOKEN).filter((name) => cell.classList.contains(name)).map((name) => SPOKEN[name]);
    const region = cell.region === undefined ? [] : [`region ${cell.region + 1}`];
    cell.setAttribute("aria-label", [`Square ${cell.square}`, this.chessName(cell.square), ...region, ...marks].join(", "));
  }
}
