/** A repository of merged changes to replay. Change N adds `src/N.txt`, and a test that wants it to hold `answer N`. */
import { scratchProject } from "./scratch-project.js";

/** Prints TAP, with a test for each script under `test/`. */
const RUN_TESTS =
  'git rev-parse HEAD^{tree} >> "$MARKS/gated"; for file in test/*.sh; do n=$((n+1)); if sh "$file"; then echo "ok $n - $file"; else echo "not ok $n - $file"; bad=1; fi; done; exit ${bad:-0}';

export const shell = (name, script, more = {}) => ({
  name,
  command: [
    "sh",
    "-c",
    `brief=$(cat); echo "$OUTTURN_STEP" >> "$MARKS/starts"; n=$(echo "$brief" | sed -n 's/^Add answer \\([0-9]*\\).*/\\1/p' | head -1); ${script}`,
  ],
  ...more,
});

export const SOLVES = 'mkdir -p src; echo "answer $n" > "src/$n.txt"';
export const JUDGES =
  'if grep -qs answer "src/$n.txt"; then printf "C1: PASS\\nVERDICT: PASS\\n"; else printf "C1: FAIL\\nVERDICT: FAIL\\n"; fi';

export function scratchHistory(cleanUp, changes, { files = {}, ...options } = {}) {
  const project = scratchProject(cleanUp, {
    config: { gates: { test: RUN_TESTS } },
    files: { "test/0.sh": "true\n", ...files },
    ...options,
  });
  const addChange = (number, answer = `answer ${number}`) => {
    project.write(`src/${number}.txt`, `${answer}\n`);
    project.write(`test/${number}.sh`, `grep -qs "answer ${number}" src/${number}.txt\n`);
    project.commit(`Add answer ${number}`);
    return project.git("rev-parse", "HEAD");
  };
  const commits = Array.from({ length: changes }, (_, at) => addChange(at + 1));
  return {
    ...project,
    commits,
    addChange,
    experiment: (written) => project.write("../experiment.yaml", JSON.stringify(written)),
  };
}
