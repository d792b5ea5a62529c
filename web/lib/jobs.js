import { send, sleep } from "./api.js";
import { isPassing } from "./problem.js";

/**
 * @template Result
 * @typedef {object} Job
 * @property {string} id
 * @property {"queued" | "running" | "succeeded" | "failed" | "canceled"} status
 * @property {{done: number, total: number}} progress
 * @property {Result | null} [result]
 * @property {{detail: string, field?: string, code: string} | null} error
 */

const RECONNECT_MS = 1000;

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
 * @template Result
 * @param {string} id
 * @param {{onProgress: (job: Job<Result>) => void, onInterruption: () => void}} listeners
 * @param {AbortSignal} signal
 * @returns {Promise<Job<Result>>}
 */
export async function followJob(id, { onProgress, onInterruption }, signal) {
  for (;;) {
    try {
      const response = await send({ route: `jobs/${id}/events`, isStream: true }, signal);
      for await (const { finished, job } of readEvents(response)) {
        signal.throwIfAborted();
        if (finished) return job;
        onProgress(job);
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    signal.throwIfAborted();
    onInterruption();
    await sleep(RECONNECT_MS);
  }
}
