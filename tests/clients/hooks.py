"""Teaches Schemathesis to send a batch, which the spec describes as text, and to be quick."""

import schemathesis

schemathesis.serializer.alias("application/x-ndjson", "text/plain")

# Most made-up goals are out of reach, and the search would try hard for each of them.
TIME_LIMIT_MS = 20


@schemathesis.hook
def before_call(context, case, kwargs):
    if not case.path.startswith("/pad/solve"):
        return
    for request in case.body if isinstance(case.body, list) else [case.body]:
        if isinstance(request, dict) and "board" in request:
            limit = request.get("time_limit_ms", TIME_LIMIT_MS)
            if isinstance(limit, int) and TIME_LIMIT_MS <= limit <= 60_000:
                request["time_limit_ms"] = TIME_LIMIT_MS
