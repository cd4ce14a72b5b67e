# Run with: OUTTURN_URL=$(outturn console) python3 publish.py
import json
import os
from datetime import datetime, timezone
from urllib.parse import quote
from urllib.request import Request, urlopen

origin, token = os.environ["OUTTURN_URL"].split("/#token=")


def outturn(path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{origin}/api/v1{path}", data, headers)) as response:
        return json.load(response)


attempt, model = "example/python/1", "claude-sonnet-4-6"
estimate = {"peakContextTokens": {"p50": 40_000, "p80": 60_000}}
now = datetime.now(timezone.utc).isoformat()
call = {"id": "call-1", "time": now, "model": model, "tokens": {"input": 45_000, "output": 900}}

outturn("/events", [
    {"type": "outturn.budget.estimated.v1",
     "data": {"attempt": attempt, "shape": "impl", "arm": {"model": model}, "estimate": estimate}},
    {"type": "outturn.usage.observed.v1",
     "data": {"harness": "my-agent", "session": attempt, "attempt": attempt, "calls": [call]}},
    {"type": "outturn.attempt.ended.v1", "data": {"attempt": attempt, "outcome": "succeeded"}},
])

row = outturn(f"/ledger/{quote(attempt, safe='')}")["attempt"]
print(f"Peak {row['actual']['peakContextTokens']} of {row['estimate']['peakContextTokens']['p80']} estimated")
