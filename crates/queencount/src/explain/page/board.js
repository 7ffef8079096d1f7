// The board, and the method's arrays.
const svg = document.getElementById("board");
const CROWN = "m-.28 .2l-.1 -.42 .22 .2 .16 -.34 .16 .34 .22 -.2 -.1 .42zm0 .05h.56v.08h-.56z";
const centre = (square) => `${columnOf(square) + 0.5} ${rowOf(square) + 0.5}`;

function shape(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS(svg.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function element(parent, name, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(name), { className, textContent: text }));
}

svg.setAttribute("viewBox", `-.5 -.5 ${N + 0.55} ${N + 0.55}`);
const squares = Array.from({ length: N * N }, (_, square) => {
  const [x, y] = [columnOf(square), rowOf(square)];
  const access = { tabindex: square ? -1 : 0, role: "img", "aria-label": `Square ${y + 1},${x + 1}` };
  return shape(svg, "rect", { x, y, width: 1, height: 1, class: (x + y) % 2 ? "dark" : "light", "data-square": square, ...access });
});
for (let line = 0; line < N; line++) {
  const style = `font-size: ${Math.min(0.4, 0.1 + N * 0.025)}px`;
  shape(svg, "text", { x: line + 0.5, y: -0.25, style }).textContent = line + 1;
  shape(svg, "text", { x: -0.25, y: line + 0.5, style }).textContent = line + 1;
}
const [fixed, guides, pieces] = [0, 1, 2].map(() => shape(svg, "g", { "pointer-events": "none" }));
for (const square of data.blocked) shape(fixed, "path", { class: "blocked", d: `M${centre(square)}m-.35 -.35h.7v.7h-.7z` });
for (const square of data.given) shape(fixed, "path", { class: "given", d: `M${centre(square)}${CROWN}` });
const legend = [[data.given, "An outlined queen is given."], [data.blocked, "A filled square is blocked."]];
document.getElementById("legend").textContent = legend.filter(([list]) => list.length).map(([, text]) => text).join(" ");

function drawBoard(queens, step) {
  pieces.replaceChildren();
  const draw = (className, d) => shape(pieces, "path", { class: className, d });
  const cross = (square) => draw("bad", `M${centre(square)}m-.2 -.2l.4 .4m0 -.4l-.4 .4`);
  const frame = (className, square) => draw(className, `M${centre(square)}m-.45 -.45h.9v.9h-.9z`);
  for (const [queen, square] of step?.attacks ?? []) {
    draw("bad dashed", `M${centre(queen)}L${centre(square)}`);
    frame("bad", square);
  }
  for (const square of queens) draw("queen", `M${centre(square)}${CROWN}`);
  switch (step?.kind) {
    case REFUSE: return cross(step.square);
    case ASTRAY: return frame("bad", step.square), queens.includes(step.square) || cross(step.square);
    case PLACE: return frame("good", step.square);
    case SOLUTION: return queens.forEach((square) => frame("good", square));
    case LIFT: case WRONGLY_FREED: return frame("good dashed", step.square);
  }
}

// Shows the two diagonals through a square, and how each is numbered.
function pointAt(square) {
  guides.replaceChildren();
  const caption = document.getElementById("pointer");
  caption.textContent = "Point at a square, or Tab to one, to see its diagonals.";
  if (square === undefined) return;
  const [r, c] = [rowOf(square), columnOf(square)];
  const [sum, difference] = [r + c, r - c + N - 1];
  const [low, high] = [(index) => Math.max(0, index - N + 1), (index) => Math.min(index, N - 1)];
  const line = (index, column) => [low(index), high(index)].map((row) => centre(row * N + column(row))).join("L");
  shape(guides, "path", { class: "guide", d: `M${line(sum, (row) => sum - row)}` });
  shape(guides, "path", { class: "guide", d: `M${line(difference, (row) => row - r + c)}` });
  caption.textContent = `/ row + column = ${r} + ${c} = ${sum}, counting from 0\n` +
    `\\ row - column + N - 1 = ${r} - ${c} + ${N - 1} = ${difference}`;
}

for (const type of ["pointerover", "pointerdown", "focusin"]) {
  svg.parentNode.addEventListener(type, ({ target }) => target.dataset.square && pointAt(Number(target.dataset.square)));
}
svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && pointAt());
pointAt();

// The board is one stop for Tab, and the arrow keys move within it.
svg.addEventListener("keydown", (event) => {
  const [down, across] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
  const square = squares.indexOf(event.target);
  if (down === undefined || square < 0) return;
  event.preventDefault();
  const within = (line) => Math.max(0, Math.min(line, N - 1));
  const next = squares[within(rowOf(square) + down) * N + within(columnOf(square) + across)];
  squares.forEach((other) => other.setAttribute("tabindex", other === next ? 0 : -1));
  next.focus();
});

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
  const used = step ? entriesUsed(view.name, step) : [];
  const wrong = step?.kind === WRONGLY_FREED ? step.attacks.map(([, square]) => square) : [step?.square];
  const isWrong = (row, column) => step?.kind >= WRONGLY_FREED && wrong.includes(row * N + column);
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
  for (const line of step ? step.working : []) element(working, "li", "", line);
}
