"use strict";
// Only a page of utterances is in the document at a time, and users' text enters it through textContent alone.
const PAGE = 50;
const LONG_RUN = 15;
const byId = (id) => document.getElementById(id);

const utterances = JSON.parse(byId("data").textContent).map(
  ([name, errors, length, truth, answer, group, runs, reference, hypothesis]) => ({
    name, errors, length, truth, answer, group, reference, hypothesis,
    rate: errors / (length || 1),
    runs: runs.map((run) => (typeof run === "string" ? ["correct", run, run] : run)),
  }),
);
const names = new Intl.Collator(undefined, { numeric: true });
const orders = {
  errors: (a, b) => b.errors - a.errors,
  rate: (a, b) => b.rate - a.rate,
  best: (a, b) => a.rate - b.rate,
  length: (a, b) => b.length - a.length,
  name: (a, b) => names.compare(a.name, b.name),
  file: () => 0,
};
let listed = [];
let bar = null;

function element(tag, text, className) {
  const node = document.createElement(tag);
  node.textContent = text;
  if (className) node.className = className;
  return node;
}

const lowerCase = (text) => text.normalize("NFC").toLowerCase();
const unaccented = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("đ", "d");

function searchable(utterance) {
  const side = (which) => utterance.runs.map((run) => run[which]).filter(Boolean).join(" ");
  const written = (parts) => parts.map((part) => (typeof part === "string" ? part : part[0])).join("");
  const { name, truth, answer, group, reference, hypothesis } = utterance;
  return lowerCase([name, truth, answer, group, side(1), side(2), written(reference), written(hypothesis)].join("\n"));
}

// A query typed without accents finds words with any.
function matcher(query) {
  const text = (utterance) => (utterance.text ??= searchable(utterance));
  if (!query) return () => true;
  if (query !== unaccented(query)) return (utterance) => text(utterance).includes(query);
  return (utterance) => (utterance.bare ??= unaccented(text(utterance))).includes(query);
}

function heading({ name, errors, length, rate, truth, answer, group }) {
  const title = element("h3", name);
  title.append(element("span", `${errors} ${errors === 1 ? "error" : "errors"} in ${length} (${(100 * rate).toFixed(1)}%)`));
  if (truth && truth === answer) title.append(element("span", truth));
  else if (truth) title.append(element("span", `${truth} labelled ${answer ?? "nothing"}`, "substitution"));
  if (group) title.append(element("span", group));
  return title;
}

function alignment(runs) {
  const line = element("div", "", "alignment");
  for (const [edit, reference, hypothesis] of runs) {
    const [above, below] = [reference.split(" "), hypothesis.split(" ")];
    const length = Math.max(above.length, below.length);
    const cells = (start, end) =>
      Array.from({ length: end - start }, (_, place) =>
        element("span", `${above[start + place] || "∅"}\n${below[start + place] || "∅"}`, edit),
      );
    // A recognizer that loops would otherwise fill the screen with one utterance.
    const shown = edit !== "correct" && length > 2 * LONG_RUN ? LONG_RUN : length;
    for (const cell of cells(0, shown)) line.append(cell);
    if (shown < length) {
      const rest = line.appendChild(element("button", `${(length - shown).toLocaleString("en")} more`));
      rest.addEventListener("click", () => {
        for (const cell of cells(shown, length)) rest.before(cell);
        rest.remove();
      });
    }
  }
  return line;
}

function asWritten(side, parts) {
  const line = element("p", `${side} as written: `, "written");
  for (const part of parts) {
    if (typeof part === "string") line.append(part);
    else line.appendChild(element("mark", part[0])).title = `${part[1]}: ${part[2] || "dropped"}`;
  }
  return line;
}

function showMore() {
  const list = byId("utterances");
  for (const utterance of listed.slice(list.children.length, list.children.length + PAGE)) {
    const card = list.appendChild(element("article", ""));
    card.append(heading(utterance), alignment(utterance.runs));
    if (utterance.reference.length) card.append(asWritten("Reference", utterance.reference));
    if (utterance.hypothesis.length) card.append(asWritten("Submission", utterance.hypothesis));
  }
  byId("more").hidden = list.children.length === listed.length;
}

function refresh() {
  const matches = matcher(lowerCase(byId("search").value.trim()));
  const [fewest, most] = bar ? [+bar.dataset.fewest, +bar.dataset.most] : [0, Infinity];
  const changedOnly = byId("changed").checked;
  listed = utterances
    .filter(({ errors }) => fewest <= errors && errors <= most)
    .filter(({ reference, hypothesis }) => !changedOnly || reference.length || hypothesis.length)
    .filter(matches)
    .sort(orders[byId("sort").value]);
  byId("count").textContent = `${listed.length.toLocaleString("en")} of ${utterances.length.toLocaleString("en")} utterances.`;
  byId("utterances").replaceChildren();
  showMore();
}

for (const id of ["search", "sort", "changed"]) byId(id).addEventListener("input", refresh);
byId("more").addEventListener("click", showMore);
for (const button of byId("plot").children) {
  button.addEventListener("click", () => {
    bar?.setAttribute("aria-pressed", "false");
    bar = bar === button ? null : button;
    bar?.setAttribute("aria-pressed", "true");
    refresh();
  });
}
refresh();
