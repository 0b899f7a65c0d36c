// The verdict on a submission, and its fixed zip.
import { Query, upload } from "./api.js";
import { byId, element, fill, notice, save, visible } from "./dom.js";
import { causeList, kindList, mended, offerEncodings, unmended } from "./findings.js";
import { commonFields, currentTask, files } from "./state.js";
import { say } from "./words.js";

const lint = new Query(render);
const pack = new Query(renderPacked);
const total = (kinds, count) => kinds.reduce((sum, kind) => sum + count(kind), 0);

export function refresh() {
  pack.clear();
  if (!files.submission) return render();
  return lint.ask(async (signal) => {
    const fields = { ...commonFields(), file: await files.submission.content };
    return (await upload("v1/lint/summary", fields, signal)).json();
  });
}

export function render() {
  const report = lint.answer;
  const unsafe = byId("unsafe").checked;
  const kinds = report?.kinds ?? [];
  const byHand = total(kinds, (kind) => unmended(kind, unsafe));
  const mendable = total(kinds, (kind) => mended(kind, true));
  const mendFirst = offerEncodings(kinds) && !report.utterances ? "chooseEncoding" : "mendByHand";
  const nextStep = say(byHand ? mendFirst : "allMended", { count: byHand });
  fill("verdict", report ? verdict(report, nextStep) : lint.status("checking"));
  fill("kinds", kindList(kinds, unsafe));
  byId("actions").hidden = !report || !(mendable || (report.ok && report.needs_packing));
  byId("download").disabled = byHand > 0;
  byId("unsafe-option").hidden = !total(kinds, ({ fixes }) => fixes.unsafe);
  renderPacked();
}

function verdict(report, nextStep) {
  const { ok, errors, warnings, utterances, needs_packing: bare, completeness_checked: complete } = report;
  const counts = [
    utterances && say("utterances", { count: utterances }),
    say("errors", { count: errors }),
    say("warnings", { count: warnings }),
  ];
  const facts = element("span", element("bdi", visible(report.filename)), `: ${counts.filter(Boolean).join(", ")}`);
  if (!ok) return notice("error", say("notReady"), facts, nextStep);
  const caveats = [say(complete ? "namesChecked" : "namesUnchecked"), !report.all_checks && say("someChecks")];
  if (bare) return notice("warning", say("needsZip"), facts, ...caveats);
  return notice("good", say(complete && report.all_checks ? "ready" : "formatValid"), facts, ...caveats);
}

function renderPacked() {
  const done = pack.answer && notice("good", "", say("downloaded", pack.answer));
  fill("packed", done || pack.status("packing"), causeList(pack.problem));
}

byId("unsafe").addEventListener("change", () => {
  pack.clear();
  render();
});

byId("download").addEventListener("click", async () => {
  const packed = await pack.ask(async (signal) => {
    const fields = { ...commonFields(), file: await files.submission.content, unsafe_fixes: byId("unsafe").checked };
    const response = await upload("v1/pack", fields, signal);
    const name = currentTask().archive.member.replace(/(\.[^.]*)?$/, ".zip");
    return { name, count: Number(response.headers.get("Chuan-Fixed")), zip: await response.blob() };
  });
  if (packed) save(packed.zip, packed.name);
});
