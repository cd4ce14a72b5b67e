/** Pages follow `--limit`: the first holds the latest rows of a report in order of time, and the top of any other. */

export interface Paging {
  readonly limit?: number | undefined;
  readonly offset?: number | undefined;
}

/** How many rows to ask a service for. One more than the page needs tells whether another follows. */
export const reach = ({ limit, offset = 0 }: Paging): number | undefined =>
  limit === undefined ? undefined : offset + limit + 1;

export const nextOffset = ({ limit = Infinity, offset = 0 }: Paging, count: number): number | null =>
  offset + limit < count ? offset + limit : null;

export function paged<Report extends { readonly rows: readonly unknown[] }>(
  report: Report,
  paging: Paging,
  from: "first" | "last",
): Report & { next: number | null } {
  const { limit = Infinity, offset = 0 } = paging;
  const { rows } = report;
  const end = Math.max(0, rows.length - offset);
  return {
    ...report,
    rows: from === "first" ? rows.slice(offset, offset + limit) : rows.slice(Math.max(0, end - limit), end),
    next: nextOffset(paging, rows.length),
  };
}
