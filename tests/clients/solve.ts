// A client whose types are generated from the spec, as a companion app's would be.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./api.d.ts";

const client = createClient<paths>({ baseUrl: process.argv[2] });

const solved = await client.POST("/pad/solve", {
  body: { board: "RHGBDL/GDRLHB/BLDRGH/HRBGLD/DGRHBR", profiles: [{ kind: "combo" }] },
});
assert(typeof solved.data === "object", solved.error?.detail);
assert.equal(solved.data.combo_count, solved.data.max_combos);

const refused = await client.POST("/pad/solve", { body: { board: "RRR" } });
assert.equal(refused.error?.field, "board");

const submitted = await client.POST("/cards/generate", {
  body: { rule: "color,number", level_size: [3, 3], difficulty: "expert" },
});
assert(typeof submitted.data === "object" && "id" in submitted.data, submitted.error?.detail);
const finished = await client.GET("/jobs/{id}", { params: { path: { id: submitted.data.id }, query: { wait: 60 } } });
assert.equal(finished.data?.result?.levels?.[0]?.difficulty, "expert");

console.log(`the generated client made ${solved.data.combo_count} combos in ${solved.data.steps} steps`);
