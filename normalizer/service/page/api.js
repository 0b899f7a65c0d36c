// Requests, and what the page knows of each.
import { button, notice } from "./dom.js";
import { message } from "./message.js";
import { language, tr } from "./words.js";

/** A failure. `title` gives our own words for it, and the other fields are the server's. */
export class Problem extends Error {
  constructor(title, fields) {
    super();
    Object.assign(this, fields, { title });
  }
}

/** A proxy or a network's login page may answer in the server's place. */
export const strangeReply = () => new Problem(() => tr("The reply is not what was asked for"), { mayPass: true });

export async function request(path, options) {
  const response = await fetch(`${path}?lang=${language}`, options);
  if (response.ok) return response;
  const fields = await response.json().catch(() => ({ detail: `HTTP ${response.status}` }));
  if ([413, 422].includes(response.status)) throw new Problem(() => tr("This cannot be read"), fields);
  throw new Problem(() => tr("The server could not do this"), { ...fields, mayPass: true });
}

/** A field may be a promise, and is left out if it is empty. */
export async function upload(path, fields, signal) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) body.append(name, await value);
  return request(path, { method: "POST", body, signal });
}

function asProblem(error) {
  if (error instanceof Problem) return error;
  if (error instanceof SyntaxError) return strangeReply();
  return new Problem(() => tr("The server does not answer"), { mayPass: true });
}

/** One question to the server at a time: a new one cancels the last, so an old answer is never shown. */
export class Query {
  constructor(render) {
    this.render = render;
  }

  clear() {
    this.controller?.abort();
    this.waiting = this.answer = this.problem = undefined;
    this.render();
  }

  async ask(send) {
    this.controller?.abort();
    const { signal } = (this.controller = new AbortController());
    Object.assign(this, { send, waiting: true, answer: undefined, problem: undefined });
    this.render();
    const outcome = await send(signal).then((answer) => ({ answer }), (error) => ({ problem: asProblem(error) }));
    if (signal.aborted) return;
    Object.assign(this, outcome, { waiting: false });
    this.render();
  }

  /** What to show while there is no answer. `side` is the file at fault, unless the server names one. */
  status(waitingText, side) {
    if (this.waiting) return waitingText && notice("plain", "", waitingText);
    if (!this.problem) return null;
    const { title, verdict, detail, advice = [], mayPass } = this.problem;
    const lines = verdict ? advice : (detail?.split("\n") ?? []);
    const retry = mayPass && button(tr("Try again"), () => this.ask(this.send));
    return notice("error", verdict ?? title(), ...lines.map((line) => message(line, this.problem.side ?? side)), retry);
  }
}
