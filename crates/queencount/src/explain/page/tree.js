// The search tree: a close view that follows the search, above a map of the whole.
const canvas = document.getElementById("tree");
const LEAF_WIDTH = 24;
const MAP_HEIGHT = 56;

function drawTree(view, wanted) {
  const position = Math.min(wanted, view.lastShared);
  const [width, height, scale] = [canvas.clientWidth, canvas.clientHeight, window.devicePixelRatio];
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  Object.assign(pen, { font: "600 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const style = getComputedStyle(canvas);
  const [ink, quiet, faint, good, bad, surface] =
    ["ink", "quiet", "faint", "good", "bad", "surface"].map((name) => style.getPropertyValue(`--${name}`));
  const astray = wanted > position ? view.astray : null;
  const queens = view.queens(wanted);
  const isAbove = (node) => queens.includes(node.square) && rowOf(node.square) < rowOf(astray.square);
  const path = search.path(position).filter((node) => !astray || isAbove(node));
  const seen = search.nodes.filter((node) => node.step <= position);

  function edges(nodes, place, colour, lineWidth) {
    pen.beginPath();
    for (const node of nodes.filter((node) => node.parent)) {
      pen.moveTo(...place(node.parent));
      pen.lineTo(...place(node));
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth }).stroke();
  }

  function star([x, y], radius) {
    pen.beginPath();
    for (let point = 0; point < 10; point++) {
      const [reach, angle] = [point % 2 ? radius * 0.48 : radius, (point * Math.PI) / 5];
      pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
    Object.assign(pen, { fillStyle: bad }).fill();
  }

  const hasMap = search.leaves * LEAF_WIDTH > width;
  const spacing = Math.max(LEAF_WIDTH, width / search.leaves);
  const shown = width / spacing;
  const newest = seen.at(-1);
  const focus = search.nodes.find((node) => node.step >= newest.step && !node.children.length).x;
  const left = Math.max(0, Math.min(focus - shown * 0.7, search.leaves - shown));
  const bottom = height - 14 - (hasMap ? MAP_HEIGHT + 10 : 0);
  // The present path stays in view, however far off its upper nodes really are.
  const pinned = new Set([search.nodes[0], ...path]);
  const near = (node) => {
    const x = (node.x + 0.5 - left) * spacing;
    return [pinned.has(node) ? Math.max(12, Math.min(x, width - 12)) : x, 12 + ((bottom - 12) * node.depth) / Math.max(N, 1)];
  };
  const inView = (node) => pinned.has(node) || (node.x > left - 2 && node.x < left + shown + 2);
  edges(search.nodes.filter(inView), near, faint, 1);
  edges(seen.filter(inView), near, quiet, 1.2);
  edges(path, near, good, 3.5);
  // The step that goes astray is no node of the right search, so it hangs beside the path.
  const stray = astray && { parent: path.at(-1) ?? search.nodes[0], square: astray.square, depth: rowOf(astray.square) + 1 };
  const beside = ([x]) => [x + (x < width - 3 * LEAF_WIDTH ? 1.5 : -1.5) * LEAF_WIDTH, near(stray)[1]];
  const place = (node) => (node === stray ? beside(near(stray.parent)) : near(node));
  if (stray) edges([stray], place, bad, 3.5), pinned.add(stray);
  const mark = stray ? ` The mistake is marked at ${rowOf(stray.square) + 1},${columnOf(stray.square) + 1}.` : "";
  document.getElementById("marks").textContent = `A circle is a queen, labelled with her column. A star is a solution.${mark}`;
  for (const node of [...seen.filter((node) => inView(node) && !pinned.has(node)), ...pinned]) {
    const [x, y] = place(node);
    if (node.kind === SOLUTION) {
      star([x, y], 13);
      continue;
    }
    const colour = node === stray ? bad : good;
    pen.beginPath();
    pen.arc(x, y, node.parent ? 9.5 : 5, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: pinned.has(node) ? colour : surface, strokeStyle: pinned.has(node) ? colour : quiet, lineWidth: 1.2 });
    pen.fill();
    pen.stroke();
    pen.fillStyle = pinned.has(node) ? surface : ink;
    if (node.parent) pen.fillText(columnOf(node.square) + 1, x, y + 0.5);
  }

  if (hasMap) {
    const top = height - MAP_HEIGHT;
    const far = (node) => [((node.x + 0.5) * width) / search.leaves, top + 2 + ((MAP_HEIGHT - 8) * node.depth) / N];
    edges(search.nodes.slice(seen.length), far, faint, 0.5);
    edges(seen, far, quiet, 0.5);
    edges(path, far, good, 2);
    seen.filter((node) => node.kind === SOLUTION).forEach((node) => star(far(node), 4));
    Object.assign(pen, { strokeStyle: ink, lineWidth: 1 });
    pen.strokeRect((left * width) / search.leaves, top + 0.5, (shown * width) / search.leaves, MAP_HEIGHT - 1);
  }

  const byDepth = Array(N + 1).fill(0);
  for (const node of seen) byDepth[node.depth]++;
  document.getElementById("counts").textContent = `Solutions: ${view.found(wanted)}. Nodes at each depth: ${byDepth.join(", ")}.`;
}
