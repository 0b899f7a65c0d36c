// Requests, and what the page knows of each.
import { english, notice } from "./dom.js";
import { say } from "./words.js";

export const BODY_BYTES = Number(document.documentElement.dataset.bodyBytes);

/** A failure: `key` names our own words for it, and `detail` is the server's. */
export class Problem extends Error {
  constructor(fields) {
    super();
    Object.assign(this, fields);
  }
}

export async function request(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  const key = { 413: "tooLarge", 429: "busy" }[response.status] ?? "refused";
  // A proxy's error page is not JSON.
  throw new Problem({ key, ...(await response.json().catch(() => ({ detail: `HTTP ${response.status}` }))) });
}

export function upload(path, fields, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) body.append(name, value);
  return request(path, { method: "POST", body, signal });
}

/** One question to the server at a time: a new one cancels the last, so an old answer is never shown. */
export class Query {
  constructor(render) {
    this.render = render;
  }

  clear() {
    this.controller?.abort();
    this.waiting = this.answer = this.problem = undefined;
  }

  async ask(send) {
    this.clear();
    const { signal } = (this.controller = new AbortController());
    this.waiting = true;
    this.render();
    const outcome = await send(signal).then(
      (answer) => ({ answer }),
      (error) => ({ problem: error instanceof Problem ? error : new Problem({ key: "unreachable" }) }),
    );
    if (signal.aborted) return undefined;
    Object.assign(this, outcome, { waiting: false });
    this.render();
    return this.answer;
  }

  /** What to show while there is no answer. */
  status(waitingKey) {
    if (this.waiting) return notice("plain", "", say(waitingKey));
    if (!this.problem) return null;
    const { key, side, detail, findings } = this.problem;
    const title = say(side ? `${side}Rejected` : key, { limit: BODY_BYTES / 2 ** 20 });
    return notice("error", title, detail && !findings && english(detail));
  }
}
