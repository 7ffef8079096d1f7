// The board that is being played, and its past. A board is an object in the library's JSON, and is never changed in place.
import { emptyBoard, saveAddress, toAddress } from "./address.js";
import { Asker } from "./library.js";

const looker = new Asker({ isQuick: true });
const listeners = { change: [], look: [] };
const tell = (event, ...news) => listeners[event].forEach((listener) => listener(...news));
// The boards that were played, and the place of the present one. Those after it can be redone.
let [boards, present] = [[], -1];
let taken = { boards, present };

export const game = {
  get board() { return boards[present] ?? emptyBoard(); },
  get canUndo() { return present > 0; },
  get canRedo() { return present < boards.length - 1; },

  // "change" comes at once. "look" follows, with what the library says of the board.
  on: (event, listener) => listeners[event].push(listener),

  // It fails with the reason if the board is refused, and the last one stays. `amends` makes it part of the last change.
  change(board, { amends = false, keepsAddress = false } = {}) {
    const isSame = present >= 0 && toAddress(tidy(board)) === toAddress(game.board);
    const kept = boards.slice(0, amends ? present : present + 1);
    return isSame ? show(boards, present, keepsAddress) : show([...kept, tidy(board)], kept.length, keepsAddress);
  },

  undo: () => game.canUndo && show(boards, present - 1),
  redo: () => game.canRedo && show(boards, present + 1),
};

// What is usual is left out, as in the address.
function tidy({ n, width, piece, torus, place, regions, isChess, queens = [], blocks = [], pawns = [] }) {
  const unless = (usual, value) => (value === usual ? undefined : value);
  return { n, width: unless(n, width), piece: unless("queen", piece), torus: unless(false, torus), place, regions, isChess, queens, blocks, pawns };
}

async function show(list, place, keepsAddress = false) {
  [boards, present] = [list, place];
  tell("change");
  let look;
  try {
    look = await looker.ask({ ask: "look", board: game.board });
  } catch (error) {
    ({ boards, present } = taken);
    if (present >= 0) await show(boards, present, true);
    throw error;
  }
  taken = { boards, present };
  saveAddress(keepsAddress ? null : game.board);
  tell("look", look);
}
