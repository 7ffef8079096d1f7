// A board in the address, as in #n=8&queens=1.5_2.3 or #n=8&queens=b4_d5. The keys are those of the library's JSON.
import { fileName } from "./board.js";

export const LONGEST_SIDE = 20;
export const LISTS = ["queens", "blocks", "pawns"];
const PIECES = ["queen", "superqueen", "semiqueen"];
const KEYS = ["n", "width", "piece", "torus", "place", "regions", ...LISTS];
const TRACKING = /^(utm_.*|.*clid|igshid|mc_.id|ref|si)$/i;

export const emptyBoard = (n = 8) => ({ n, queens: [], blocks: [], pawns: [] });

// A whole number that a person has typed. An error is a sentence for that person.
export function whole(text, what, least, most) {
  if (/^\d+$/.test(text) && text >= least && text <= most) return Number(text);
  throw new Error(`${what} must be a whole number from ${least} to ${most}`);
}

export function toAddress(board) {
  const square = ([row, column]) => (board.isChess ? `${fileName(column)}${board.n + 1 - row}` : `${row}.${column}`);
  const text = (key) => {
    const rows = LISTS.includes(key) ? board[key].map(square) : key === "regions" && board.regions?.map((row) => row.join("."));
    return rows ? rows.join("_") : String(board[key] ?? "");
  };
  return `#${KEYS.filter(text).map((key) => `${key}=${text(key)}`).join("&")}`;
}

// The board, and the keys that are no part of one.
export function fromAddress(hash) {
  // A link takes on the end of the sentence that it stood in, and the parameters of those who passed it on.
  const bare = hash.slice(1).replace(/\?.*/, "").replace(/([.,;:!)\]'/]|%22|%3E|%20)+$/i, "");
  const entries = [...new URLSearchParams(bare)].filter(([key]) => !TRACKING.test(key));
  const fields = new Map();
  for (const [key, text] of entries) {
    if (fields.has(key) && !LISTS.includes(key)) throw new Error(`it gives “${key}” twice`);
    fields.set(key, fields.has(key) ? `${fields.get(key)}_${text}` : text);
  }
  const regions = fields.get("regions")?.split("_").map((row) => row.split(".").map((text) => whole(text, "a region", 0, 63)));
  const n = whole(fields.get("n") ?? String(regions?.length ?? 8), "the number of rows", 1, LONGEST_SIDE);
  const width = whole(fields.get("width") ?? String(n), "the number of columns", 1, LONGEST_SIDE);
  const board = { n, width, regions, piece: fields.get("piece"), torus: fields.has("torus") && fields.get("torus") !== "false" };
  if (!PIECES.includes(board.piece ?? "queen")) throw new Error("the piece must be queen, superqueen or semiqueen");
  if (board.torus && fields.get("torus") !== "true") throw new Error("“torus” must be true or false");
  if (fields.has("fixed_by")) throw new Error("the playground does not show solutions that are fixed by a turn");
  if (fields.has("place")) board.place = whole(fields.get("place"), "the number of pieces", 0, LONGEST_SIDE ** 2);
  const square = (text) => {
    const [, file, rank, row, column] = /^(?:([a-z])(\d+)|(\d+)[.,](\d+))$/i.exec(text) ?? [];
    if (!file && !row) throw new Error(`“${text}” is not a square. Write one as b4, or by its row and column as 5.2`);
    const pair = file ? [n + 1 - rank, file.toLowerCase().charCodeAt(0) - 96] : [Number(row), Number(column)];
    if (Math.min(...pair) < 1 || pair[0] > n || pair[1] > width) throw new Error(`${text} is off the ${n} by ${width} board`);
    board.isChess ||= Boolean(file);
    return pair;
  };
  for (const key of LISTS) board[key] = (fields.get(key) ?? "").split(/[_ ]|,(?=[a-z])/i).filter(Boolean).map(square);
  return { board, strays: [...fields.keys()].filter((key) => !KEYS.includes(key)) };
}

let [timer, wanted, savedAt] = [0, null, -Infinity];

// Browsers limit how often the address may change.
export function saveAddress(board) {
  clearTimeout(timer);
  wanted = board && toAddress(board);
  const wait = savedAt + 300 - performance.now();
  if (wait > 0) timer = setTimeout(flushAddress, wait);
  else flushAddress();
}

export function flushAddress() {
  if (!wanted) return;
  history.replaceState(history.state, "", wanted);
  [wanted, savedAt] = [null, performance.now()];
}
