// Finding a query in an utterance. Folding keeps each character's place, so a hit can be marked in the text as shown.
const Match = { NAME: 0, WORDS: 1, WORDS_WITH_ACCENTS: 2, PART: 3, NONE: 4 };
const sameSyllable = new Map(Object.entries(JSON.parse(document.getElementById("same-syllable").textContent)));

const lowerCase = (text) => text.replaceAll("İ", "I").toLowerCase().replace(/\s/g, " ");
const folded = (text) => lowerCase(text).replace(/\p{L}+/gu, (word) => sameSyllable.get(word) ?? word);
const bareLetters = new Map([["đ", "d"]]);
const unaccented = (text) =>
  text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => {
    if (!bareLetters.has(letter)) bareLetters.set(letter, letter.normalize("NFD")[0]);
    return bareLetters.get(letter);
  });

class Search {
  constructor(typed) {
    this.typed = typed.normalize("NFC").trim().replace(/\s+/g, " ");
    const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", " +");
    const whole = (text) => new RegExp(`(?<![\\p{L}\\p{N}])${literal(text)}(?![\\p{L}\\p{N}])`, "gu");
    const query = lowerCase(this.typed);
    // A query typed without accents also finds words with any.
    const loosely = query === unaccented(query) ? (text) => unaccented(lowerCase(text)) : lowerCase;
    this.ways = new Map([
      [Match.WORDS, [folded, whole(folded(query))]],
      [Match.WORDS_WITH_ACCENTS, [loosely, whole(query)]],
      [Match.PART, [loosely, new RegExp(literal(query), "gu")]],
    ]);
    this.isAccented = loosely === lowerCase;
  }

  // `cache` keeps the folded text for the next query.
  match(name, text, cache) {
    if (!this.typed) return Match.WORDS;
    const [own, query] = [lowerCase(name), lowerCase(this.typed)];
    if (own === query || own.replace(/\.\w+$/, "") === query) return Match.NAME;
    for (const [match, [fold, pattern]] of this.ways) {
      const key = match === Match.WORDS ? "folded" : this.isAccented ? "lower" : "bare";
      if ((cache[key] ??= fold(text())).search(pattern) >= 0) return match;
    }
    return Match.NONE;
  }

  // For each character of the text, whether it is in a hit of this kind.
  hits(text, match) {
    const inHit = new Uint8Array(text.length);
    const [fold, pattern] = this.ways.get(Math.max(match, Match.WORDS));
    for (const hit of this.typed ? fold(text).matchAll(pattern) : []) inHit.fill(1, hit.index, hit.index + hit[0].length);
    return inHit;
  }

  // The pieces of one text, each as nodes with its hits marked. A hit may span pieces.
  mark(pieces, joint, match) {
    const inHit = this.hits(pieces.join(joint), match);
    let position = 0;
    return pieces.map((piece) => {
      const own = inHit.subarray(position, position + piece.length);
      position += piece.length + joint.length;
      const nodes = [];
      for (let start = 0, end; start < piece.length; start = end) {
        end = own.indexOf(1 - own[start], start);
        if (end < 0) end = piece.length;
        nodes.push(own[start] ? element("b", piece.slice(start, end), "hit") : piece.slice(start, end));
      }
      return nodes;
    });
  }
}
