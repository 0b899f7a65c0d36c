// Choosing a file, by its input or by dropping it.
import { Problem } from "./api.js";
import { byId } from "./dom.js";
import { files } from "./state.js";
import { tr } from "./words.js";

const BODY_BYTES = Number(document.documentElement.dataset.bodyBytes);

/** Keeps what the input is given in `files`, then calls `chosen`. */
export function onFile(id, chosen) {
  const input = byId(id);
  const take = (given) => {
    if (!given.length) return;
    files[id] = input.webkitdirectory ? namesOf(given) : { name: given[0].name, content: snapshot(given) };
    // Whoever uploads it shows the failure, and that may be much later.
    files[id].content.catch(() => {});
    chosen();
  };
  input.addEventListener("change", () => {
    take([...input.files]);
    // Otherwise choosing the same file again, after mending it, would change nothing.
    input.value = "";
  });
  if (!input.closest(".drop")) return;
  const area = input.closest("section");
  area.addEventListener("dragover", () => area.classList.add("dragging"));
  area.addEventListener("dragleave", () => area.classList.remove("dragging"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dragging");
    take([...event.dataTransfer.files]);
  });
}

/** A copy in memory, so that the file that is packed or scored is the one that was checked. */
async function snapshot([file, ...others]) {
  if (others.length) throw new Problem(() => tr("Drop one file at a time: the submission above, the reference below"));
  if (file.size > BODY_BYTES) {
    const limit = BODY_BYTES / 2 ** 20;
    throw new Problem(() => tr("Too large: this server takes up to {limit:,} MiB at a time", { limit }));
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Problem(() => tr("The file cannot be read. If it is a folder, choose the table in it"));
  });
  return new File([bytes], file.name);
}

/** No file of the folder is read. */
function namesOf(listed) {
  const name = listed[0].webkitRelativePath.split("/")[0];
  return { name, content: Promise.resolve(new File([listed.map((file) => file.name).join("\n")], name)) };
}

// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
