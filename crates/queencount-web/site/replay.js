// The replay's window. It has an entry of its own in the history, so that Back closes it.
import { flushAddress } from "./address.js";
import { ui } from "./notice.js";

// A frame is used once: each page that one loads would be another entry in the history.
let frame = null;

export function openReplay(page) {
  flushAddress();
  if (history.state !== "replay") history.pushState("replay", "");
  frame = Object.assign(document.createElement("iframe"), { title: "The search, step by step", onload: ({ target }) => target.focus() });
  frame.sandbox = "allow-scripts";
  // The frame has the focus, so it must pass Escape on.
  frame.srcdoc = `${page}<script>onkeydown = ({ key }) => key === "Escape" && parent.postMessage("close", "*")</script>`;
  ui.replay.append(frame);
  ui.replay.showModal();
}

ui.close.addEventListener("click", () => ui.replay.close());
window.addEventListener("message", ({ source }) => source === frame?.contentWindow && ui.replay.close());
window.addEventListener("popstate", ({ state }) => (state === "replay" ? ui.watch.click() : ui.replay.close()));
ui.replay.addEventListener("close", () => {
  frame.remove();
  if (history.state === "replay") history.back();
});
// A reload closes it.
if (history.state === "replay") history.back();
