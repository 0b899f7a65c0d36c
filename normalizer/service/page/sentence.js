// A typed sentence, with each span's rule and readings.
import { Query, request } from "./api.js";
import { byId, element, fill, visible } from "./dom.js";
import { commonFields, currentTask } from "./state.js";
import { tr } from "./words.js";

const PAUSE_MS = 150;
const EXAMPLES = { vi: "Sáng 30/4, UBND TP.HCM chi 2,5 tỷ đồng", en: "Dr. Smith paid $25 on the 3rd" };
// The last answer stays until the next has come, so that typing does not make the page jump.
const explained = new Query(() => explained.waiting || render());
let timer;

export function refresh() {
  if (!currentTask()) return undefined;
  const { language } = currentTask();
  Object.assign(byId("sentence"), { placeholder: EXAMPLES[language], lang: language });
  const text = byId("sentence").value.toWellFormed();
  if (!text.trim()) return explained.clear();
  return explained.ask(async (signal) => {
    const body = JSON.stringify({ ...commonFields(), texts: [text], spans: true });
    const headers = { "Content-Type": "application/json" };
    return (await request("v1/normalize", { method: "POST", headers, body, signal })).json();
  });
}

function render() {
  const { texts, spans } = explained.answer ?? {};
  const spoken = texts && Object.assign(element("p", texts[0] || tr("(nothing)")), { lang: currentTask().language });
  fill("spoken", spoken || explained.status());
  fill("spans", spans && (spans[0].length ? table(spans[0]) : element("p.faint", tr("It is already in spoken form."))));
}

function table(spans) {
  const headings = [tr("Written"), tr("Rule"), tr("Readings, the default first")].map((text) => element("th", text));
  return element("table", element("thead", element("tr", headings)), element("tbody", spans.map(row)));
}

function row({ written, rule, certainty, readings, more_readings: hasMore }) {
  const [first, ...others] = readings.map((reading) => reading || tr("(nothing)"));
  const items = [element("strong", first), ...others.map((other) => withChangeMarked(other, first))];
  return element(
    "tr",
    element("td", element("mark", visible(written))),
    element("td", tr(rule), " ", certainty !== "certain" && element("span.badge.warning", tr(certainty))),
    element(
      "td",
      element("ul.readings", items.map((item) => element("li", item))),
      hasMore && element("p.faint", tr("There are more, which combine these.")),
    ),
  );
}

/** Marks what lies between the words that a reading shares with the default at its start and at its end. */
function withChangeMarked(reading, usual) {
  const [words, usualWords] = [reading.split(" "), usual.split(" ")];
  let [start, end] = [0, words.length];
  while (start < end && words[start] === usualWords[start]) start++;
  while (start < end && words[end - 1] === usualWords.at(end - 1 - words.length)) end--;
  const [before, changed, after] = [[0, start], [start, end], [end]].map((range) => words.slice(...range).join(" "));
  return [before, " ", element("b", changed), " ", after];
}

byId("sentence").addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
