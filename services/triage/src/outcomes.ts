/** Does triage work? What items of each declared size really cost, over all their runs, and how they ended. */
import type { RunRow } from "@outturn/contracts/queries/ledger";
import type { ItemRun } from "@outturn/contracts/queries/triage";
import { GRADES } from "@outturn/contracts/triage/fields";
import { quantileOf, sumOf } from "@outturn/forecast/planning/statistics";

const SIZES = [...GRADES.size, "none"] as const;

export type Spending = Pick<RunRow, "costUsd" | "totalTokens" | "unpricedCalls">;

export function spendingOver(runs: readonly Pick<ItemRun, "run">[], ledger: ReadonlyMap<string, Spending>): Spending {
  const total = (figure: keyof Spending) => sumOf(runs, ({ run }) => ledger.get(run)?.[figure] ?? 0);
  return { costUsd: total("costUsd"), totalTokens: total("totalTokens"), unpricedCalls: total("unpricedCalls") };
}

export type SizeRow = ReturnType<typeof outcomesBySize>[number];

/** An item counts once no run of it is going, with the size that it had at its first run. */
export function outcomesBySize(all: readonly ItemRun[], ledger: ReadonlyMap<string, Spending>) {
  const ended = [...Map.groupBy(all, ({ item }) => item).values()].filter((runs) =>
    runs.every(({ status }) => status !== "running"),
  );
  const bySize = Map.groupBy(ended, ([first]) => first?.grades.size ?? "none");
  return SIZES.filter((size) => bySize.has(size)).map((size) => {
    const items = bySize.get(size) ?? [];
    const spent = items.map((runs) => spendingOver(runs, ledger));
    const spread = (figure: keyof Spending) => {
      const values = spent.map((each) => each[figure]);
      return { p50: quantileOf(values, 0.5), p80: quantileOf(values, 0.8), total: sumOf(values, (value) => value) };
    };
    const passed = items.filter((runs) =>
      runs.some(({ status }) => status === "merged" || status === "approved"),
    ).length;
    return {
      size,
      items: items.length,
      runs: items.flat().length,
      passed,
      passRate: passed / items.length,
      forced: items.filter((runs) => runs.some(({ forced }) => forced.length > 0)).length,
      costUsd: spread("costUsd"),
      totalTokens: spread("totalTokens"),
      unpricedCalls: spread("unpricedCalls").total,
    };
  });
}
