/** A group's check is the only text of a plan that reaches a shell, so a doubtful command is left out. */
import type { WrittenGroup } from "./plan.ts";
import { wordsOf } from "./task-line.ts";

const CHECK_LABEL = /^(?:(?:completion )?check|verify|verification|validate|(?:check|test|verify) command)\s*:\s*/i;
const LOOSE_LABEL = /^(?:(?:independent )?tests?|checkpoint|acceptance|validation|done when)\s*:/i;
const ASKS_TO_RUN = /^(?:\[\w+\]\s*)*(?:run|verify|ensure|confirm|check)\b|\bverify (?:with|by running|that)?\s*`/i;
const EXPECTS_FAILURE = /\bfail(?:s|ing)?\b|\bred\b|\b(?:not|never)\b|n't\b/i;
const WHOLE_SPAN = /^(?:run\s+)?(`+)(?!`)((?:(?!\1).)+)\1(?:\s+(?:passes|succeeds|exits 0|must pass|is green))?\.?$/i;
const NAME_OF_A_THING = /^(?!\.\/)\S*[./(]\S*$/;
const TEST_RUNNER =
  /^(?:(?:npm|pnpm|yarn|bun)(?: run)? (?:test|lint|build|typecheck|check)[\w:-]*|(?:npx |pnpm (?:exec )?)?(?:vitest run|jest|tsc|eslint|playwright test)|node --test|(?:uv run |poetry run |python3? -m )?(?:pytest|mypy|ruff check)|(?:cargo|go|dotnet|mix|swift|deno|flutter|mvn|make|\.\/gradlew) (?:test|build|check|clippy|vet|lint|verify)|(?:bundle exec )?rspec)(?: [\w@:=,./* -]*)?$/;

const isTestRunner = (command: string): boolean => TEST_RUNNER.test(command) && !command.includes("watch");

function runnersIn(words: string): string[] {
  if (EXPECTS_FAILURE.test(words.replaceAll(/`.*?`/g, ""))) return [];
  return [...words.matchAll(/`([^`]+)`/g)].map(([, span = ""]) => span.trim()).filter(isTestRunner);
}

function fencedCommands(following: readonly string[]): string[] {
  const block = /^\s*```(?:sh|bash|shell|zsh)?\n([^]*?)\n\s*```/.exec(following.join("\n"))?.[1] ?? "";
  const script = block
    .split("\n")
    .map((line) => line.trim().replace(/^\$ /, ""))
    .filter((line) => line !== "" && !line.startsWith("#"));
  return script.length > 1 ? [["set -e", ...script].join("\n")] : script;
}

function labelledCommands(line: string, at: number, lines: readonly string[]): string[] {
  const words = wordsOf(line);
  if (!CHECK_LABEL.test(words)) return LOOSE_LABEL.test(words) ? runnersIn(words) : [];
  const rest = words.replace(CHECK_LABEL, "");
  if (rest === "") return fencedCommands(lines.slice(at + 1));
  const command = WHOLE_SPAN.exec(rest)?.[2]?.trim();
  if (command) return NAME_OF_A_THING.test(command) ? [] : [command];
  return isTestRunner(rest) && !/ (?:passes|and|should|must)\b/.test(rest) ? [rest] : runnersIn(rest);
}

/** Commands after a label such as `Check:`; failing those, the test runners that its tasks ask to run. */
export function checkOf(group: WrittenGroup): string | null {
  const labelled = group.text.split("\n").flatMap(labelledCommands);
  const asked = group.tasks.flatMap(({ title }) => (ASKS_TO_RUN.test(title) ? runnersIn(title) : []));
  const commands = [...new Set(labelled.length > 0 ? labelled : asked)];
  if (commands.length <= 1) return commands[0] ?? null;
  return commands.map((command) => (isTestRunner(command) ? command : `(${command}\n)`)).join(" && ");
}
