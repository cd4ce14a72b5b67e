/** The real agent CLIs: which versions are tested, and how each is pointed at the stand-in as a user would configure it. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const KEY = "made-up-key";

function writeAt(home, path, text) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

const codexConfig = (url) => `model_provider = "stand-in"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.stand-in]
name = "stand-in"
base_url = "${url}/v1"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
`;

/** `configure` writes the CLI's settings under a scratch home, and gives its variables. */
export const CLIS = {
  claude: {
    package: "@anthropic-ai/claude-code@2.1.358",
    model: "claude-sonnet-4-6",
    configure: (_home, url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
  },
  codex: {
    package: "@openai/codex@0.177.3",
    model: "gpt-5.5",
    configure(home, url) {
      writeAt(home, ".codex/config.toml", codexConfig(url));
      return { OPENAI_API_KEY: KEY };
    },
  },
  opencode: {
    package: "opencode-ai@1.19.5",
    model: "anthropic/claude-sonnet-4-6",
    configure(home, url) {
      const config = { provider: { anthropic: { options: { baseURL: `${url}/v1` } } } };
      writeAt(home, "opencode.json", JSON.stringify(config));
      return {
        ANTHROPIC_API_KEY: KEY,
        OPENCODE_CONFIG: join(home, "opencode.json"),
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
        OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        npm_config_offline: "true",
      };
    },
  },
  gemini: {
    package: "@google/gemini-cli@0.72.0",
    model: "gemini-2.5-pro",
    configure(home, url) {
      const settings = {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      };
      writeAt(home, ".gemini/settings.json", JSON.stringify(settings));
      return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY };
    },
  },
};

/** `main.js` names the folder of programs, and does so only inside the network namespace. */
export function cliEnv(harness, home, url) {
  const programs = process.env.OUTTURN_TEST_CLIS;
  if (!programs) throw new Error("The real CLIs run only without a network: use `npm run test:agents`.");
  const PATH = [programs, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  // The CLIs leave reports and caches in the temporary folder.
  mkdirSync(join(home, "..", "tmp"), { recursive: true });
  return { PATH, HOME: home, TMPDIR: join(home, "..", "tmp"), ...CLIS[harness].configure(home, url) };
}
