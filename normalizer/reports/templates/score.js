// Only a page of utterances is in the document at a time, and users' text enters it as text nodes alone.
const PAGE = 50;
const LONG_RUN = 15;
const LONG_UTTERANCE = 1000;
const byId = (id) => document.getElementById(id);
const composed = (_, value) => (typeof value === "string" ? value.normalize("NFC") : value);
const { lang } = document.documentElement;
const phrases = JSON.parse(byId("phrases").textContent);
const say = (key, fields = {}) => phrases[key].replace(/\{(\w+)\}/g, (_, name) => fields[name].toLocaleString(lang));

const utterances = JSON.parse(byId("data").textContent, composed).map(
  ([name, errors, length, truth, answer, group, runaway, missed, runs, reference, hypothesis]) => ({
    name, errors, length, truth, answer, group, runaway, missed, reference, hypothesis,
    rate: errors / (length || 1),
    runs: runs.map((run) => (typeof run === "string" ? ["correct", run, run] : run)),
    folded: {},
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
let search = null;

function element(tag, content, className) {
  const node = document.createElement(tag);
  for (const child of [content].flat()) node.append(child);
  if (className) node.className = className;
  return node;
}

const wordsOf = (runs, side) => runs.flatMap((run) => (run[side] ? run[side].split(" ") : []));
const writtenOf = (parts) => parts.map((part) => (typeof part === "string" ? part : part[0]));

function searchable({ name, truth, answer, group, runs, reference, hypothesis }) {
  const compared = [1, 2].map((side) => wordsOf(runs, side).join(" "));
  const written = [reference, hypothesis].map((parts) => writtenOf(parts).join(""));
  return [name, truth, answer, group, ...compared, ...written].join("\0");
}

function heading({ name, errors, length, rate, truth, answer, group, runaway, missed, match }) {
  const marked = (tag, text, className) => element(tag, search.mark([text], "", match)[0], className);
  const title = element("h3", marked("bdi", name));
  const figures = { count: errors, length, rate: rate.toLocaleString(lang, { style: "percent", minimumFractionDigits: 1, roundingMode: "halfEven" }) };
  title.append(element("span", say(errors === 1 ? "oneError" : "errors", figures)));
  if (truth && truth === answer) title.append(marked("span", truth));
  else if (truth) title.append(marked("span", say("labelled", { truth, answer: answer ?? say("nothing") }), "substitution"));
  if (group) title.append(marked("span", group));
  if (runaway) title.append(element("span", say("runaway", { cause: runaway }), "deletion"));
  if (missed) title.append(element("span", say("missed", { words: missed }), "substitution"));
  return title;
}

// A loop or a long recording would otherwise fill the screen. What holds a hit stays in view, with its neighbours.
function alignment({ runs, match }) {
  const [above, below] = [1, 2].map((side) => search.mark(wordsOf(runs, side), " ", match).values());
  const cells = [];
  for (const [edit, reference, hypothesis] of runs) {
    const length = (reference || hypothesis).split(" ").length;
    const shown = edit !== "correct" && length > 2 * LONG_RUN ? LONG_RUN : length;
    for (let place = 0; place < length; place++) {
      const nodes = [...(reference ? above.next().value : "∅"), "\n", ...(hypothesis ? below.next().value : "∅")];
      cells.push({ edit, nodes, inView: place < shown && cells.length < LONG_UTTERANCE });
    }
  }
  const hits = cells.flatMap(({ nodes }, place) => (nodes.some((node) => node instanceof Node) ? place : []));
  for (const place of hits.slice(0, PAGE)) {
    for (const cell of cells.slice(Math.max(place - 3, 0), place + 4)) cell.inView = true;
  }
  const line = element("div", [], "alignment");
  for (let start = 0, end; start < cells.length; start = end) {
    for (end = start; cells[end]?.inView === cells[start].inView; ) end++;
    const stretch = cells.slice(start, end);
    line.append(...(cells[start].inView ? stretch.map(cellNode) : [unfolder(stretch)]));
  }
  return line;
}

const cellNode = ({ edit, nodes }) => element("span", nodes, edit);

function unfolder(cells) {
  const button = element("button", say("more", { count: cells.length }));
  button.addEventListener("click", () => {
    const rest = cells.slice(LONG_UTTERANCE);
    button.replaceWith(...cells.slice(0, LONG_UTTERANCE).map(cellNode), ...(rest.length ? [unfolder(rest)] : []));
  });
  return button;
}

function asWritten(side, parts, match) {
  const line = element("p", `${say(side)} `, "written");
  search.mark(writtenOf(parts), "", match).forEach((nodes, place) => {
    const part = parts[place];
    if (typeof part === "string") line.append(element("span", nodes));
    else line.appendChild(element("mark", nodes)).title = `${part[1]}: ${part[2] || say("dropped")}`;
  });
  return line;
}

function showMore() {
  const list = byId("utterances");
  for (const utterance of listed.slice(list.children.length, list.children.length + PAGE)) {
    const card = list.appendChild(element("article", [heading(utterance), alignment(utterance)]));
    for (const side of ["reference", "hypothesis"]) {
      if (utterance[side].length) card.append(asWritten(side, utterance[side], utterance.match));
    }
  }
  byId("more").hidden = list.children.length === listed.length;
}

// Each active filter's description, and its test.
function activeFilters() {
  const [fewest, most] = [+bar?.dataset.fewest, +bar?.dataset.most];
  return [
    bar && [say("byErrors", { count: bar.dataset.span }), ({ errors }) => fewest <= errors && errors <= most],
    byId("changed").checked && [say("byChange"), ({ reference, hypothesis }) => reference.length || hypothesis.length],
    byId("missed")?.checked && [say("byMissed"), ({ missed }) => missed],
    byId("runaways")?.checked && [say("byRunaway"), ({ runaway }) => runaway],
  ].filter(Boolean);
}

function refresh() {
  search = new Search(byId("search").value);
  const filters = activeFilters();
  const candidates = utterances.filter((utterance) => filters.every(([, passes]) => passes(utterance)));
  for (const each of candidates) each.match = search.match(each.name, () => searchable(each), each.folded);
  const found = candidates.filter(({ match }) => match < Match.NONE);
  const exact = found.filter(({ match }) => match <= Match.WORDS);
  const near = found.length - exact.length;
  const withNear = near > 0 && (!exact.length || byId("near").checked);
  listed = (withNear ? found : exact).sort((a, b) => a.match - b.match || orders[byId("sort").value](a, b));

  byId("near").parentNode.hidden = !near || !exact.length;
  byId("near-count").textContent = say("near", { count: near });
  const described = filters.map(([description]) => description);
  if (search.typed) described.push(say(withNear ? "byNearWords" : "byWords", { query: search.typed }));
  const counts = { count: listed.length, total: utterances.length, filters: described.join(", ") };
  byId("count").textContent = say(described.length ? "filteredCount" : "count", counts);
  byId("utterances").replaceChildren();
  showMore();
}

byId("controls").addEventListener("input", refresh);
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
