// Starts the page, and tells each part when what it shows has changed.
import { Query, request } from "./api.js";
import * as checking from "./checking.js";
import { byId, fill } from "./dom.js";
import { onFile } from "./files.js";
import * as scoring from "./scoring.js";
import * as sentence from "./sentence.js";
import { currentTask, files, tasks } from "./state.js";
import { language, setLanguage, tr } from "./words.js";

const address = new URLSearchParams(location.search);
const loading = new Query(() => fill("trouble", loading.status()));
const refresh = (parts = [checking, scoring, sentence]) => tasks.length && parts.forEach((part) => part.refresh());
const onChange = (id, changed) => byId(id).addEventListener("change", changed);

/** So that a reload, or a link that is passed on, keeps it. */
function remember(name, value) {
  address.set(name, value);
  history.replaceState(null, "", `?${address}`);
}

function showAll() {
  for (const button of byId("languages").children) button.setAttribute("aria-pressed", button.lang === language);
  loading.render();
  if (!tasks.length) return;
  const { archive, table, language: spoken } = currentTask();
  const columns = table.columns.join(", ");
  fill("layout", tr("{member}, with the columns {columns}", { member: archive.member, columns }));
  for (const option of document.querySelectorAll(".vietnamese")) option.hidden = spoken !== "vi";
  byId("labels").parentNode.hidden = !table.labels.length;
  refresh();
}

function startTask() {
  byId("mode").value = currentTask().metric.default_mode;
  checking.forgetChoices();
  showAll();
}

for (const button of byId("languages").children) {
  button.addEventListener("click", () => {
    setLanguage(button.lang);
    remember("lang", language);
    showAll();
  });
}
onChange("task", () => {
  remember("task", currentTask().name);
  startTask();
});
onChange("mode", () => refresh([scoring]));
onChange("use-reference", () => refresh([checking]));
for (const id of ["dialect", "tone-style", "submission-encoding", "submission-format", "submission-field"]) {
  onChange(id, () => {
    checking.forgetChoices();
    refresh();
  });
}
for (const id of ["reference-encoding", "reference-format", "reference-field"]) onChange(id, readReference);

/** Where nothing else gives the test set's names, the reference does. */
function readReference() {
  byId("use-reference").checked = !files.ids && !files.audio && currentTask()?.expected_utterances === null;
  refresh([checking, scoring]);
}

/** The last file's layout would misread this one. UTF-16 may stay: it misreads nothing, and UTF-8 overrides it. */
function resetLayout(side) {
  byId(`${side}-format`).value = byId(`${side}-field`).value = "";
  if (byId(`${side}-encoding`).value !== "utf-16") byId(`${side}-encoding`).value = "";
  byId(`${side}-options`).hidden = false;
}

onFile("submission", () => {
  resetLayout("submission");
  delete files.labels;
  checking.forgetChoices();
  refresh([checking, scoring]);
});
onFile("reference", () => {
  resetLayout("reference");
  readReference();
});
onFile("labels", () => refresh([checking]));
for (const [id, other] of [["ids", "audio"], ["audio", "ids"]]) {
  onFile(id, () => {
    delete files[other];
    byId("use-reference").checked = false;
    refresh([checking]);
  });
}

setLanguage(address.get("lang"), ...navigator.languages);
showAll();
loading.ask(async () => {
  tasks.push(...(await (await request("v1/tasks")).json()));
  fill("task", tasks.map(({ name }) => new Option(name, name, false, name === address.get("task"))));
  startTask();
});
