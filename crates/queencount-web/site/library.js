// Questions to the library, which runs in workers. `src/questions.rs` lists them.
let loading = null;

// The worker's script is kept with the module, so that nothing needs the network again.
export function load() {
  const get = async (name) => {
    const reply = await fetch(name);
    if (!reply.ok) throw new Error(reply.statusText);
    return reply.arrayBuffer();
  };
  const script = (bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  loading ??= Promise.all([get("queencount.wasm").then((bytes) => WebAssembly.compile(bytes)), get("worker.js").then(script)]).catch(() => {
    loading = null;
    throw new Error("the playground could not be loaded. It needs the network once, and a browser with WebAssembly");
  });
  return loading;
}

// One question at a time. A new one drops the last, whose promise then never settles.
export class Asker {
  #worker = null;
  #asked = 0;
  #isBusy = false;

  // A worker that only has quick questions is left to finish, as that costs less than starting another.
  constructor({ isQuick = false } = {}) {
    this.isQuick = isQuick;
  }

  // If the answer does not come at once, `onProgress` is called, with nothing until the library has told of its progress.
  async ask(question, onProgress = () => {}) {
    this.stop();
    const number = this.#asked;
    const timer = setTimeout(() => number === this.#asked && onProgress(), 90);
    const report = (progress) => (clearTimeout(timer), onProgress(progress));
    return this.#answer(question, number, report).finally(() => clearTimeout(timer));
  }

  async #answer(question, number, onProgress) {
    const [module, script] = await load();
    return new Promise((resolve, reject) => {
      if (number !== this.#asked) return;
      this.#worker ??= new Worker(script);
      this.#worker.onerror = () => reject(new Error("this browser did not let the playground start its work"));
      this.#worker.onmessage = ({ data }) => {
        if (data.number !== this.#asked) return;
        if (data.progress) return onProgress(data.progress);
        this.#isBusy = false;
        if (data.error) reject(Object.assign(new Error(data.error), { choices: data.choices }));
        else resolve(data.answer);
      };
      this.#isBusy = true;
      this.#worker.postMessage({ module, number, question });
    });
  }

  stop() {
    this.#asked++;
    if (!this.#isBusy || this.isQuick) return;
    this.#worker.terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }
}
