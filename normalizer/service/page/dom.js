// Users' text enters the page only as text nodes, through `element`.

export const byId = (id) => document.getElementById(id);

/** `tag` may carry classes, as in "p.faint". Children that are false, null or empty are left out. */
export function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function fill(id, ...children) {
  byId(id).replaceChildren(...children.flat().filter(Boolean));
}

export function notice(tone, title, ...lines) {
  const paragraphs = lines.filter(Boolean).map((line) => element("p", line));
  return element(`div.notice.${tone}`, title && element("strong", title), paragraphs);
}

export const button = (text, onclick) => Object.assign(element("button", text), { type: "button", onclick });

/** Tabs, and characters that would hide or reorder their neighbours, as something to see. */
export function visible(text) {
  const escape = (character) => `\\u${character.codePointAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\t", " → ").replace(/[\p{Cc}\p{Cf}]/gu, escape);
}

export function save(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
