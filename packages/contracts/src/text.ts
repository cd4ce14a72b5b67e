/** Bytes as text, however an editor or a shell saved them. */

/** By a byte order mark, or else by the zero byte of a first character that is ASCII. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0 && second !== undefined)) return "utf-16be";
  return "utf-8";
}

function decoded(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Each line end takes many bytes while it is being replaced, so a long text goes in pieces. */
const PIECE_CHARS = 1 << 20;

function withNewlines(text: string): string {
  if (!text.includes("\r")) return text;
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE_CHARS + (text.startsWith("\r\n", start + PIECE_CHARS - 1) ? 1 : 0);
    pieces.push(text.slice(start, end).split(/\r\n?/).join("\n"));
  }
  return pieces.join("");
}

/** A file as editors save it, in UTF-8, UTF-16 or Windows-1252, without its byte order mark and with `\n` line ends. */
export const decodeText = (bytes: Uint8Array): string => withNewlines(decoded(bytes));
