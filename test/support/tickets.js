/** Tickets with triage fields, and what triage has said of them. */
import { join } from "node:path";
import { readFileSync } from "node:fs";
import { connect } from "nats";
import { expect, vi } from "vitest";

/** A field that is given as "" is left out. */
export function bodyOf(fields = {}, criterion = "it works") {
  const all = { Size: "Small", Complexity: "Low", Uncertainty: "Known", ...fields };
  const lines = Object.entries(all).flatMap(([field, value]) => (value ? `${field}: ${value}\n` : []));
  return `${lines.join("")}\n## Acceptance criteria\n- C1: ${criterion}\n`;
}

export const gradedTicket = (title, fields, criterion) => `# ${title}\n\n${bodyOf(fields, criterion ?? title)}`;

export const brief = ({ rows }) =>
  rows.map(({ item, status, reasons }) => [item, status, ...reasons.map(({ rule }) => rule)].join(" "));

export function setConfig(project, more) {
  project.write(
    "outturn.yaml",
    JSON.stringify({ ...JSON.parse(readFileSync(join(project.root, "outturn.yaml"), "utf8")), ...more }),
  );
}

/** The managed log's messages, read straight from its server, so that no service is asked anything. */
export async function logOf({ env }) {
  const { port, operatorPassword } = JSON.parse(readFileSync(join(env.OUTTURN_HOME, "server.json"), "utf8"));
  const connection = await connect({ servers: `127.0.0.1:${port}`, user: "operator", pass: operatorPassword });
  try {
    const { streams } = await connection.jetstreamManager();
    const length = (await streams.info("OUTTURN")).state.last_seq;
    return await Promise.all(
      Array.from({ length }, async (_, at) => (await streams.getMessage("OUTTURN", { seq: at + 1 })).json()),
    );
  } finally {
    await connection.close();
  }
}

/** The status of each verdict that has been recorded on the item whose key ends so. */
export const verdictsOn = async (project, ending) =>
  (await logOf(project))
    .flatMap(({ data }) => data.verdicts ?? [])
    .flatMap(({ item, status }) => (item.endsWith(ending) ? status : []));

export const untilJudged = (project, ending, status) =>
  vi.waitFor(async () => expect((await verdictsOn(project, ending)).at(-1)).toBe(status), {
    timeout: 60_000,
    interval: 250,
  });

/** The front matter of a ticket that `SOLVER` can do: the test of `name` passes once `src/NAME` exists. */
export const partOf = (name) => `---\ntests: [test/${name}.sh]\nfiles: [src/${name}]\n---\n`;

/** For `scratchProject`. Its agents do every part but the one named `hard`. */
export const SOLVER = {
  config: { gates: { test: 'for test in test/*.sh; do sh "$test" || { echo "FAIL $test"; exit 1; }; done' } },
  agent: String.raw`
own=$(echo "$OUTTURN_FILES" | tr -d '[]"')
env | grep _TOKEN >> "$MARKS/tokens"
case "$OUTTURN_ROLE $own" in
  test-writer*) mkdir -p test; echo "test -e src/$(basename "$own" .sh) # C1" > "$own";;
  *src/hard) exit 1;;
  programmer*) mkdir -p src; echo done > "$own";;
  reviewer*) printf 'C1: PASS\nVERDICT: PASS\n';;
esac`,
};
