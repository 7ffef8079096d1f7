// The recorded search, indexed so that any step can be shown at once. Position 0 is before the first step.
const data = JSON.parse(document.getElementById("data").textContent);
const N = data.n;
const [REFUSE, PLACE, SOLUTION, LIFT, WRONGLY_FREED, ASTRAY] = [0, 1, 2, 3, 4, 5];
const rowOf = (square) => Math.floor(square / N);
const columnOf = (square) => square % N;

class RecordedSearch {
  constructor(steps) {
    const root = { depth: 0, step: 0, children: [] };
    this.nodes = [root];
    // By position: the node on the board.
    this.current = [root];
    steps.forEach(([kind, square], index) => {
      let node = this.current[index];
      if (kind === PLACE || kind === SOLUTION) {
        const parent = node;
        node = { parent, square, kind, depth: parent.depth + 1, step: index + 1, children: [] };
        parent.children.push(node);
        this.nodes.push(node);
      }
      this.current.push(kind === LIFT ? node.parent : node);
    });
    this.solutions = this.nodes.filter((node) => node.kind === SOLUTION).map((node) => node.step);

    // Leaves are evenly spaced, and a parent is centred over its children.
    this.leaves = 0;
    for (const node of this.nodes) if (!node.children.length) node.x = this.leaves++;
    for (const node of [...this.nodes].reverse()) node.x ??= (node.children[0].x + node.children.at(-1).x) / 2;
  }

  // The nodes of the queens on the board, from the top.
  path(position) {
    const path = [];
    for (let node = this.current[position]; node.parent; node = node.parent) path.unshift(node);
    return path;
  }
}

const search = new RecordedSearch(data.steps);

// What one method sees of the search. A mistaken one ends with a step of its own, where it goes astray.
class View {
  constructor(recorded) {
    Object.assign(this, recorded);
    this.last = this.sights.length;
    this.lastShared = this.last - Number(this.astray !== null);
    this.mistakes = this.astray ? [...this.slips, this.last] : this.slips;
  }

  step(position) {
    if (!this.sights[position - 1]) return null;
    const look = (place) => data.shared[place];
    const [note, attacks, working, arrays] = this.sights[position - 1].map(look);
    const [kind, square] = position > this.lastShared ? [ASTRAY, this.astray.square] : data.steps[position - 1];
    const shown = this.slips.includes(position) ? WRONGLY_FREED : kind;
    // The entries of a mistaken table that are to blame.
    const wrong = { [WRONGLY_FREED]: attacks.map(([, freed]) => freed), [ASTRAY]: this.astray?.wrong }[shown] ?? [];
    return { kind: shown, square, note, attacks, wrong, working: working.map(look), arrays: arrays.map(look) };
  }

  queens(position) {
    return position > this.lastShared ? this.astray.queens : search.path(position).map((node) => node.square);
  }

  found(position) {
    if (position > this.lastShared) return this.astray.found;
    return N ? search.solutions.filter((step) => step <= position).length : 1;
  }

  nextMistake(position) {
    return this.mistakes.find((step) => step > position);
  }

  nextSolution(position) {
    return search.solutions.find((step) => step > position && step <= this.lastShared);
  }
}
