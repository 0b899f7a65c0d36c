// The language in force, and messages in it. The server writes the catalogue's Vietnamese into the page.
const vietnamese = JSON.parse(document.getElementById("vietnamese").textContent);
const fixedTexts = [...document.querySelectorAll("[data-tr]")].map((node) => [node, node.textContent]);
export let language;

/** Takes the first of the wanted languages that the page has. */
export function setLanguage(...wanted) {
  language = wanted.map((tag) => tag?.slice(0, 2)).find((code) => ["en", "vi"].includes(code)) ?? "en";
  document.documentElement.lang = language;
  for (const [node, message] of fixedTexts) node.textContent = tr(message);
}

/** As in Python: `{name}` is filled as it is, and `{count:,}` as a number. */
export function tr(message, values = {}) {
  const text = language === "vi" ? (vietnamese[message] ?? message) : message;
  const field = (_, name, isNumber) => (isNumber ? values[name].toLocaleString(language) : values[name]);
  return text.replace(/\{(\w+)(:,)?\}/g, field);
}
