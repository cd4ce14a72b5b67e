import type { JsonSchema } from "effect/JsonSchema";
import type * as Schema from "effect/Schema";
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

/** In draft 2020-12. No contract is recursive or has an identifier, so it refers to nothing outside itself. */
export function jsonSchemaOf(schema: Schema.Top): JsonSchema {
  const { representation, references } = SchemaRepresentation.toRepresentation(schema.ast);
  return SchemaRepresentation.toJsonSchemaDocument({ representation: withoutUndefined(representation), references })
    .schema;
}
