/** nats-server 2.9 and 2.10, as Debian 12 and 13 ship them, from the mirror that apt is set to use. Neither needs root. */
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findNatsServer } from "../../services/cli/src/programs/nats-server.ts";
import { cacheFolder } from "../../services/cli/src/programs/portable/cache-folder.js";
import { fillOnce } from "../../services/cli/src/programs/portable/fill-once.js";
import { outputOf } from "../../services/cli/src/programs/portable/processes.js";

const SUITES = { 2.9: "bookworm", "2.10": "trixie" };
export const RELEASES = ["2.9", "2.10"];

const { env } = process;

async function isRelease(path, release) {
  const server = await findNatsServer({ ...env, OUTTURN_NATS_SERVER: path });
  return server?.version.startsWith(`${release}.`) === true;
}

async function debianMirror() {
  const system = readFileSync("/etc/os-release", "utf8");
  if (!/^ID=debian$/m.test(system)) throw new Error("this is not Debian");
  const own = [`Release: ${/^VERSION_CODENAME=(\w+)/m.exec(system)?.[1]}`, "Component: main"];
  const listed = await outputOf("apt-get", ["indextargets", "--no-release-info", "--format", "$(REPO_URI)", ...own], {
    env,
  });
  const [mirror] = listed.trim().split("\n");
  if (!mirror) throw new Error("apt has no source for this release of Debian");
  return mirror;
}

async function fetchFromDebian(suite, folder, scratch) {
  mkdirSync(join(scratch, "lists", "partial"), { recursive: true });
  const source = `deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${await debianMirror()} ${suite} main\n`;
  writeFileSync(join(scratch, "sources.list"), source);
  const settings = [
    `Dir::Etc::SourceList "${scratch}/sources.list";`,
    'Dir::Etc::SourceParts "-";',
    `Dir::State::Lists "${scratch}/lists";`,
    'Dir::State::Status "/dev/null";',
    `Dir::Cache "${scratch}";`,
    'Acquire::Languages "none";',
    ...["Pre-Invoke", "Post-Invoke", "Post-Invoke-Success"].map((hook) => `#clear APT::Update::${hook};`),
  ];
  writeFileSync(join(scratch, "apt.conf"), `${settings.join("\n")}\n`);
  const options = { env, cwd: scratch };
  await outputOf("apt-get", ["-qq", "-c", "apt.conf", "update", "--error-on=any"], options);
  await outputOf("apt-get", ["-qq", "-c", "apt.conf", "download", "nats-server"], options);
  await outputOf("dpkg", ["-x", readdirSync(scratch).find((name) => name.endsWith(".deb")), "unpacked"], options);
  renameSync(join(scratch, "unpacked", "usr", "sbin"), folder);
}

/** The path of that release's program: the one named in `OUTTURN_TEST_NATS_2_10` or the like, the tests' own, or Debian's. */
export async function natsRelease(release) {
  const variable = `OUTTURN_TEST_NATS_${release.replace(".", "_")}`;
  const named = env[variable] ?? env.OUTTURN_NATS_SERVER;
  if (await isRelease(named, release)) return named;
  if (env[variable]) throw new Error(`${variable} (${named}) is not nats-server ${release}.`);
  const entry = join(cacheFolder(env), `nats-server-${release}`);
  const path = join(entry, "nats-server");
  await fillOnce(
    entry,
    () => isRelease(path, release),
    (folder, scratch) => {
      console.error(`Fetching nats-server ${release} from Debian's ${SUITES[release]} into ${entry}.`);
      return fetchFromDebian(SUITES[release], folder, scratch);
    },
  ).catch((cause) => {
    throw new Error(`Could not fetch nats-server ${release} (${cause.message}). Name one in ${variable}.`, { cause });
  });
  return path;
}
