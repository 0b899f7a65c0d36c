// The score, and on request the full report.
import { Query, upload } from "./api.js";
import { byId, element, english, fill, notice, save, visible } from "./dom.js";
import { causeList, offerEncodings } from "./findings.js";
import { commonFields, currentTask, files } from "./state.js";
import { number, say } from "./words.js";

const score = new Query(render);
const report = new Query(renderReport);
const percent = (fraction) => `${number(100 * fraction, 2)}%`;

async function send(path, signal) {
  const [reference, submission] = await Promise.all([files.reference.content, files.submission.content]);
  return upload(path, { ...commonFields(), mode: byId("mode").value, reference, submission }, signal);
}

export function refresh() {
  report.clear();
  renderReport();
  if (!files.reference || !files.submission) return render();
  return score.ask(async (signal) => (await send("v1/score", signal)).json());
}

export function render() {
  const waitsForSubmission = files.reference && !files.submission && notice("plain", "", say("addSubmission"));
  fill("reference-name", files.reference ? element("bdi", visible(files.reference.name)) : say("referenceHint"));
  fill("score", score.answer ? figures(score.answer) : score.status("scoring"), causeList(score.problem), waitsForSubmission);
  byId("score-options").hidden = !files.reference || !files.submission;
  byId("show-report").hidden = !score.answer;
  offerEncodings(score.problem?.findings ?? []);
}

function figures(result) {
  const { metric } = currentTask();
  const points = (value) => number(value, metric.scale < 10 ? 4 : 2);
  const tile = (name, field, show) => {
    if (result[field] == null) return null;
    const [low, high] = result.interval?.[field] ?? [];
    const raw = result.raw?.[field] ?? result[field];
    return element(
      "div",
      element("dt", name),
      element("dd.figure", show(result[field])),
      high != null && element("dd.faint", say("interval", { low: show(low), high: show(high) })),
      raw !== result[field] && element("dd.faint", say("asSubmitted", { value: show(raw) })),
    );
  };
  const tiles = [
    tile(metric.score_name === "Score" ? say("score") : metric.score_name, "score", points),
    tile(metric.error_rate_name, "error_rate", percent),
    tile(say("emotionAccuracy"), "emotion_accuracy", percent),
  ];
  return [
    element("dl.figures", tiles),
    element("p", say("counts", result)),
    ...result.notes.map((note) => element("p.faint", english(note))),
    element("p.faint", element("code", result.signature)),
  ];
}

function renderReport() {
  byId("save-report").hidden = !report.answer;
  if (!report.answer) return fill("report", report.status("scoring"));
  const frame = Object.assign(element("iframe"), { title: say("scoreTitle"), sandbox: "allow-scripts" });
  frame.srcdoc = report.answer;
  return fill("report", frame);
}

byId("mode").addEventListener("change", refresh);
byId("show-report").addEventListener("click", () => {
  report.ask(async (signal) => (await send("v1/score/report", signal)).text());
});
byId("save-report").addEventListener("click", () => save(new Blob([report.answer], { type: "text/html" }), "report.html"));
