// What the parts of the page share.
import { byId } from "./dom.js";

export const tasks = [];
/** By the id of the input that took it: a file's name, and a promise of its content. */
export const files = {};

export const valueOf = (id) => byId(id).value || undefined;

export const currentTask = () => tasks[byId("task").selectedIndex];

/** The default task is left unnamed, so that files without labels are scored as the command scores them. */
export const commonFields = () => ({
  task: byId("task").selectedIndex ? currentTask().name : undefined,
  dialect: valueOf("dialect"),
  tone_style: valueOf("tone-style"),
});
