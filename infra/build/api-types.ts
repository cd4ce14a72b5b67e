/** What packages/client/src/api-types.ts exports, written out from the schemas as plain TypeScript. */
import { COMPONENT_PREFIX, components } from "@outturn/contracts/http/components";
import { ROUTES } from "@outturn/contracts/http/routes";

/** The part of JSON Schema that the contracts come to. */
interface Node {
  readonly $ref?: string;
  readonly anyOf?: readonly Node[];
  readonly enum?: readonly unknown[];
  readonly type?: string;
  readonly items?: Node;
  readonly properties?: Readonly<Record<string, Node>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Node | boolean;
  readonly description?: string;
}

const indented = (text: string): string => text.replaceAll(/^/gm, "  ");

function objectType({ properties, required = [], additionalProperties }: Node): string {
  if (!properties)
    return `Readonly<Record<string, ${typeof additionalProperties === "object" ? typeOf(additionalProperties) : "unknown"}>>`;
  const fields = Object.entries(properties).map(([name, field]) => {
    const comment = field.description ? `/** ${field.description} */\n` : "";
    const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
    const typed = required.includes(name) ? `: ${typeOf(field)}` : `?: ${typeOf(field)} | undefined`;
    return `${comment}readonly ${key}${typed};`;
  });
  return `{\n${indented(fields.join("\n"))}\n}`;
}

function typeOf(node: Node): string {
  if (node.$ref) return node.$ref.slice(COMPONENT_PREFIX.length);
  if (node.anyOf) return node.anyOf.map(typeOf).join(" | ");
  if (node.enum) return node.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (node.type === "array") return `ReadonlyArray<${typeOf(node.items ?? {})}>`;
  if (node.type === "object") return objectType(node);
  return node.type === "integer" ? "number" : (node.type ?? "unknown");
}

export function apiTypes(): string {
  const { schemas, refer } = components();
  const byRoute = (part: "input" | "answer"): Node => ({
    type: "object",
    required: Object.keys(ROUTES),
    properties: Object.fromEntries(
      Object.entries(ROUTES).map(([name, route]) => [
        name,
        { ...refer(route[part]), description: `${route.summary}.` },
      ]),
    ),
  });
  return Object.entries<Node>({ ...schemas, Inputs: byRoute("input"), Answers: byRoute("answer") })
    .map(([name, node]) => `export type ${name} = ${typeOf(node)};\n`)
    .join("\n");
}
