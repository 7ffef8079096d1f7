// Runs the library off the page's thread. The first message brings its module, and each brings a question.
let library;

const imports = {
  queencount: { milliseconds: () => performance.now(), progress: (fraction) => postMessage({ fraction }) },
};

onmessage = ({ data: { module, question } }) => {
  try {
    library ??= new WebAssembly.Instance(module, imports).exports;
    const text = (len) => {
      // This call may grow the memory, and so comes before the view of it.
      const start = library.text(len) >>> 0;
      return new Uint8Array(library.memory.buffer, start, len);
    };
    const bytes = new TextEncoder().encode(JSON.stringify(question));
    text(bytes.length).set(bytes);
    postMessage(JSON.parse(new TextDecoder().decode(text(library.answer()))));
  } catch (cause) {
    library = undefined;
    postMessage({ error: `the playground could not finish that (${cause.message})` });
  }
};
