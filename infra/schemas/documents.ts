import { EVENTS, typeOf } from "@outturn/contracts/events/catalog";
import * as Record from "effect/Record";
import * as SchemaRepresentation from "effect/SchemaRepresentation";

type Node = SchemaRepresentation.Representation;

/** Effect writes the `undefined` of an optional field as `null`, which the decoders refuse. */
function withoutUndefined(node: Node): Node {
  const inner = <Part extends { readonly type: Node }>(part: Part) => ({ ...part, type: withoutUndefined(part.type) });
  switch (node._tag) {
    case "Union": {
      const types = node.types.filter(({ _tag }) => _tag !== "Undefined").map(withoutUndefined);
      return types.length === 1 && types[0] && !node.annotations ? types[0] : { ...node, types };
    }
    case "Objects":
      return {
        ...node,
        propertySignatures: node.propertySignatures.map(inner),
        indexSignatures: node.indexSignatures.map(inner),
      };
    case "Arrays":
      return { ...node, elements: node.elements.map(inner), rest: node.rest.map(withoutUndefined) };
    default:
      return node;
  }
}

function documentOf(event: (typeof EVENTS)[number]): object {
  const { representation, references } = SchemaRepresentation.toRepresentation(event.ast);
  const { schema, definitions } = SchemaRepresentation.toJsonSchemaDocument({
    representation: withoutUndefined(representation),
    references: Record.map(references, withoutUndefined),
  });
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: typeOf(event),
    ...schema,
    ...(Object.keys(definitions).length > 0 && { $defs: definitions }),
  };
}

/** The text of each file of `schemas/`, by name. */
export const schemaFiles = (): Map<string, string> =>
  new Map(EVENTS.map((event) => [`${typeOf(event)}.json`, `${JSON.stringify(documentOf(event), null, 2)}\n`]));
