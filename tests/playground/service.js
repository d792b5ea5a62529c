// The service under test, and a proxy to put in front of it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function startService(flags) {
  const directory = await mkdtemp(join(tmpdir(), "puzzled-playground-"));
  const database = `sqlite://${join(directory, "jobs.db")}`;
  const child = spawn(process.env.PUZZLED, ["--listen", "127.0.0.1:0", "--database", database, ...flags]);
  const exited = once(child, "exit");
  const origin = await new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output += chunk;
      const address = output.match(/serving on (http:\/\/127\.0\.0\.1:\d+)\D/);
      if (address) resolve(address[1]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`the service did not start: ${output}`)), reject);
  });
  return {
    url: `${origin}/`,
    directory,
    async stop() {
      child.kill("SIGKILL");
      await exited;
      await rm(directory, { recursive: true });
    },
  };
}

/** Serves `upstream` under a prefix, which it strips, and nothing outside it. */
export async function startProxy(upstream, prefix) {
  const server = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    const forwarded = request(upstream, { path: incoming.url.slice(prefix.length), method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${prefix}/`,
    stop: () => server.close().closeAllConnections(),
  };
}
