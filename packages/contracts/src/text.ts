import { isUtf8 } from "node:buffer";

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0 && second !== undefined)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** A file as editors save it, in UTF-8, UTF-16 or Windows-1252, without its byte order mark and with `\n` line ends. */
export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder(encodingOf(bytes)).decode(bytes).replaceAll(/\r\n?/g, "\n");
