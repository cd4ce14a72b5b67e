import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

const spansOf = ({ resourceSpans = [] }) =>
  resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ spans }) => spans.map((span) => ({ ...span, resource: attributesOf(resource) }))),
  );

/** An OTLP receiver on loopback for the current test. `env` points a process at it. A `silent` one never answers. */
export async function otlpReceiver({ silent = false } = {}) {
  const paths = [];
  const spans = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    if (silent) return;
    void json(request).then((body) => {
      spans.push(...spansOf(body));
      response.end("{}");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  return {
    paths,
    spans,
    close,
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" },
  };
}
