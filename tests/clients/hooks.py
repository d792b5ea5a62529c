"""Teaches Schemathesis to send a batch, which the spec describes as text."""

import schemathesis

schemathesis.serializer.alias("application/x-ndjson", "text/plain")
