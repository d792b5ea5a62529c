import { send, sleep } from "./api.js";
import { Problem } from "./problem.js";

/**
 * @template Level
 * @typedef {object} Job
 * @property {string} id
 * @property {"queued" | "running" | "succeeded" | "failed" | "canceled"} status
 * @property {{done: number, total: number}} progress
 * @property {{seed: number, levels: Level[]} | null} [result]
 * @property {{detail: string, field?: string, code: string} | null} error
 */

const RECONNECT_MS = 1000;
const PASSING_FAULTS = ["unreachable", "overloaded", "database_unavailable", "rate_limited"];

/**
 * Reads server-sent events. `EventSource` would do it, but cannot send a key.
 * @param {Response} response
 */
async function* readEvents(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  while (reader) {
    // A broken connection is one more way for the stream to end early.
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk || chunk.done) return;
    const events = (pending + chunk.value).split("\n\n");
    pending = events.pop() ?? "";
    for (const event of events) {
      const lines = event.split("\n");
      const data = lines.find((line) => line.startsWith("data: "))?.slice("data: ".length);
      if (data) yield { finished: lines.includes("event: finished"), job: JSON.parse(data) };
    }
  }
}

/**
 * Follows a job to its end. Jobs outlive a restart of the service, so a lost stream is opened again.
 * @template Level
 * @param {string} id
 * @param {{onProgress: (job: Job<Level>) => void, onInterruption: () => void}} listeners
 * @returns {Promise<Job<Level>>}
 */
export async function followJob(id, { onProgress, onInterruption }) {
  for (;;) {
    try {
      for await (const { finished, job } of readEvents(await send({ route: `jobs/${id}/events` }))) {
        if (finished) return job;
        onProgress(job);
      }
    } catch (error) {
      if (!(error instanceof Problem && PASSING_FAULTS.includes(error.code ?? ""))) throw error;
    }
    onInterruption();
    await sleep(RECONNECT_MS);
  }
}
