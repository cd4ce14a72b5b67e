import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { BadInput, codeOf, messageOf } from "@outturn/contracts/errors";
import { MAX_BODY_BYTES } from "@outturn/contracts/http/wire";
import { decodeText } from "@outturn/contracts/text";
import { Refused } from "./refusals.ts";

const tooLarge = () =>
  new Refused({ status: 413, message: `The body is larger than ${MAX_BODY_BYTES >> 20} MiB. Send it in parts.` });

/** Past the limit it is read and dropped, since a sender whose upload is cut off never sees the answer. */
async function received(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw tooLarge();
  return Buffer.concat(chunks);
}

/** The limit holds both before and after gzip. */
export async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const encoding = request.headers["content-encoding"]?.toLowerCase() ?? "identity";
  const bytes = await received(request);
  if (encoding === "identity") return bytes;
  if (encoding !== "gzip") throw new Refused({ status: 415, message: "Content-Encoding may only be gzip." });
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_BODY_BYTES }).catch((cause: unknown) => {
    if (codeOf(cause) === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    throw new BadInput({ message: `The body is not gzip (${messageOf(cause)}).` });
  });
}

/** Throws `BadInput`. */
export function jsonIn(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (cause) {
    throw new BadInput({ message: `The body is not JSON (${messageOf(cause)}).` });
  }
}
