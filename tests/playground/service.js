// The service under test, and nginx to put in front of it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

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

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The shipped nginx configuration, filled in as its image does it, with its files in the service's folder. */
export async function startNginx({ url, directory }, prefix) {
  const shipped = (name) => readFile(new URL(`../../deploy/${name}`, import.meta.url), "utf8");
  const address = `127.0.0.1:${await freePort()}`;
  const settings = { PORT: address, UPSTREAM: new URL(url).host, BASE_PATH: prefix };
  const site = (await shipped("nginx.conf.template")).replace(/\$\{(\w+)}/g, (_, name) => settings[name]);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  await mkdir(join(directory, "conf.d"));
  await writeFile(join(directory, "conf.d/site.conf"), ["access_log off;", ...folders, site].join("\n"));
  await writeFile(join(directory, "nginx.conf"), await shipped("nginx.conf"));
  const alone = "daemon off; master_process off; pid nginx.pid;";
  const flags = ["-p", directory, "-c", join(directory, "nginx.conf"), "-e", "stderr", "-g", alone];
  // To nginx itself, the variable NGINX lists sockets to inherit.
  const child = spawn(process.env.NGINX, flags, { stdio: "inherit", env: {} });
  const proxied = `http://${address}${prefix}/`;
  while (!(await fetch(`${proxied}healthz`).catch(() => false))) {
    if (child.exitCode !== null) throw new Error("nginx did not start");
    await setTimeout(50);
  }
  return { url: proxied, stop: () => child.kill("SIGKILL") };
}
