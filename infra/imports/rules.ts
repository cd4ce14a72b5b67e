/** Which unit may import which. */
import { posix } from "node:path";

/** The packages that each package may import. Every service may import every package. */
const PACKAGE_IMPORTS: Readonly<Record<string, readonly string[]>> = {
  contracts: [],
  accounting: ["contracts"],
  forecast: ["contracts", "accounting"],
  plans: ["contracts"],
  harnesses: ["contracts"],
  bus: ["contracts"],
  projection: ["contracts", "bus"],
  books: ["contracts", "accounting", "projection"],
  workspace: ["contracts"],
  trackers: ["contracts"],
  telemetry: ["contracts"],
  answers: ["contracts", "bus", "forecast"],
  client: ["contracts"],
  console: ["contracts"],
};

const ONLY_USERS: Readonly<Record<string, string>> = {
  nats: "packages/bus",
  "@opentelemetry/sdk-node": "packages/telemetry",
};

const CLI = "services/cli";

const unitOf = (path: string): string => path.split("/").slice(0, 2).join("/");

function unitFault(from: string, to: string): string | undefined {
  if (from === to) return undefined;
  if (!/^(?:packages|services)\//.test(to)) return "source may not import from outside packages/ and services/";
  if (from === CLI) return undefined;
  if (to.startsWith("services/")) return `only ${CLI} may import a service`;
  if (from.startsWith("services/")) return undefined;
  const allowed = PACKAGE_IMPORTS[posix.basename(from)];
  if (!allowed) return `${from} needs a row in infra/imports/rules.ts`;
  if (allowed.includes(posix.basename(to))) return undefined;
  return `${from} may import ${allowed.length > 0 ? `only ${allowed.join(", ")}` : "no other package"}`;
}

/** Why the file at `path` may not import `specifier`, if it may not. `units` are folders such as `packages/bus`. */
export function importFault(path: string, specifier: string, units: readonly string[]): string | undefined {
  const from = unitOf(path);
  if (specifier.startsWith(".")) return unitFault(from, unitOf(posix.join(posix.dirname(path), specifier)));
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  if (name.startsWith("@outturn/")) {
    return unitFault(from, units.find((unit) => posix.basename(unit) === posix.basename(name)) ?? name);
  }
  const onlyUser = ONLY_USERS[name];
  return onlyUser === undefined || onlyUser === from ? undefined : `only ${onlyUser} may use ${name}`;
}
