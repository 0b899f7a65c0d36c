// Choosing a file, by its input or by dropping it.
import { BODY_BYTES, Problem } from "./api.js";

/** Calls `chosen` with the file's name and a promise of its content. */
export function onFile(input, chosen) {
  const area = input.closest("section");
  const take = (file) => file && chosen({ name: file.name, content: snapshot(file) });
  input.addEventListener("change", () => {
    take(input.files[0]);
    // Otherwise choosing the same file again, after mending it, would change nothing.
    input.value = "";
  });
  area.addEventListener("dragover", () => area.classList.add("dragging"));
  area.addEventListener("dragleave", () => area.classList.remove("dragging"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dragging");
    take(event.dataTransfer.files[0]);
  });
}

/** A copy in memory, so that the file that is packed or scored is the one that was checked. */
function snapshot(file) {
  const unreadable = () => Promise.reject(new Problem({ key: "unreadable" }));
  const copy =
    file.size > BODY_BYTES
      ? Promise.reject(new Problem({ key: "tooLarge" }))
      : file.arrayBuffer().then((bytes) => new File([bytes], file.name), unreadable);
  // Whoever uploads it shows the failure, and that may be much later.
  copy.catch(() => {});
  return copy;
}

// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
