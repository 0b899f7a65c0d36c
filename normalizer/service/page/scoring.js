// The score, and on request the full report.
import { Query, upload } from "./api.js";
import { byId, element, fill, notice, save, visible } from "./dom.js";
import { causeList } from "./findings.js";
import { message } from "./message.js";
import { commonFields, files, valueOf } from "./state.js";
import { tr } from "./words.js";

const score = new Query(render);
const report = new Query(renderReport);

const fields = () => ({
  ...commonFields(),
  mode: valueOf("mode"),
  reference: files.reference.content,
  reference_encoding: valueOf("reference-encoding"),
  reference_format: valueOf("reference-format"),
  reference_field: valueOf("reference-field"),
  submission: files.submission?.content,
  submission_encoding: valueOf("submission-encoding"),
  submission_format: valueOf("submission-format"),
  hypothesis_field: valueOf("submission-field"),
});

export function refresh() {
  report.clear();
  if (!files.reference) return score.clear();
  const asked = { ...fields(), controls: true };
  return score.ask(async (signal) => (await upload("v1/score/summary", asked, signal)).json());
}

function render() {
  const { answer, problem } = score;
  const hint = tr("The true transcripts, such as those of a development set");
  fill("reference-name", files.reference ? element("bdi", visible(files.reference.name)) : hint);
  // A lone file has a score only if it holds both sides.
  const needsSubmission = !files.submission && problem?.detail && !problem.mayPass && !problem.verdict;
  if (needsSubmission) fill("score", notice("plain", "", tr("Now add a submission above.")));
  else fill("score", answer ? figures(answer) : score.status(tr("Scoring…"), "reference"), causeList(problem));
  byId("score-options").hidden = !files.reference;
  byId("show-report").hidden = !answer;
}

function figures({ headlines, remarks, notes, signature }) {
  const tile = ({ name, value, interval, raw }) =>
    element(
      "div",
      element("dt", name),
      element("dd.figure", value),
      interval && element("dd.faint", tr("95% interval {bounds}", { bounds: interval })),
      raw && raw !== value && element("dd.faint", tr("{value} raw, as submitted", { value: raw })),
    );
  return [
    notes.length > 0 && notice("warning", "", ...notes.map((note) => message(note))),
    element("dl.figures", headlines.map(tile)),
    ...remarks.map((remark) => element("p", remark)),
    element("p.faint", element("code", signature)),
  ];
}

function renderReport() {
  byId("save-report").hidden = !report.answer;
  if (!report.answer) return fill("report", report.status(tr("Scoring…")));
  const frame = Object.assign(element("iframe"), { title: tr("Score report"), sandbox: "allow-scripts" });
  frame.srcdoc = report.answer;
  return fill("report", frame);
}

byId("show-report").onclick = () =>
  report.ask(async (signal) => (await upload("v1/score/report", fields(), signal)).text());
byId("save-report").onclick = () => save(new Blob([report.answer], { type: "text/html" }), "report.html");
