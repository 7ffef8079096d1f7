// Runs the library off the page's thread. The first message brings its module, and each brings a question and its number.
let library, number;

const progress = (fraction, secondsLeft) => postMessage({ number, progress: { fraction, secondsLeft } });
const imports = { queencount: { milliseconds: () => performance.now(), progress } };

onmessage = ({ data }) => {
  number = data.number;
  try {
    library ??= new WebAssembly.Instance(data.module, imports).exports;
    const text = (len) => {
      // This call may grow the memory, and so comes before the view of it.
      const start = library.text(len) >>> 0;
      return new Uint8Array(library.memory.buffer, start, len);
    };
    const bytes = new TextEncoder().encode(JSON.stringify(data.question));
    text(bytes.length).set(bytes);
    postMessage({ number, ...JSON.parse(new TextDecoder().decode(text(library.answer()))) });
  } catch (cause) {
    console.error(cause);
    library = undefined;
    postMessage({ number, error: "the playground could not finish that. It may have run out of memory" });
  }
};
