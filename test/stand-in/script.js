/**
 * The turns of a script, which are the same for every harness. A script is `{ when, turns }`: it answers a conversation
 * whose brief holds the text `when`, with one turn for each request. A script without `when` answers the rest.
 * A turn may also be a function that gives one.
 * `more` may hold `tokens` (any of the five buckets), `reasoningTokens` and `delayMs`.
 */

/** Creates a file, by a path from the agent's directory. */
export const write = (path, text, more) => ({ tool: "write", path, text, ...more });

export const run = (command, more) => ({ tool: "run", command, ...more });

/** Hands a brief to a subagent, which needs a script of its own. */
export const delegate = (brief, more) => ({ tool: "delegate", brief, ...more });

/** Calls a tool of Claude Code's by its own name, such as one of an MCP server. */
export const use = (name, input, more) => ({ tool: "use", name, input, ...more });

/** Ends the conversation. */
export const say = (text, more) => ({ say: text, ...more });

/** `failure` is `bad-key`, `no-credit`, `unknown-model`, `overflow`, `rate-limit`, `usage-limit` or an HTTP status. */
export const fail = (failure, more) => ({ failure, ...more });

export const forever = (turn) => ({ ...turn, repeats: true });

/** Reports a usage limit for so many seconds from the first request, and then takes the turn. */
export function limitedFor(seconds, turn) {
  let resetsAtMs;
  return () => {
    resetsAtMs ??= (Math.ceil(Date.now() / 1000) + seconds) * 1000;
    return Date.now() < resetsAtMs ? fail("usage-limit", { resetsAtMs }) : turn;
  };
}
