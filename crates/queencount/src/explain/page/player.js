// The controls.
const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
const views = data.views.map((view) => new View(view));
let view = views.find(({ name }) => name === data.first);
let position = 0;
// Where the reader last moved to. A view that ends sooner shows its last step, and switching back loses nothing.
let moment = 0;
let animation = null;

function show(wanted) {
  moment = position = Math.max(0, Math.min(wanted, view.last));
  draw();
}

function caption(step) {
  const start = data.given.length ? "The search has not begun. It must put a queen on each given one" : "No queen is placed yet";
  const later = step?.kind === ASTRAY && view.astray.isLater ? "much later: " : "";
  const note = step ? `${later}${step.note}`.replace(/^./, (letter) => letter.toUpperCase()) : start;
  if (position < view.last) return `${note}.`;
  const early = moment > position ? `This search never reaches step ${moment}, as it goes astray at step ${position}. ` : "";
  // In the playground's frame there is no command to run.
  const advice = view.isCut && address.unlessFramed(() => true) ? " `explain --limit` records more." : "";
  return `${early}${note}. ${view.ending}${advice}`;
}

function draw() {
  const [step, last] = [view.step(position), view.last];
  drawBoard(view.queens(position), step);
  drawTree(view, position);
  drawState(view, step);
  ui.note.textContent = caption(step);
  ui.position.value = `${position} / ${last}`;
  ui.found.textContent = `Solutions: ${view.found(position)} of ${data.solutions}`;
  Object.assign(ui.slider, { max: last, value: position });
  ui.back.ariaDisabled = position === 0;
  ui.forward.ariaDisabled = position === last;
  ui.solution.ariaDisabled = view.nextSolution(position) === undefined;
  ui.mistake.ariaDisabled = view.nextMistake(position) === undefined;
  ui.mistake.hidden = !view.mistakes.length;
  address.save(`#${view.name}-${position}`);
}

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  ui.play.textContent = "Play";
  ui.note.ariaLive = "polite";
}

function go(wanted) {
  pause();
  show(wanted);
}

function togglePlay() {
  if (animation !== null) return pause();
  if (position === view.last) show(0);
  ui.play.textContent = "Pause";
  ui.note.ariaLive = "off";
  let [before, owed] = [performance.now(), 1];
  animation = requestAnimationFrame(function frame(now) {
    owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * ui.speed.value;
    before = now;
    if (owed >= 1) show(position + Math.floor(owed));
    owed %= 1;
    if (position === view.last) pause();
    else animation = requestAnimationFrame(frame);
  });
}

function choose(other, wanted = moment) {
  pause();
  view = other;
  ui.idea.textContent = view.idea;
  ui.warning.textContent = view.warning;
  for (const button of ui.methods.children) button.ariaPressed = button.textContent === view.name;
  moment = Math.min(wanted, Math.max(view.last, data.steps.length));
  position = Math.min(moment, view.last);
  draw();
}

function follow(hash) {
  const [, name, step] = /^#([a-z]*)-?(\d*)/.exec(hash) ?? [];
  choose(views.find((other) => other.name === name) ?? view, Number(step ?? 0));
}

// A button that is greyed does nothing, and nor does its key.
const unlessGreyed = (button, action) => () => button.ariaDisabled !== "true" && action();
const actions = {
  back: unlessGreyed(ui.back, () => go(position - 1)),
  forward: unlessGreyed(ui.forward, () => go(position + 1)),
  play: togglePlay,
  solution: unlessGreyed(ui.solution, () => go(view.nextSolution(position))),
  mistake: unlessGreyed(ui.mistake, () => go(view.nextMistake(position))),
};
const keys = {
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  " ": actions.play,
  n: actions.solution,
  N: actions.solution,
  m: actions.mistake,
  M: actions.mistake,
  Home: () => go(0),
  End: () => go(Infinity),
};
views.forEach((other, index) => {
  keys[index + 1] = () => choose(other);
  element(ui.methods, "button", "", other.name).addEventListener("click", keys[index + 1]);
});
for (const [id, action] of Object.entries(actions)) ui[id].addEventListener("click", action);
ui.slider.addEventListener("input", () => go(Number(ui.slider.value)));
document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || pressesButton) return;
  event.preventDefault();
  keys[event.key]();
});
// A click leaves the keys with the page. Only the keyboard gives a button or a square the focus.
document.addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, #board")) return;
  event.preventDefault();
  document.activeElement.blur();
  window.focus();
});
window.addEventListener("hashchange", ({ newURL }) => follow(new URL(newURL).hash));
window.addEventListener("resize", draw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

document.title = ui.title.textContent = `${N} ${N === 1 ? "queen" : "queens"}, step by step`;
follow(address.first());
