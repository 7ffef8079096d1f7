// The playground's controls. A board is an object in the library's JSON, and every answer about it is the library's.
import { fromAddress, toAddress } from "./address.js";
import { Asker } from "./asker.js";
import { BoardView } from "./board.js";

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
const [looker, counter, helper, checker] = [0, 1, 2, 3].map(() => new Asker());
const [view, checked] = [new BoardView(ui.board, press), new BoardView(ui.checked)];
const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];

// The board that was last asked for, and the last that the library took.
let board = fromAddress("");
let accepted = board;
let saving;

function say(text, kind = "", place = ui.message) {
  place.textContent = text && `${text[0].toUpperCase()}${text.slice(1)}.`;
  place.className = kind;
}

// If the library refuses the board, the last one comes back, with the reason.
async function open(wanted, note = "", kind = "") {
  board = wanted;
  for (const asker of [counter, helper]) asker.stop();
  let look;
  try {
    look = await looker.ask({ ask: "look", board });
  } catch (error) {
    const cause = error.message.replace(/^line \d+, column \d+: /, "");
    return wanted === accepted ? say(cause, "bad") : open(accepted, `that board cannot be shown: ${cause}`, "bad");
  }
  accepted = board = look.board;
  view.draw(look);
  fillRules(look.wanted);
  // Browsers limit how often the address may change.
  clearTimeout(saving);
  saving = setTimeout(() => history.replaceState(null, "", toAddress(accepted)), 150);
  if (note) say(note, kind);
  else if (look.conflict) say(look.conflict, "bad");
  else say(board.queens.length === look.wanted ? "solved" : "", "good");
  count();
}

async function count() {
  counter.stop();
  view.heat([]);
  [ui.count.value, ui.noun.textContent] = ui.reveal.checked ? ["…", "counting"] : ["?", "the count is hidden"];
  ui.progress.hidden = true;
  if (!ui.reveal.checked) return;
  const ask = (question) => counter.ask({ ask: question, board: accepted }, (value) => Object.assign(ui.progress, { hidden: false, value }));
  try {
    const solutions = BigInt(await ask("count"));
    ui.count.value = solutions.toLocaleString("en");
    ui.noun.textContent = `${solutions === 1n ? "solution" : "solutions"}${accepted.queens.length ? " left" : ""}`;
    ui.progress.hidden = true;
    if (solutions > 0) view.heat(await ask("heat"));
  } catch (error) {
    say(error.message, "bad");
  }
  ui.progress.hidden = true;
}

// A square holds one thing, and a second press takes it away.
function press(square) {
  const [tool, isOther] = [ui.tools.querySelector(":checked").value, (other) => String(other) !== String(square)];
  const lists = Object.fromEntries(["queens", "blocks", "pawns"].map((key) => [key, (board[key] ?? []).filter(isOther)]));
  if ((board[tool] ?? []).every(isOther)) lists[tool].push(square);
  open({ ...board, ...lists });
}

function fillRules(wanted) {
  const { n, width, place, piece, torus } = ui.rules.elements;
  [n.value, width.value, place.value, place.placeholder] = [board.n, board.width ?? board.n, board.place ?? "", wanted];
  [piece.value, torus.checked] = [board.piece ?? "queen", Boolean(board.torus)];
}

// A square board stays square when its rows change. A new size or piece leaves a region puzzle.
ui.rules.addEventListener("change", ({ target }) => {
  const { n, width, place, piece, torus } = ui.rules.elements;
  const rows = Number(n.value);
  const columns = target === n && !board.width ? rows : Number(width.value);
  const next = { ...board, n: rows, width: columns, piece: piece.value, torus: torus.checked };
  next.place = place.value === "" ? undefined : Number(place.value);
  for (const key of ["queens", "blocks", "pawns"]) next[key] = board[key]?.filter(([row, column]) => row <= rows && column <= columns);
  if (board.regions && [n, width, piece].includes(target)) [next.regions, ui.reveal.checked] = [undefined, true];
  open(next);
});
ui.rules.addEventListener("submit", (event) => event.preventDefault());
ui.reveal.addEventListener("change", count);
ui.clear.addEventListener("click", () => open({ ...board, queens: [], blocks: [], pawns: [] }));

// The button asks a question, and hands its answer on.
function asks(button, question, then, asker = helper, place = ui.message) {
  button.addEventListener("click", async () => {
    say("working", "", place);
    try {
      then(await asker.ask(question()));
    } catch (error) {
      say(error.message, "bad", place);
    }
  });
}

asks(ui.solve, () => ({ ask: "solve", board, seed: seed() }), ({ queens, another, reason }) => {
  view.mark("shown", queens ?? []);
  if (reason) say(`there is no solution: ${reason}`, "bad");
  else say(another ? "here is one solution, and there is another" : "here is the only solution", "good");
});

asks(ui.hint, () => ({ ask: "hint", board }), ({ square, text }) => {
  view.mark("hint", square ? [square] : []);
  say(text);
});

asks(ui.watch, () => ({ ask: "watch", board }), (page) => {
  say("");
  ui.player.onload = () => ui.player.focus();
  ui.player.srcdoc = page;
  ui.replay.showModal();
});
ui.replay.addEventListener("close", () => (ui.player.srcdoc = ""));

asks(ui.generate, () => ({ ask: "generate", size: Number(ui.size.value), seed: seed() }), (puzzle) => {
  ui.reveal.checked = false;
  ui.tools.querySelector("input").checked = true;
  open(puzzle, "this puzzle has exactly one solution");
  ui.play.scrollIntoView({ block: "nearest" });
});

for (const button of [ui.read, ui.check]) button.addEventListener("click", () => (ui.checked.hidden = true));

asks(ui.read, () => ({ ask: "read", text: ui.text.value }), (read) => {
  say(read.note ?? "", "", ui.verdict);
  ui.reveal.checked = true;
  open(read.board);
  ui.play.scrollIntoView({ block: "nearest" });
}, checker, ui.verdict);

asks(ui.check, () => ({ ask: "check", text: ui.text.value, board: ui.against.checked ? board : null }), (verdict) => {
  const { count, number, fault, note, drawn } = verdict;
  const text = fault ? `invalid: ${count > 1 ? `in placement ${number}, ` : ""}${fault}` : `valid${count > 1 ? `: all ${count} placements` : ""}`;
  say(note ? `${text} (${note})` : text, fault ? "bad" : "good", ui.verdict);
  ui.checked.hidden = !drawn;
  if (drawn) checked.draw({ ...drawn, attacked: [] });
}, checker, ui.verdict);

// A puzzle that someone shares is not given away.
function follow(hash) {
  const shared = fromAddress(hash);
  ui.reveal.checked = !shared.regions;
  open(shared);
}
window.addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash));
follow(location.hash);
