// Pasted text: a program's output to check, or a board to open.
import { BoardView } from "./board.js";
import { game } from "./game.js";
import { Asker } from "./library.js";
import { askAloud, bringIntoView, say, ui } from "./notice.js";
import { draw } from "./stage.js";

const checker = new Asker();
const picture = new BoardView(ui.checked);
// Whether the verdict is about the board that is being played.
let isOfBoard = false;

function forget() {
  checker.stop();
  ui.checked.hidden = true;
  say(ui.verdict);
}

// Text that could be read in several ways is refused with a button for each. `chosen` has those that were pressed.
function ask(question, task, chosen, again) {
  forget();
  if (!ui.text.value.trim()) return say(ui.verdict, "paste some text first", "bad"), bringIntoView(ui.verdict);
  const offers = ({ choices = [] }) => Object.fromEntries(choices.map((choice) => [choice, () => again([...chosen, choice])]));
  return askAloud(checker, { ...question, text: ui.text.value, chosen }, task, ui.verdict, offers);
}

async function check(chosen) {
  isOfBoard = true;
  const verdict = await ask({ ask: "check", board: game.board, isOnBoard: ui.against.checked }, "checking", chosen, check);
  if (!verdict) return;
  isOfBoard = verdict.isOfBoard;
  say(ui.verdict, verdict.text, verdict.isRight ? "good" : "bad");
  ui.checked.hidden = !verdict.drawn;
  if (verdict.drawn) draw(picture, { ...verdict.drawn, attacked: [] });
  bringIntoView(ui.result, ui.verdict);
}

async function read(chosen) {
  const found = await ask({ ask: "read" }, "reading", chosen, read);
  if (!found) return;
  forget();
  await game.change(found.board);
  if (found.note) say(ui.message, found.note);
  bringIntoView(ui.stage, ui.message);
}

ui.check.addEventListener("click", () => check([]));
ui.read.addEventListener("click", () => read([]));
for (const field of [ui.text, ui.against]) field.addEventListener("input", forget);
game.on("change", () => isOfBoard && forget());
