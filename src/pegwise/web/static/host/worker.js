/** The Web Worker of the static site. It says {} once it is ready, and null if it has failed. */
const ENGINE = new URL("../../engine/", import.meta.url);

async function load() {
  const archive = fetch(new URL("pegwise.zip", ENGINE)).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide.js", ENGINE));
  const [python, bytes] = await Promise.all([loadPyodide({ indexURL: ENGINE.href }), archive]);
  python.unpackArchive(bytes, "zip");
  return python.pyimport("pegwise.web.browser").handle;
}

function failing(error) {
  console.error(error);
  postMessage(null);
}

// Pyodide waits for ever if its WebAssembly does not arrive, so that is fetched here first.
fetch(new URL("pyodide.asm.wasm", ENGINE))
  .then((response) => (response.ok ? response.blob() : Promise.reject(response.status)))
  .then(load)
  .then((handle) => {
    addEventListener("message", ({ data }) => {
      try {
        postMessage(handle(data));
      } catch (error) {
        console.error(error);
        const reply = { detail: "the engine failed on that request" };
        postMessage(JSON.stringify({ status: 500, reply, records: {} }));
      }
    });
    postMessage("{}");
  }, failing);
