// A board in the address, as in #n=8&queens=1.5_2.3. The keys are those of the library's JSON, and the library judges them.
const LISTS = ["queens", "blocks", "pawns", "regions"];

export function toAddress(board) {
  const text = (value) => (Array.isArray(value) ? value.map((row) => row.join(".")).join("_") : String(value));
  const entries = Object.entries(board).filter(([key, value]) => key !== "base" && value !== undefined && text(value));
  return `#${new URLSearchParams(entries.map(([key, value]) => [key, text(value)]))}`;
}

export function fromAddress(hash) {
  const plain = (text) => (/^\d+$/.test(text) ? Number(text) : text === "true" || (text !== "false" && text));
  const list = (text) => text.split("_").filter(Boolean).map((row) => row.split(".").map(plain));
  const entries = [...new URLSearchParams(hash.slice(1))].map(([key, text]) => [key, (LISTS.includes(key) ? list : plain)(text)]);
  // With `blocks` there, the library refuses a key that it does not know.
  return { n: 8, base: 1, blocks: [], ...Object.fromEntries(entries) };
}
