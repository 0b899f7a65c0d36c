// The language in force, and its words.
import en from "./en.js";
import vi from "./vi.js";

const LANGUAGES = { en, vi };
export let language, words;

export function setLanguage(...wanted) {
  language = wanted.map((tag) => tag?.slice(0, 2)).find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  words = LANGUAGES[language];
}

export const number = (value, digits = 0) =>
  value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Fills each {name}. In English, {count|row|rows} also chooses the noun. */
export function say(key, values = {}) {
  return words[key].replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    const value = values[name];
    const shown = typeof value === "number" ? number(value) : value;
    return one ? `${shown} ${value === 1 ? one : many}` : shown;
  });
}
