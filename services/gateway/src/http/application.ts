/** Every address that the gateway serves. */
import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { Bus } from "@outturn/bus/bus";
import { Activity } from "@outturn/bus/serve";
import { type InputOf, ROUTES, type RouteName } from "@outturn/contracts/http/routes";
import { API_PREFIX } from "@outturn/contracts/http/wire";
import { decodeText } from "@outturn/contracts/text";
import { followChanges } from "../api/changes.ts";
import { publishEvents } from "../api/events.ts";
import type { Answering } from "../api/handler.ts";
import { answerRoute } from "../api/queries.ts";
import { type Backend, backendOf } from "../backend.ts";
import type { Premises } from "../premises.ts";
import { bodyOf, jsonIn } from "./body.ts";
import { consoleFiles } from "./console-files.ts";
import { bearerOnly, ownOriginOnly, pagePolicy } from "./guards.ts";
import { fromAddress, fromBody } from "./inputs.ts";
import { notFound, Refused, refusalOf } from "./refusals.ts";

type Run = <Value>(work: Answering<Value>, options?: Effect.RunOptions) => Promise<Value>;
type Env = { Bindings: HttpBindings };

function apiOf(backend: Backend, run: Run): Hono<Env> {
  /** The work keeps the host awake, and ends if the caller leaves. */
  const serving = <Value>({ req }: Context<Env>, work: Answering<Value>) =>
    run(
      Effect.flatMap(Activity, (during) => during(work)),
      { signal: req.raw.signal },
    );

  const api = new Hono<Env>();
  api.use((context, next) => {
    context.header("Cache-Control", "no-store");
    return next();
  });
  for (const name of Object.keys(ROUTES) as RouteName[]) {
    const { method, path } = ROUTES[name];
    const schema: Schema.Decoder<InputOf<RouteName>> = ROUTES[name].input;
    api.on(method, path.replaceAll(/{(\w+)}/g, ":$1"), async (context) => {
      const input =
        method === "GET"
          ? fromAddress(schema, context.req)
          : fromBody(schema, jsonIn(await bodyOf(context.env.incoming)));
      const answering = Effect.withSpan(answerRoute(name, input, backend), `${method} ${API_PREFIX}${path}`, {
        kind: "server",
      });
      return context.json(await serving(context, answering));
    });
  }
  api.post("/events", async (context) => {
    const text = decodeText(await bodyOf(context.env.incoming));
    return context.json(await serving(context, Effect.uninterruptible(publishEvents(text, backend))));
  });
  api.get("/changes", (context) =>
    streamSSE(context, (stream) => serving(context, followChanges(stream, backend)).catch(() => undefined)),
  );
  for (const [path, routes] of Map.groupBy(
    api.routes.filter(({ method }) => method !== "ALL"),
    (route) => route.path,
  )) {
    const methods = routes.map(({ method }) => method).join(", ");
    api.all(path, (context) => {
      context.header("Allow", methods);
      throw new Refused({ status: 405, message: `This address takes only ${methods}.` });
    });
  }
  return api;
}

export async function openApplication(
  premises: Premises,
  run: <Value, Fault>(work: Effect.Effect<Value, Fault, Bus>, options?: Effect.RunOptions) => Promise<Value>,
): Promise<RequestListener> {
  const application = new Hono<Env>()
    .use(pagePolicy, ownOriginOnly)
    .use("/api/*", bearerOnly(premises.token))
    .route(API_PREFIX, apiOf(backendOf(premises, await premises.machine()), run))
    .all("/api/*", ({ req }) => {
      throw notFound(`There is no ${req.path}. ${API_PREFIX}/openapi.json lists the addresses.`);
    })
    .get("*", consoleFiles(premises.consoleFolder))
    .onError((fault, context) => {
      const { status, body } = refusalOf(fault);
      return context.json(body, status);
    });
  const listener = getRequestListener(application.fetch, { overrideGlobalObjects: false });
  return (request, response) => void listener(request, response);
}
