/** Plain HTTP to a home's gateway. Unlike `fetch`, it may send any header. */
import { request } from "node:http";
import { buffer } from "node:stream/consumers";

export function gatewayAt(consoleUrl) {
  const [origin, token] = consoleUrl.split("/#token=");

  async function send(path, { body, headers, method = body === undefined ? "GET" : "POST" } = {}) {
    const given = Object.entries({ Authorization: `Bearer ${token}`, ...headers }).filter(([, value]) => value);
    const response = await new Promise((resolve, reject) => {
      request(origin, { path, method, headers: Object.fromEntries(given), agent: false }, resolve)
        .on("error", reject)
        .end(body);
    });
    const bytes = await buffer(response);
    const isJson = response.headers["content-type"]?.startsWith("application/json");
    return {
      status: response.statusCode,
      headers: response.headers,
      bytes,
      json: isJson ? JSON.parse(bytes) : undefined,
    };
  }

  return { origin, token, send };
}
