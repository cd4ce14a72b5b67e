/** The token arrives in the address's fragment and leaves it at once, so that any address may be passed on. */
import { Cell } from "../cell.ts";

const KEY = "outturn.token";

export const token = new Cell(localStorage.getItem(KEY));

/** The gateway did not know the last token, or what was pasted held none. */
export const wasRefused = new Cell(false);

export function keepToken(value: string | null): void {
  if (value === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, value);
  wasRefused.set(value === null);
  token.set(value);
}

/** Of a whole console address, or the token alone. */
export const tokenIn = (text: string): string | null =>
  /(?:^|[#&]token=)([\w.~+/-]+=*)(?:&|$)/.exec(text.trim())?.[1] ?? null;

export function takeTokenFromAddress(): void {
  const given = tokenIn(location.hash);
  if (given === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  keepToken(given);
}

addEventListener("storage", () => token.set(localStorage.getItem(KEY)));
