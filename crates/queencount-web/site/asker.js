// Questions to the library. `src/questions.rs` lists them.
const compiled = fetch("queencount.wasm").then((reply) => reply.arrayBuffer()).then(WebAssembly.compile);

// One question at a time. A new one stops the last, whose promise then never settles.
export class Asker {
  #worker = null;
  #busyWith = null;

  async ask(question, onProgress = () => {}) {
    this.stop();
    const own = (this.#busyWith = {});
    const module = await compiled;
    return new Promise((resolve, reject) => {
      if (this.#busyWith !== own) return;
      this.#worker ??= new Worker("worker.js");
      this.#worker.onerror = () => reject(new Error("the playground's worker did not start"));
      this.#worker.onmessage = ({ data }) => {
        if (this.#busyWith !== own) return;
        if ("fraction" in data) return onProgress(data.fraction);
        this.#busyWith = null;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.answer);
      };
      this.#worker.postMessage({ module, question });
    });
  }

  stop() {
    if (!this.#busyWith) return;
    this.#worker?.terminate();
    this.#worker = this.#busyWith = null;
  }
}
