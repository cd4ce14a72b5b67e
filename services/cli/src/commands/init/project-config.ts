/** A first `outturn.yaml`, from what the repository shows. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import { stringify } from "yaml";
import { CONFIG_FILE, type GateName, HARNESSES, resolveConfig } from "@outturn/contracts/config";
import { toFailure } from "@outturn/contracts/errors";
import { decodeText } from "@outturn/contracts/text";
import { currentBranch, git } from "@outturn/workspace/git/repository";
import { configIn } from "../../config/load-config.ts";
import { programsOnPath } from "../../programs/portable/processes.js";

type Gates = Partial<Record<GateName, string | false>>;

interface Files {
  readonly has: (name: string) => boolean;
  /** Empty for a file that is not there. */
  readonly text: (name: string) => string;
}

const PACKAGE_MANAGERS = [
  ["pnpm-lock.yaml", "pnpm", "pnpm install --frozen-lockfile"],
  ["yarn.lock", "yarn", "yarn install --frozen-lockfile"],
  ["bun.lock", "bun run", "bun install --frozen-lockfile"],
  ["package-lock.json", "npm", "npm ci"],
] as const;

function nodeGates({ has, text }: Files): Gates {
  const manifest = Result.getOrUndefined(Result.try((): unknown => JSON.parse(text("package.json"))));
  const fields = Predicate.isObject(manifest) ? manifest : {};
  const scripts = Predicate.isObject(fields.scripts) ? fields.scripts : {};
  const unlocked = Boolean(fields.dependencies ?? fields.devDependencies) && "npm install --no-package-lock";
  const [, runner = "npm", setup = unlocked] = PACKAGE_MANAGERS.find(([lock]) => has(lock)) ?? [];
  const hasTests = typeof scripts.test === "string" && !scripts.test.includes("no test specified");
  return {
    setup,
    test: hasTests && `${runner} test`,
    lint: "lint" in scripts && `${runner === "npm" ? "npm run" : runner} lint`,
  };
}

function pythonGates({ has, text }: Files): Gates {
  const [setup, runner] = has("uv.lock")
    ? ["uv sync", "uv run "]
    : has("poetry.lock")
      ? ["poetry install", "poetry run "]
      : [undefined, ""];
  const ruff = has("ruff.toml") || text("pyproject.toml").includes("[tool.ruff");
  return {
    setup,
    test: `${runner}pytest`,
    autocorrect: ruff && `${runner}ruff check --fix`,
    lint: ruff && `${runner}ruff check`,
  };
}

function rubyGates({ has }: Files): Gates {
  const rubocop = has(".rubocop.yml");
  const test = has("spec") ? "bundle exec rspec" : "bundle exec rake test";
  return {
    setup: "bundle install",
    test,
    autocorrect: rubocop && "bundle exec rubocop -a",
    lint: rubocop && "bundle exec rubocop",
  };
}

const KINDS: readonly (readonly [marks: readonly string[], gates: (files: Files) => Gates])[] = [
  [["package.json"], nodeGates],
  [["pyproject.toml", "pytest.ini", "setup.py", "requirements.txt"], pythonGates],
  [["Gemfile"], rubyGates],
  [["go.mod"], () => ({ test: "go test ./...", lint: "go vet ./..." })],
  [["Cargo.toml"], () => ({ test: "cargo test", lint: "cargo clippy -- -D warnings" })],
  [
    ["Makefile"],
    ({ text }) => ({
      test: /^test:/m.test(text("Makefile")) && "make test",
      lint: /^lint:/m.test(text("Makefile")) && "make lint",
    }),
  ],
];

/** The first kind of project that has tests, or else the first at all. */
function gatesIn(root: string): Gates {
  const has = (name: string) => existsSync(join(root, name));
  const files = { has, text: (name: string) => (has(name) ? decodeText(readFileSync(join(root, name))) : "") };
  const found = KINDS.filter(([marks]) => marks.some(has)).map(([, gates]) => gates(files));
  return Object.fromEntries(
    Object.entries(found.find(({ test }) => test) ?? found[0] ?? {}).filter(([, command]) => command),
  );
}

const section = (comment: string, value: object): string => `# ${comment}\n${stringify(value)}`;

/** Undefined outside a repository. A config that is already there is never changed. */
export const writeProjectConfig = Effect.fnUntraced(function* (env: NodeJS.ProcessEnv) {
  const top = yield* Effect.orElseSucceed(
    git({ root: process.cwd(), env }, ["rev-parse", "--show-toplevel"]),
    () => "",
  );
  if (top.trim() === "") return undefined;
  const repository = { root: top.replace(/\n$/, ""), env };
  const existing = configIn(repository.root);
  if (existing) return { file: existing, written: false };
  const file = join(repository.root, CONFIG_FILE);
  const target = yield* currentBranch(repository);
  const ignored = yield* git(repository, [
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
    "--",
    ".env",
    ".env.local",
  ]);
  const copy = ignored.split("\0").filter((path) => path !== "" && !path.endsWith("/"));
  const harness = HARNESSES.find((name) => name !== "command" && programsOnPath(name, env).length > 0) ?? "claude";
  const gates = gatesIn(repository.root);
  const sections = [
    target && section("The branch that finished work lands on.", { target }),
    section("By role. Others, such as reviewer, inherit from default.", {
      agents: { default: harness === "claude" ? { harness, model: "sonnet" } : { harness } },
    }),
    gates.test
      ? section("Shell commands. The exit status is the verdict.", { gates })
      : "# No tests were found. Name them, or work will land untested.\n# gates:\n#   test: make test\n",
    copy.length > 0 && section("Ignored files that every worktree gets and no commit does.", { copy }),
    section("costUsd and totalTokens bound a run; the others bound each step.", { budget: resolveConfig({}).budget }),
  ];
  yield* Effect.try({
    try: () => writeFileSync(file, sections.filter(Boolean).join("\n"), { flag: "wx" }),
    catch: toFailure,
  });
  return { file, written: true };
});
