// What the page says.
import { element } from "./board.js";

export const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

// `offers` has the buttons below the sentence: by its label, each one's action, or none to grey it.
export function say(place, text = "", kind = "", offers = {}) {
  const pressed = place.contains(document.activeElement) && document.activeElement.textContent;
  // The room of buttons that have gone stays empty, so that a second tap does not land on others.
  place.style.minHeight = !text && place.matches(":has(button), :empty") ? `${place.offsetHeight}px` : "";
  place.textContent = text && `${text[0].toUpperCase()}${text.slice(1)}${/[.!…]$/.test(text) ? "" : "."}`;
  place.className = `notice ${kind}`;
  const row = Object.keys(offers).length && element(place, "div", "row");
  for (const [label, onclick] of Object.entries(offers)) {
    const button = Object.assign(element(row, "button", "", label), { onclick, ariaDisabled: !onclick });
    if (label === pressed) button.focus({ preventScroll: true });
  }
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
  const left = secondsLeft >= 0 ? [`about ${plural(Math.ceil(secondsLeft / size), unit)} left`] : secondsLeft < 0 ? ["longer than expected"] : [];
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
