// The controls.
const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
const replays = data.lessons.map((lesson) => new Replay(lesson));
let replay = replays.find(({ name }) => name === data.first);
let position = 0;
let animation = null;

function show(wanted) {
  const last = replay.steps.length;
  position = Math.max(0, Math.min(wanted, last));
  const step = replay.step(position);
  drawBoard(replay.path(position), step);
  drawTree(replay, position);
  drawState(replay, step);
  const note = step ? step.note.split("\n")[0].replace(/^./, (letter) => letter.toUpperCase()) : "No queen is placed yet";
  ui.note.textContent = `${note}. ${position === last ? replay.ending : ""}`;
  ui.position.value = `${position} / ${last}`;
  Object.assign(ui.slider, { max: last, value: position });
  ui.back.disabled = position === 0;
  ui.forward.disabled = position === last;
  ui.solution.disabled = replay.nextSolution(position) === undefined;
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
  if (position === replay.steps.length) show(0);
  ui.play.textContent = "Pause";
  ui.note.ariaLive = "off";
  let [before, owed] = [performance.now(), 1];
  animation = requestAnimationFrame(function frame(now) {
    owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * ui.speed.value;
    before = now;
    if (owed >= 1) show(position + Math.floor(owed));
    owed %= 1;
    if (position === replay.steps.length) pause();
    else animation = requestAnimationFrame(frame);
  });
}

// The right methods all visit the same nodes, so a switch keeps the queens where they are.
function choose(other) {
  const node = replay.nodes.indexOf(replay.current[position]);
  const isComparable = ![replay.name, other.name].includes("flags");
  replay = other;
  ui.idea.textContent = replay.idea;
  for (const button of ui.methods.children) button.setAttribute("aria-pressed", button.textContent === replay.name);
  go(isComparable ? (replay.nodes[node]?.step ?? 0) : 0);
}

const actions = {
  back: () => go(position - 1),
  forward: () => go(position + 1),
  play: togglePlay,
  solution: () => go(replay.nextSolution(position) ?? position),
};
const keys = {
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  " ": actions.play,
  n: actions.solution,
  N: actions.solution,
  Home: () => go(0),
  End: () => go(Infinity),
};
replays.forEach((other, index) => {
  keys[index + 1] = () => choose(other);
  element(ui.methods, "button", "", other.name).addEventListener("click", keys[index + 1]);
});
for (const [id, action] of Object.entries(actions)) ui[id].addEventListener("click", action);
ui.slider.addEventListener("input", () => go(Number(ui.slider.value)));
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target === ui.speed) return;
  event.preventDefault();
  keys[event.key]();
});
window.addEventListener("resize", () => show(position));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(position));

document.title = ui.title.textContent = `${N} queens, step by step`;
choose(replay);
