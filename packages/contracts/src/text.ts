function decoded(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const as = (encoding: string, fatal = false) => new TextDecoder(encoding, { fatal }).decode(bytes);
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return as("utf-16le");
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0 && second !== undefined))
    return as("utf-16be");
  try {
    return as("utf-8", true);
  } catch {
    return as("windows-1252");
  }
}

/** A file as editors save it, in UTF-8, UTF-16 or Windows-1252, without its byte order mark and with `\n` line ends. */
export const decodeText = (bytes: Uint8Array): string => decoded(bytes).replaceAll(/\r\n?/g, "\n");
