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
let [saving, savedAt] = [0, -Infinity];

function say(text, kind = "", place = ui.message) {
  place.textContent = text && `${text[0].toUpperCase()}${text.slice(1)}.`;
  place.className = kind;
}

function forgetVerdict() {
  checker.stop();
  ui.checked.hidden = true;
  say("", "", ui.verdict);
}

// Browsers limit how often the address may change.
function save() {
  clearTimeout(saving);
  const wait = savedAt + 300 - performance.now();
  if (wait > 0) return void (saving = setTimeout(save, wait));
  savedAt = performance.now();
  history.replaceState(null, "", toAddress(accepted));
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
  // A new region puzzle is not given away.
  if (String(look.board.regions) !== String(accepted.regions)) ui.reveal.checked = !look.board.regions;
  // The library leaves out a number of pieces that is the usual one, but a chosen one must outlast a pawn or a new size.
  accepted = board = { ...look.board, place: wanted.place };
  if (ui.against.checked) forgetVerdict();
  view.draw(look);
  fillRules(look.wanted);
  save();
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
  if (board.regions && [n, width, piece].includes(target)) next.regions = undefined;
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
  // The frame has the focus, so it must pass Escape on.
  ui.player.srcdoc = `${page}<script>onkeydown = ({ key }) => key === "Escape" && parent.postMessage("close", "*")</script>`;
  ui.replay.showModal();
});
window.addEventListener("message", ({ source }) => source === ui.player.contentWindow && ui.replay.close());
ui.replay.addEventListener("close", () => (ui.player.srcdoc = ""));

asks(ui.generate, () => ({ ask: "generate", size: Math.abs(Math.round(ui.size.value)), seed: seed() }), (puzzle) => {
  ui.tools.querySelector("input").checked = true;
  open(puzzle, "this puzzle has exactly one solution");
  ui.play.scrollIntoView({ block: "nearest" });
});

for (const button of [ui.read, ui.check]) button.addEventListener("click", forgetVerdict);
for (const field of [ui.text, ui.option, ui.against]) field.addEventListener("input", forgetVerdict);

asks(ui.read, () => ({ ask: "read", text: ui.text.value, option: ui.option.value }), (read) => {
  say("", "", ui.verdict);
  open(read.board, read.note ?? "");
  ui.play.scrollIntoView({ block: "nearest" });
}, checker, ui.verdict);

asks(ui.check, () => ({ ask: "check", text: ui.text.value, option: ui.option.value, board: ui.against.checked ? board : null }), (verdict) => {
  const { count, number, fault, note, drawn } = verdict;
  const text = fault ? `invalid: ${count > 1 ? `in placement ${number}, ` : ""}${fault}` : `valid${count > 1 ? `: all ${count} placements` : ""}`;
  say(note ? `${text} (${note})` : text, fault ? "bad" : "good", ui.verdict);
  ui.checked.hidden = !drawn;
  if (drawn) checked.draw({ ...drawn, attacked: [] });
}, checker, ui.verdict);

function follow(hash) {
  ui.replay.close();
  open(fromAddress(hash));
}
window.addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash));
follow(location.hash);
