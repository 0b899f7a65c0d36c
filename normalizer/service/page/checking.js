// The verdict on a submission, and its fixed zip.
import { Query, upload } from "./api.js";
import { byId, element, fill, notice, save, visible } from "./dom.js";
import { causeList, kindList, mended } from "./findings.js";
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
  const errors = kinds.filter(({ severity }) => severity === "error");
  const byHand = total(errors, (kind) => kind.count - mended(kind, unsafe));
  const mendable = total(kinds, (kind) => mended(kind, true));
  fill("verdict", report ? verdict(report, byHand) : lint.status("checking"));
  fill("kinds", kindList(kinds, unsafe));
  byId("actions").hidden = !report || !(mendable || (report.ok && report.needs_packing));
  byId("download").disabled = byHand > 0;
  byId("unsafe-option").hidden = !total(kinds, ({ fixes }) => fixes.unsafe);
  if (kinds.some(({ name }) => name === "not-utf8")) byId("encoding-option").hidden = false;
  renderPacked();
}

function verdict(report, byHand) {
  const { ok, errors, warnings, utterances, needs_packing: bare, completeness_checked: complete } = report;
  const counts = [
    utterances && say("utterances", { count: utterances }),
    say("errors", { count: errors }),
    say("warnings", { count: warnings }),
  ];
  const facts = element("span", element("bdi", visible(report.filename)), `: ${counts.filter(Boolean).join(", ")}`);
  if (!ok) return notice("error", say("notReady"), facts, byHand ? say("mendByHand", { count: byHand }) : say("allMended"));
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
