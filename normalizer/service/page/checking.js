// The server's verdict on a submission, the participant's choices among its fixes, and the fixed file.
import { Query, strangeReply, upload } from "./api.js";
import { button, byId, element, fill, notice, save, visible } from "./dom.js";
import { causeList, kindGroup } from "./findings.js";
import { message } from "./message.js";
import { commonFields, currentTask, files, valueOf } from "./state.js";
import { tr } from "./words.js";

const TONES = { ready: "good", errors: "error", incomplete: "error" };
const OPEN_KINDS = 6;
const lint = new Query(render);
const pack = new Query(renderPacked);
/** The codes whose doubtful fixes are ticked, and `[line, column, reading]` for each guess that is changed. */
const [ticked, readings] = [new Set(), new Map()];

export function forgetChoices() {
  ticked.clear();
  readings.clear();
}

const usesReference = () => byId("use-reference").checked;
const namesFile = () => (usesReference() ? files.reference : (files.ids ?? files.audio));

const fields = () => ({
  ...commonFields(),
  controls: true,
  file: files.submission.content,
  encoding: valueOf("submission-encoding"),
  format: valueOf("submission-format"),
  field: valueOf("submission-field"),
  labels: currentTask().table.labels.length && files.labels?.content,
  [namesFile() === files.audio ? "audio_names" : "ids"]: namesFile()?.content,
  ids_encoding: usesReference() && valueOf("reference-encoding"),
  unsafe_fixes: [...ticked].join(),
});

export async function refresh() {
  pack.clear();
  if (!files.submission) return;
  await lint.ask(async (signal) => (await upload("v1/lint/summary", fields(), signal)).json());
  if (lint.problem?.side !== "ids") return;
  // The next check goes without these names. Of a reference, the scoring part says what is wrong.
  if (usesReference()) byId("use-reference").click();
  else files.ids = files.audio = undefined;
}

function render() {
  const report = lint.answer;
  fill("verdict", report ? verdict(report) : lint.status(tr("Checking…")));
  fill("kinds", report && (report.offers_fixes ? kindList(report.kinds) : symptoms(report.kinds)));
  fill("actions", report?.offers_fixes && actions(report));
  if (report) byId("names").hidden = currentTask().expected_utterances !== null || !report.offers_fixes;
  byId("use-reference-option").hidden = !files.reference;
}

function verdict({ status, verdict, filename, next_step: nextStep, completeness_checked: compared, ok, notes, kinds }) {
  const namesDiffer = kinds.some(({ name }) => ["unknown-utterance", "other-test-set"].includes(name));
  const file = namesFile() && visible(namesFile().name);
  const names = file ? tr("Names were compared with {file}.", { file }) : tr("Names were compared with the test set.");
  return notice(
    TONES[status] ?? "warning",
    verdict,
    element("bdi", visible(files.labels ? `${filename} + ${files.labels.name}` : filename)),
    ...[nextStep, ...notes].filter(Boolean).map((line) => message(line)),
    compared ? names : ok && tr("Without the test set's names, missing utterances go unnoticed."),
    namesDiffer && usesReference() && tr("If that reference is not of the whole test set, untick it below."),
  );
}

/** How many of a kind the download mends, and how many of its errors it leaves. */
const mended = ({ code, fixes }) => fixes.safe + fixes.copy + fixes.guess + (ticked.has(code) ? fixes.unsafe : 0);
const left = (kind) => (kind.severity === "error" ? kind.count - mended(kind) : 0);

function actions({ kinds, can_pack: canPack, needs_packing: needsPacking, missing }) {
  const { member, required } = currentTask().archive;
  const name = required ? member.replace(/(\.[^.]*)?$/, ".zip") : member;
  const start = () => pack.ask((signal) => fetchPacked(name, !required, signal));
  const download = button(tr("Download {name}", { name }), start);
  Object.assign(download, { id: "download", disabled: !canPack });
  const saveMissing = () => save(new Blob([missing.join("\n"), "\n"]), "missing.txt");
  return [
    (kinds.some(mended) || (canPack && needsPacking)) && download,
    missing.length > 0 && button(tr("Save the missing names ({count:,})", { count: missing.length }), saveMissing),
  ].filter(Boolean);
}

async function fetchPacked(name, bare, signal) {
  const choices = { bare, readings: JSON.stringify([...readings.values()]) };
  const response = await upload("v1/pack", { ...fields(), ...choices }, signal);
  const [content, fixed] = [await response.blob(), response.headers.get("Chuan-Fixed")];
  if (fixed === null || !(bare || (await content.slice(0, 2).text()) === "PK")) throw strangeReply();
  save(content, name);
  return { name, count: Number(fixed) };
}

function renderPacked() {
  const done = pack.answer && notice("plain", "", tr("Downloaded {name}. Findings fixed: {count:,}.", pack.answer));
  fill("packed", done || pack.status(tr("Fixing…")), causeList(pack.problem));
}

/** Where there is no download, the verdict has what matters. */
const symptoms = (kinds) => kinds.map((kind) => kindGroup(kind, { open: false }));

/** What the participant must mend or review comes first. */
function kindList(kinds) {
  const urgency = (kind) => (left(kind) ? 2 : Math.sign(kind.fixes.guess));
  return kinds.toSorted((a, b) => urgency(b) - urgency(a)).map((kind, place) => {
    const { count, fixes } = kind;
    const byHand = left(kind) && count - mended(kind) - (ticked.has(kind.code) ? 0 : fixes.unsafe);
    const badges = [
      mended(kind) === count && element("span.badge.good", tr("fixed in the download")),
      byHand > 0 && element("span.badge.error", tr("{count:,} to mend by hand", { count: byHand })),
      fixes.guess > 0 && element("span.badge.warning", tr("{count:,} guessed: please review", { count: fixes.guess })),
    ];
    const open = place < OPEN_KINDS || urgency(kind) > 0 || ticked.has(kind.code);
    return kindGroup(kind, { open, badges, control: fixes.unsafe > 0 && tickBox(kind), advise });
  });
}

function tickBox({ code, severity }) {
  const id = `tick-${code}-${severity}`;
  const onchange = async () => {
    if (!ticked.delete(code)) ticked.add(code);
    await refresh();
    byId(id)?.focus();
  };
  const box = Object.assign(element("input"), { id, type: "checkbox", checked: ticked.has(code), onchange });
  return element("label", box, " ", tr("Apply this fix too; I have checked that it is right"));
}

/** Under a marked span of text, the fix says all that the message would. */
function advise({ code, line, column, message: text, fix }) {
  if (!fix) return null;
  if (fix.readings.length < 2) return [code.startsWith("T") ? "" : message(text), " → ", message(fix.description)];
  const place = `${line}:${column}`;
  const select = element("select", fix.readings.map((reading) => new Option(reading || tr("(nothing)"), reading)));
  select.value = readings.get(place)?.[2] ?? fix.readings[0];
  select.onchange = () => {
    readings.set(place, [line, column, select.value]);
    pack.clear();
  };
  return element("label", tr("Read it as"), " ", select);
}
