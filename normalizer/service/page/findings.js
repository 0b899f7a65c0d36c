// Findings, grouped by kind, with their spans marked.
import { byId, element, english, visible, withCode } from "./dom.js";
import { language, number, say, words } from "./words.js";

const FIRST_FEW = 3;
const MOST_LISTED = 100;
const OPEN_KINDS = 6;

/** How many of a kind the download mends. */
export const mended = ({ fixes }, unsafe) => fixes.safe + fixes.guess + (unsafe ? fixes.unsafe : 0);

/** How many errors of a kind it leaves. */
export const unmended = (kind, unsafe) => (kind.severity === "error" ? kind.count - mended(kind, unsafe) : 0);

/** What the participant must mend comes first. */
export function kindList(kinds, unsafe) {
  const needsWork = (kind) => unmended(kind, unsafe) > 0;
  return kinds.toSorted((a, b) => needsWork(b) - needsWork(a)).map((kind, place) => {
    const group = kindGroup(kind, [
      mended(kind, unsafe) === kind.count && element("span.badge.good", say("mended")),
      needsWork(kind) && element("span.badge.error", say("byHand", { count: unmended(kind, unsafe) })),
      kind.fixes.guess > 0 && element("span.badge.warning", say("guessed", { count: kind.fixes.guess })),
    ]);
    group.open = place < OPEN_KINDS || needsWork(kind) || kind.fixes.guess > 0;
    return group;
  });
}

/** The findings of a refusal, which come as one list. */
export function causeList(problem) {
  const errors = (problem?.findings ?? []).filter(({ severity }) => severity === "error");
  return [...Map.groupBy(errors, ({ code }) => code).values()].map((findings) => {
    const kind = { ...findings[0], count: findings.length, findings: findings.slice(0, MOST_LISTED) };
    return Object.assign(kindGroup(kind, []), { open: true });
  });
}

/** The choice of encoding appears only once a file is found to need it. */
export function offerEncodings(findings) {
  const needed = findings.some(({ name }) => name === "not-utf8");
  if (needed) byId("encoding-option").hidden = false;
  return needed;
}

function kindGroup({ code, name, severity, summary, why, count, findings }, badges) {
  const [title, reason] = words.checks?.[name] ?? [summary ?? name.replaceAll("-", " "), why];
  const list = element("ul.findings", findings.slice(0, FIRST_FEW).map(findingItem));
  const heading = element(
    "summary",
    element(`span.badge.${severity}`, say(`${severity}s`, { count })),
    element("strong", withCode(title.replace(/ Needs `--ids`\.$/, ""))),
    element("code", code),
    badges,
  );
  const group = element("details", heading, reason && element("p.faint", withCode(reason)), list);
  if (count > FIRST_FEW) {
    const more = group.appendChild(element("button", say("more", { count: findings.length - FIRST_FEW })));
    more.addEventListener("click", () => {
      const rest = findings.slice(FIRST_FEW).map(findingItem);
      list.append(...rest);
      const unlisted = count - findings.length;
      more.replaceWith(unlisted ? element("p.faint", withCode(say("unlisted", { count: unlisted }))) : "");
      Object.assign(rest[0], { tabIndex: -1 }).focus();
    });
  }
  return group;
}

function findingItem(finding) {
  const { line, excerpt } = finding;
  const place = element("span.faint", line ? say("line", { line: number(line) }) : say("wholeFile"));
  const marked = excerpt && [visible(excerpt.before), element("mark", visible(excerpt.marked)), visible(excerpt.after)];
  return element("li", place, marked && element("div.excerpt", marked), element("div.faint", advice(finding)));
}

/** Under a marked span of text, the reading says all that the message would. */
function advice({ code, message, fix }) {
  const fixed = code.startsWith("T") && fix ? fix.description : "";
  const reading = fixed === "remove it" ? say("nothing") : fixed.match(/^write `(.*)`$/)?.[1];
  if (reading) return ["→ ", element("strong", reading), fix.safety === "guess" && [" · ", english(message)]].flat();
  return english(fix && language === "en" ? `${message}; fix: ${fix.description}` : message);
}
