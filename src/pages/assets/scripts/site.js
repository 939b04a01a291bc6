// Conveniences. Every page can be read and used without them.
const box = document.getElementById("box");

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
  event.preventDefault();
  box?.focus();
});

box?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

// Back can bring a page out of the browser's own memory. It is shown only while the sign-in lasts.
const signOut = document.querySelector("[name=sign-out]");
addEventListener("pageshow", async ({ persisted }) => {
  const isReturn = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (!signOut || !isReturn) return;
  document.body.style.visibility = "hidden";
  const answer = await fetch(signOut.form.action, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status === 401) location.replace(signOut.form.action);
  else document.body.style.visibility = "";
});

// Drawn without waiting for a scroll: Tab would pass over cards that are not there yet, and a print would lack them.
const graph = document.querySelector(".graph");
if (graph) {
  const { startGraph } = await import("./graph.js");
  await startGraph(graph);
}
