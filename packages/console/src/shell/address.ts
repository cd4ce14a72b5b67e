/** The address holds all that a page shows. Names go in the query, where any character is safe. */
import { Cell, useCell } from "../cell.ts";

type Fields = Readonly<Record<string, string | number | undefined>>;

function queryOf(fields: Fields): string {
  const pairs = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

const here = () => location.pathname + location.search;
const address = new Cell(here());

export const useAddress = (): URL => new URL(useCell(address), location.origin);

export const useParameter = (name: string): string | undefined => useAddress().searchParams.get(name) || undefined;

/** The first of `choices` where the address names none of them. */
export function useChoice<Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]): Choice {
  const given = useParameter(name);
  return choices.find((choice) => choice === given) ?? choices[0];
}

export const withParameters = (changes: Fields): string =>
  location.pathname + queryOf({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });

export function setParameters(changes: Fields): void {
  history.replaceState(null, "", withParameters(changes));
  address.set(here());
}

export function go(to: string): void {
  history.pushState(null, "", to);
  address.set(here());
  scrollTo(0, 0);
}

export const runAddress = (id: string) => `/run${queryOf({ id })}`;
export const attemptAddress = (id: string) => `/attempt${queryOf({ id })}`;
export const sessionAddress = ({ harness, id }: { harness: string; id: string }) =>
  `/session${queryOf({ harness, id })}`;

export function followLinks(): void {
  addEventListener("popstate", () => address.set(here()));
  addEventListener("click", (event) => {
    const to = (event.target as Element).closest("a")?.getAttribute("href");
    if (!to?.startsWith("/") || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  });
}
