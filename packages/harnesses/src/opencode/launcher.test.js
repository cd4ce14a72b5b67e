import { join } from "node:path";
import { expect, it } from "vitest";
import { callsIn, justNow, launch, scratchUser } from "../launching/launch.fixture.js";
import { readTranscript } from "../read-transcript.ts";
import { opencodeTranscript } from "./transcript.fixture.js";

const own = (type, fields) => ({ type, sessionID: "ses_1", ...fields });
const step = (reason) => [own("step_start"), own("step_finish", { part: { reason } })];
const OVERFLOWED = own("error", { error: { name: "ContextOverflowError" } });

function kindAfter(records, exit) {
  const launched = launch("opencode");
  launched.print(...records);
  return launched.exit(exit).ending.kind;
}

it("follows its own family in the database, under the reader's ids", () => {
  const user = scratchUser();
  const launched = user.launch("opencode");
  const folder = join(user.home, ".local", "share", "opencode");
  const save = (options, output) =>
    opencodeTranscript({ ...options, start: justNow() })
      .call({ tokens: { output } })
      .writeIn(folder);
  const file = save({ session: "ses_1" }, 1);
  save({ session: "ses_other" }, 2);
  const first = launched.print(own("step_start"));
  save({ session: "ses_child", parent: "ses_1" }, 3);
  const usage = [...first, ...launched.poll()];

  expect(callsIn(usage)).toEqual([
    ["ses_1", undefined, { output: 1 }],
    ["ses_child", "ses_1", { output: 3 }],
  ]);
  const read = [...readTranscript(file)]
    .flatMap(({ sessions }) => sessions)
    .flatMap(({ calls }) => calls.map(({ id }) => id));
  expect(read).toEqual(expect.arrayContaining(usage.map(({ calls }) => calls[0].id)));
  expect(launched.exit()).toMatchObject({ usage: [], transcripts: [file] });
});

it("judges by its last step and not by its status", () => {
  expect(kindAfter([OVERFLOWED, ...step("stop")], { code: 1 })).toBe("succeeded");
  expect(kindAfter([...step("stop"), OVERFLOWED], { code: 0 })).toBe("overflow");
  expect(kindAfter(step("tool-calls"), { code: 0 })).toBe("failed");
  expect(kindAfter(step("length"), { code: 0 })).toBe("failed");
});

it("takes from the log a cause that its output leaves out", () => {
  const launched = launch("opencode");
  launched.print(own("error", { error: { name: "UnknownError" } }));
  launched.errorLine('timestamp=now level=ERROR message=failed error="ProviderModelNotFoundError: a/b"');

  expect(launched.exit({ code: 1 }).ending).toMatchObject({ kind: "fatal", reason: expect.stringContaining("model") });
});

it("adds tool rules to the user's own, with denials last", () => {
  const agent = { allowedTools: ["bash(npm:*)", "webfetch"], deniedTools: ["Bash(npm publish)", "write"] };
  const { env } = launch("opencode", { agent, env: { OPENCODE_PERMISSION: '{"read":"allow"}' } });

  expect(env.OPENCODE_PERMISSION).toBe(
    JSON.stringify({
      read: "allow",
      bash: { "*": "deny", "npm *": "allow", "npm publish *": "deny" },
      webfetch: "allow",
      websearch: "deny",
      edit: "deny",
    }),
  );
});
