// The jobs that this browser has made. The service's own list has those of everyone who shares a key.

import { load, save } from "./storage.js";

/**
 * @typedef {object} RecentJob
 * @property {string} id
 * @property {string} route
 * @property {string} title
 * @property {number} time
 */

const NAME = "jobs";
const MOST_KEPT = 40;

/** @returns {RecentJob[]} */
const all = () => load("localStorage", NAME) ?? [];

export const recentJobs = {
  /** The newest first. @param {string} route */
  of: (route) => all().filter((job) => job.route === route),

  /** @param {RecentJob} job */
  add: (job) => save("localStorage", NAME, [job, ...all()].slice(0, MOST_KEPT)),

  /** @param {string} id */
  remove(id) {
    const others = all().filter((job) => job.id !== id);
    save("localStorage", NAME, others);
  },
};
