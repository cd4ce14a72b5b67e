#!/bin/sh
# Run with: OUTTURN_URL=$(outturn console) sh publish.sh
set -eu
api=${OUTTURN_URL%/#token=*}/api/v1
auth="Authorization: Bearer ${OUTTURN_URL#*#token=}"

curl -sS --fail-with-body -w '\n' -H "$auth" "$api/events" --data-binary @- <<'EVENTS'
{"type":"outturn.budget.estimated.v1","data":{"attempt":"example/curl/1","shape":"review",
  "arm":{"model":"claude-sonnet-4-6"},"estimate":{"costUsd":{"p50":0.5,"p80":1}}}}
{"type":"outturn.attempt.ended.v1","data":{"attempt":"example/curl/1","outcome":"succeeded","actual":{"costUsd":0.82}}}
EVENTS

curl -sS --fail-with-body -w '\n' -H "$auth" "$api/cost?by=shape"
