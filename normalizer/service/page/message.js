// The server's messages. Where one names an option, the page's own control stands in its place.
import { button, byId, element } from "./dom.js";

const OWN_NAMES = { "hypothesis-field": "submission-field" };

/** `side` is the file that the message is about. */
export function message(text, side = "submission") {
  const parts = text.split(/\ufff9(.*?)\ufffb/);
  return element("span.message", parts.flatMap((part, place) => (place % 2 ? control(part, side) : withCode(part))));
}

const withCode = (text) => text.split("`").map((part, place) => (place % 2 ? element("code", part) : part));

/** A button where the message proposes a value, and otherwise a copy of the whole control. */
function control(option, side) {
  const [name, value] = option.split("=");
  const original = byId(`${side}-${name}`) ?? byId(OWN_NAMES[name] ?? name);
  if (!original) return element("code", value || name);
  const title = original.labels[0].querySelector("span").textContent;
  if (original.type === "file") return button(title, () => original.click());
  const set = (chosen) => Object.assign(original, { value: chosen }).dispatchEvent(new Event("change"));
  if (value) {
    const offered = [...original.options].find((each) => each.value === value);
    return offered ? button(`${title}: ${offered.text}`, () => set(value)) : `${title}: ${value}`;
  }
  const copy = Object.assign(original.cloneNode(true), { value: original.value, onchange: () => set(copy.value) });
  copy.removeAttribute("id");
  return element("label", `${title} `, copy);
}
