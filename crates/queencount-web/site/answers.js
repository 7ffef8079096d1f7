// The buttons that ask about the board: solutions, hints and the replay.
import { game } from "./game.js";
import { Asker } from "./library.js";
import { put } from "./moves.js";
import { askAloud, bringIntoView, say, ui } from "./notice.js";
import { openReplay } from "./replay.js";
import { highlight, knownCount } from "./stage.js";

const helper = new Asker();
const ask = (question, task) => askAloud(helper, { board: game.board, ...question }, task, ui.message);

function answer(squares, text, kind, offers) {
  highlight(squares);
  say(ui.message, text, kind, offers);
  bringIntoView(ui.stage, ui.message);
}

function dismiss() {
  helper.stop();
  highlight();
  say(ui.message);
}

// They come in reading order, from 0.
async function showSolution(index) {
  const found = await ask({ ask: "solution", index }, "looking for a solution");
  if (!found) return;
  if (!found.shown) return answer(found, found.text, "bad");
  const total = !found.wrong && knownCount() ? ` of ${knownCount().toLocaleString("en")}` : "";
  const which = found.isLast && !index ? "here is the only solution" : `solution ${index + 1}${total}`;
  const step = (by, isPossible) => (isPossible ? () => showSolution(index + by) : null);
  const offers = { Previous: step(-1, index > 0), Next: step(1, !found.isLast), Hide: () => (dismiss(), ui.solve.focus()) };
  answer(found, found.wrong ? `${which}. ${found.wrong}` : which, "good", offers);
}

ui.solve.addEventListener("click", () => showSolution(0));

async function carryOut({ list, squares }) {
  await put(list, squares);
  (ui.hint.hidden ? ui.undo : ui.hint).focus({ preventScroll: true });
}

ui.hint.addEventListener("click", async () => {
  const hint = await ask({ ask: "hint" }, "looking for a hint");
  const offers = hint?.move && { "Do it": () => carryOut(hint.move), Hide: () => (dismiss(), ui.hint.focus()) };
  if (hint) answer(hint, hint.text, offers ? "" : "bad", offers);
});

ui.watch.addEventListener("click", async () => {
  const page = await ask({ ask: "watch" }, "recording the search");
  if (!page) return;
  if (ui.message.textContent.startsWith("Recording")) say(ui.message);
  openReplay(page);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && !ui.replay.open && dismiss());
game.on("change", () => helper.stop());
game.on("look", ({ canWatch, isSolved }) => {
  ui.watch.hidden = !canWatch;
  ui.solve.hidden = ui.hint.hidden = isSolved;
});
