// Findings, grouped by kind, with their spans marked.
import { button, element, visible } from "./dom.js";
import { message } from "./message.js";
import { tr } from "./words.js";

const FIRST_FEW = 3;
const STEP = 100;

/** The findings of a refusal. */
export const causeList = (problem) => (problem?.kinds ?? []).map((kind) => kindGroup(kind, { side: problem.side }));

/** `badges` go in the heading and `control` under it. `advise` may give a finding's last line. */
export function kindGroup(kind, { side, open = true, badges = [], control, advise }) {
  const { code, severity, label, summary, why, remedy, count, findings } = kind;
  const title = [element(`span.badge.${severity}`, label), element("strong", message(summary)), element("code", code)];
  const list = element("ul.findings");
  const rest = element("p.faint");
  const listMore = (most) => {
    const shown = list.children.length;
    const items = findings.slice(shown, shown + most).map((finding) => item(finding, side, advise));
    list.append(...items);
    const [listed, unlisted] = [findings.length - list.children.length, count - findings.length];
    const more = button(tr("Show {count:,} more", { count: Math.min(listed, STEP) }), () => listMore(STEP).focus());
    rest.replaceChildren(listed ? more : unlisted > 0 ? tr("And {count:,} more like these.", { count: unlisted }) : "");
    return items[0];
  };
  listMore(FIRST_FEW);
  const reason = element("p.faint", message(`${why} ${remedy}`));
  return Object.assign(element("details", element("summary", title, badges), reason, control, list, rest), { open });
}

function item(finding, side, advise) {
  const { line, excerpt } = finding;
  const place = element("span.faint", line ? tr("line {line}", { line }) : tr("whole file"));
  const marked = excerpt && [visible(excerpt.before), element("mark", visible(excerpt.marked)), visible(excerpt.after)];
  const advice = element("div.faint", advise?.(finding) || message(finding.message, side));
  return Object.assign(element("li", place, marked && element("div.excerpt", marked), advice), { tabIndex: -1 });
}
