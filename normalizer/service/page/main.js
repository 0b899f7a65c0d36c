// Starts the page, and tells each part when what it shows has changed.
import { request } from "./api.js";
import * as checking from "./checking.js";
import { byId, fill, notice } from "./dom.js";
import { onFile } from "./files.js";
import * as scoring from "./scoring.js";
import * as sentence from "./sentence.js";
import { currentTask, files, tasks } from "./state.js";
import { language, say, setLanguage } from "./words.js";

const PARTS = [checking, scoring, sentence];
const refresh = (parts = PARTS) => parts.forEach((part) => part.refresh());

function translate() {
  document.documentElement.lang = language;
  document.title = `chuẩn: ${say("checkTitle")}`;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const button of byId("languages").children) button.setAttribute("aria-pressed", button.lang === language);
  if (!tasks.length) return;
  describeTask();
  for (const part of PARTS) part.render();
}

function describeTask() {
  const { archive, table } = currentTask();
  fill("layout", `${say("layout", { member: archive.member })} ${table.columns.join(", ")}`);
}

function chooseTask() {
  byId("mode").value = currentTask().metric.default_mode;
  byId("dialect-option").hidden = currentTask().language !== "vi";
  describeTask();
  refresh();
}

async function loadTasks() {
  tasks.push(...(await (await request("v1/tasks")).json()));
  fill("task", tasks.map(({ name, title }) => Object.assign(new Option(name), { title })));
  chooseTask();
}

for (const button of byId("languages").children) {
  button.addEventListener("click", () => {
    setLanguage(button.lang);
    history.replaceState(null, "", `?lang=${language}`);
    translate();
  });
}
byId("task").addEventListener("change", chooseTask);
for (const id of ["dialect", "encoding"]) byId(id).addEventListener("change", () => refresh());

onFile(byId("submission"), async (file) => {
  files.submission = file;
  // What was chosen for the last file would misread, or change too much of, this one.
  byId("encoding").value = "";
  byId("encoding-option").hidden = true;
  byId("unsafe").checked = false;
  if (await loaded) refresh([checking, scoring]);
});
onFile(byId("reference"), async (file) => {
  files.reference = file;
  if (await loaded) refresh([scoring]);
});

setLanguage(new URLSearchParams(location.search).get("lang"), ...navigator.languages);
translate();
const loaded = loadTasks().then(
  () => true,
  () => fill("trouble", notice("error", say("unreachable"))),
);
