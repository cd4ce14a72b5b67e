import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { StoredMessage } from "@outturn/bus/log-reader";
import { BadInput } from "@outturn/contracts/errors";
import { unreadable } from "../../input.ts";
import { messageIn } from "./lines.ts";

const BATCH_BYTES = 4 << 20;
const BATCH_MESSAGES = 500;

/** Windows PowerShell saves what a command prints as UTF-16. */
async function* textOf(path: string): AsyncGenerator<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  const decoder = new TextDecoder(
    buffer[0] === 0xff || buffer[1] === 0 ? "utf-16le" : buffer[0] === 0xfe || buffer[0] === 0 ? "utf-16be" : "utf-8",
  );
  for await (const chunk of createReadStream(path)) yield decoder.decode(chunk as Buffer, { stream: true });
}

async function* linesOf(path: string): AsyncGenerator<string> {
  try {
    yield* createInterface({ input: Readable.from(textOf(path)), crlfDelay: Infinity });
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** An export's messages in batches, without holding the file. Throws `BadInput` at a wrong line, a gap or an early end. */
export async function* readExport(path: string): AsyncGenerator<StoredMessage[], void> {
  let batch: StoredMessage[] = [];
  let [number, bytes, position, end] = [0, 0, 0, 0];
  for await (const line of linesOf(path)) {
    number++;
    if (line.trim() === "") continue;
    const message = messageIn(line, `${path}, line ${number}`);
    if (message.position !== ++position)
      throw new BadInput({
        message: `${path}, line ${number}: position ${position} should come here, not ${message.position}.`,
      });
    end = message.of;
    bytes += message.body.length;
    if (batch.push(message) < BATCH_MESSAGES && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (position < end) throw new BadInput({ message: `${path} was cut short: it has ${position} of ${end} messages.` });
  yield batch;
}
