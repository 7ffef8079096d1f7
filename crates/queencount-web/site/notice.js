// What the page says.
import { element } from "./board.js";

export const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

// `offers` has buttons that follow the sentence: by its label, each one's action.
export function say(place, text = "", kind = "", offers = {}) {
  const hadFocus = place.contains(document.activeElement);
  place.textContent = text && `${text[0].toUpperCase()}${text.slice(1)}${/[.!…]$/.test(text) ? "" : "."}`;
  place.className = `notice ${kind}`;
  for (const [label, action] of Object.entries(offers)) element(place, "button", "", label).onclick = action;
  // The keyboard must not lose its place with a button that has gone.
  if (hadFocus) (place.querySelector("button") ?? place.closest("section").querySelector("button:not([hidden])"))?.focus({ preventScroll: true });
}

// Scrolls as little as it can to show them all. If they do not fit, the last wins.
export function bringIntoView(...nodes) {
  for (const node of nodes) node.scrollIntoView({ block: "nearest" });
}

// Such as "Counting: 40%, about 3 minutes left".
export function progressText(task, { fraction, secondsLeft } = {}) {
  const done = fraction > 0 ? [`${Math.floor(100 * fraction)}%`] : [];
  const units = [[31_557_600, "year"], [86_400, "day"], [3600, "hour"], [60, "minute"]];
  const [size, unit] = units.find(([size]) => secondsLeft >= 2 * size) ?? [1, "second"];
  const left = secondsLeft >= 0 ? [`about ${plural(Math.ceil(secondsLeft / size), unit)} left`] : [];
  return done.length || left.length ? `${task}: ${[...done, ...left].join(", ")}` : `${task}…`;
}

// Asks a question, and shows its progress in a notice. After a failure the notice has the cause, and the answer is undefined.
export async function askAloud(asker, question, task, place, offersFor = () => ({})) {
  let reports = 0;
  try {
    return await asker.ask(question, (progress) => {
      say(place, progressText(task, progress));
      if (!reports++) bringIntoView(place);
    });
  } catch (error) {
    say(place, error.message, "bad", offersFor(error));
    bringIntoView(place);
  }
}
