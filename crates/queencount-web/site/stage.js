// The board on the page, with its count and its heat map.
import { BoardView } from "./board.js";
import { game } from "./game.js";
import { Asker } from "./library.js";
import { press } from "./moves.js";
import { plural, progressText, say, ui } from "./notice.js";

export const view = new BoardView(ui.board, { onPress: press, onPoint: point });
const counter = new Asker();
const rounded = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
// What the library has said of the present board. The heat has, in reading order, the solutions with a queen on each square.
let look, solutions, heat, pointed, clock;

export const knownCount = () => solutions;

export function draw(on, { board, attacked, clashes, backdrop }) {
  on.lay(board.n, board.width ?? board.n);
  on.showRegions(board.regions, backdrop);
  on.mark({ queen: board.queens, pawn: board.pawns ?? [], blocked: board.blocks, attacked, clash: clashes.flat() });
  on.join("attack", clashes);
}

// Shows what an answer speaks of, in place of the last answer's squares.
export function highlight({ lit = [], good = [], bad = [], shown = [] } = {}) {
  view.mark({ lit, good, bad, shown });
}

function drawHeat() {
  const counts = view.cells.map((cell, index) => (heat && !cell.classList.contains("queen") ? heat[index] : 0n));
  const most = Math.max(1, ...counts.map(Number));
  // A digit needs about six pixels to be read.
  const isCrowded = 6.5 * String(most).length > ui.board.clientWidth / view.columns;
  const texts = counts.map((count) => (count ? (isCrowded && count >= 1000 ? rounded.format(count) : String(count)) : ""));
  ui.board.classList.toggle("heated", Boolean(heat));
  ui.board.style.setProperty("--digits", Math.max(1, ...texts.map((text) => text.length)));
  view.cells.forEach((cell, index) => {
    cell.style.setProperty("--heat", counts[index] ? 0.12 + (0.88 * Number(counts[index])) / most : 0);
    cell.textContent = texts[index];
  });
  point(pointed);
}

function point(square) {
  const index = view.cells.indexOf((pointed = square) && view.cell(square));
  const share = heat && index >= 0 ? `: a queen in ${plural(heat[index], "solution")}` : "";
  ui.readout.textContent = index >= 0 ? `${square} or ${view.chessName(square)}${share}` : "";
}

// Reports may be minutes apart, so the time left runs down between them.
function showWork(task, progress) {
  clearTimeout(clock);
  if (progress?.secondsLeft >= 0) clock = setTimeout(showWork, 1000, task, { ...progress, secondsLeft: progress.secondsLeft - 1 });
  ui.task.textContent = task ? progressText(task, progress) : "";
  ui.progress.hidden = !task;
  if (progress?.fraction) ui.progress.value = progress.fraction;
  else ui.progress.removeAttribute("value");
}

function forgetCount() {
  counter.stop();
  solutions = heat = undefined;
  showWork();
  drawHeat();
}

function tally(count, noun) {
  [ui.count.value, ui.noun.textContent] = [count, noun];
}

async function count() {
  forgetCount();
  const { board } = game;
  if (!look) return;
  if (look.isSolved) return tally("Solved!", "");
  if (!ui.reveal.checked) return board.regions ? tally(`${board.queens.length} of ${look.wanted}`, "queens") : tally("?", "the count is hidden");
  const ask = (question, task) => counter.ask({ ask: question, board }, (progress) => showWork(task, progress));
  tally("…", "");
  try {
    solutions = BigInt(await ask("count", "Counting"));
    tally(solutions.toLocaleString("en"), `${solutions === 1n ? "solution" : "solutions"}${board.queens.length ? " left" : ""}`);
    if (solutions) heat = (await ask("heat", "Making the heat map")).map(BigInt);
    else if (!look.conflict) giveReason(await ask("why", "Looking for the reason"));
    drawHeat();
  } catch (error) {
    say(ui.message, error.message, "bad");
  }
  showWork();
}

function giveReason({ text, ...squares }) {
  const ofAddress = ui.message.matches(".kept") ? ` ${ui.message.textContent}` : "";
  say(ui.message, `${text}.${ofAddress}`, "bad");
  highlight(squares);
}

game.on("change", () => {
  look = undefined;
  forgetCount();
  highlight();
  say(ui.message);
});

game.on("look", (news) => {
  const { regions } = game.board;
  // A new region puzzle is not given away.
  if (String(regions) !== ui.board.dataset.regions) ui.reveal.checked = !regions;
  ui.board.dataset.regions = regions;
  draw(view, (look = news));
  ui.stage.classList.toggle("won", look.isSolved);
  if (look.conflict) say(ui.message, look.conflict, "bad");
  if (look.isSolved) say(ui.message, "well done: every queen is placed, and none attacks another", "good");
  count();
});

ui.reveal.addEventListener("change", count);
new ResizeObserver(drawHeat).observe(ui.board);
