// What the parts of the page share.
import { byId } from "./dom.js";

export const tasks = [];
export const files = { submission: null, reference: null };

export const currentTask = () => tasks[byId("task").selectedIndex];

export const textFields = () => ({ task: currentTask().name, dialect: byId("dialect").value || null });

export const commonFields = () => ({ ...textFields(), encoding: byId("encoding").value });
