// Starts the playground. Each part follows `game`, and every answer about a board is the library's.
import { fromAddress } from "./address.js";
import "./answers.js";
import { game } from "./game.js";
import { load } from "./library.js";
import { say, ui } from "./notice.js";
import "./paste.js";
import "./rules.js";

// The address stays as it was typed until the board changes, so that a bad one can be mended.
async function follow(hash) {
  try {
    const { board, strays } = fromAddress(hash);
    await game.change(board, { keepsAddress: true });
    if (strays.length) say(ui.message, `“${strays[0]}” in the address is no part of a board, and was left out`, "bad kept");
  } catch (error) {
    await game.change(game.board, { keepsAddress: true });
    say(ui.message, `the board in the address cannot be shown: ${error.message}`, "bad kept");
  }
}

async function start() {
  ui.noun.textContent = "Loading the playground…";
  say(ui.message);
  try {
    await load();
  } catch (error) {
    ui.noun.textContent = "Not loaded";
    return say(ui.message, error.message, "bad", { "Try again": start });
  }
  window.onhashchange = ({ newURL }) => follow(new URL(newURL).hash);
  await follow(location.hash);
  document.body.classList.add("ready");
}

start();
