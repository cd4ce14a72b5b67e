import { EVENTS, typeOf } from "@outturn/contracts/events/catalog";
import { openApiDocument } from "@outturn/contracts/http/openapi";
import { jsonSchemaOf } from "@outturn/contracts/json-schema";

const documentOf = (event: (typeof EVENTS)[number]): object => ({
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: typeOf(event),
  ...jsonSchemaOf(event),
});

const textOf = (document: object): string => `${JSON.stringify(document, null, 2)}\n`;

/** The text of each event's file in `schemas/`, by name. */
export const eventFiles = (): Map<string, string> =>
  new Map(EVENTS.map((event) => [`${typeOf(event)}.json`, textOf(documentOf(event))]));

export const schemaFiles = (): Map<string, string> => eventFiles().set("openapi.json", textOf(openApiDocument()));
