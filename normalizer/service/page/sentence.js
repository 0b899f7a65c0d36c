// A typed sentence, with each span's rule and readings.
import { Query, request } from "./api.js";
import { byId, element, fill, visible } from "./dom.js";
import { currentTask, textFields } from "./state.js";
import { say, words } from "./words.js";

const PAUSE_MS = 150;
const EXAMPLES = { vi: "Sáng 30/4, UBND TP.HCM chi 2,5 tỷ đồng", en: "Dr. Smith paid $25 on the 3rd" };
// The last answer stays until the next has come, so that typing does not make the page jump.
const explained = new Query(() => explained.waiting || render());
let timer;

export function refresh() {
  const text = byId("sentence").value.toWellFormed();
  if (!text.trim()) {
    explained.clear();
    return render();
  }
  return explained.ask(async (signal) => {
    const body = JSON.stringify({ ...textFields(), texts: [text], spans: true });
    const headers = { "Content-Type": "application/json" };
    return (await request("v1/normalize", { method: "POST", headers, body, signal })).json();
  });
}

export function render() {
  const { language } = currentTask();
  const { texts, spans } = explained.answer ?? {};
  byId("sentence").placeholder = EXAMPLES[language];
  byId("sentence").lang = language;
  const spoken = texts && Object.assign(element("p", texts[0] || say("nothing")), { lang: language });
  fill("spoken", spoken || (explained.problem && explained.status()));
  fill("spans", spans && (spans[0].length ? table(spans[0]) : element("p.faint", say("unchanged"))));
}

function table(spans) {
  const headings = ["written", "rule", "readings"].map((key) => element("th", say(key)));
  return element("table", element("thead", element("tr", headings)), element("tbody", spans.map(row)));
}

function row({ written, rule, certainty, readings }) {
  const [first, ...others] = readings.map((reading) => reading || say("nothing"));
  return element(
    "tr",
    element("td", element("mark", visible(written))),
    element("td", words.rules?.[rule] ?? rule, " ", certainty !== "certain" && element("span.badge.warning", say(certainty))),
    element("td", element("strong", first), others.length > 0 && element("div.faint", others.join(" · "))),
  );
}

byId("sentence").addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
