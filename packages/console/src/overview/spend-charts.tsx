import { dot, line, rectY, ruleY } from "@observablehq/plot";
import type { Spending } from "@outturn/contracts/queries/spending";
import { money, percent } from "@outturn/contracts/wording/figures";
import { axisOf, Chart, colourOf, MUTED } from "../parts/chart.tsx";

const DAY_MS = 86_400_000;
const LEAST_DAYS = 7;
const OTHERS = "all others";

type Part = Spending["rows"][number];
type Day = Spending["days"][number];

/** A day's name is drawn as that day in UTC, with its mark at the middle of its bar. */
const edgeOf = (day: string, days: number) => new Date(Date.parse(day) + days * DAY_MS);

function dayAxis({ days }: Spending, width: number) {
  const [first, last] = [days[0]?.key ?? "", days.at(-1)?.key ?? ""];
  const length = Math.max(LEAST_DAYS, (Date.parse(last) - Date.parse(first)) / DAY_MS + 1);
  const every = Math.ceil(length / Math.max(2, width / 100));
  return {
    type: "utc" as const,
    label: null,
    domain: [edgeOf(last, 0.5 - length), edgeOf(last, 0.5)],
    ticks: Array.from({ length: Math.ceil(length / every) }, (_, index) => edgeOf(last, -index * every)),
    tickFormat: length > 365 ? "%b %Y" : "%-d %b",
  };
}

export function SpendChart({ spending }: { spending: Spending }) {
  const { rows, series, by } = spending;
  const rankOf = ({ key }: Part) => (key === null ? series.length : series.indexOf(key));
  const others = rows.some(({ key }) => key === null) ? [[OTHERS, MUTED] as const] : [];
  return (
    <Chart
      label={`Spend on each day by ${by}. The tables below give the totals.`}
      legend={[...series.map((name, index) => [name, colourOf(index)] as const), ...others]}
      options={(width) => ({
        x: dayAxis(spending, width),
        y: { ...axisOf(money), domain: spending.total.costUsd > 0 ? undefined : [0, 1] },
        marks: [
          rectY(
            rows.toSorted((a, b) => rankOf(a) - rankOf(b)),
            {
              x1: ({ day }: Part) => edgeOf(day, -0.4),
              x2: ({ day }: Part) => edgeOf(day, 0.4),
              y: "costUsd",
              fill: (part: Part) => colourOf(rankOf(part)),
              title: ({ day, key, costUsd }: Part) => `${day}\n${key ?? OTHERS}: ${money(costUsd)}`,
              tip: true,
            },
          ),
          ruleY([0], { strokeOpacity: 0.4 }),
        ],
      })}
    />
  );
}

export function CacheWriteChart({ spending }: { spending: Spending }) {
  const days = spending.days.filter(({ costUsd }) => costUsd > 0);
  const place = { x: ({ key }: Day) => edgeOf(key, 0), y: "cacheWriteShare" };
  const title = ({ key, cacheWriteShare, cacheWriteCostUsd }: Day) =>
    `${key}\n${percent(cacheWriteShare)}, ${money(cacheWriteCostUsd)}`;
  return (
    <Chart
      label={`The share of cache writes on each day, ${percent(spending.total.cacheWriteShare)} in all.`}
      options={(width) => ({
        height: 180,
        marginLeft: 40,
        x: dayAxis(spending, width),
        y: { ...axisOf(percent), domain: [0, Math.max(0.2, ...days.map((day) => day.cacheWriteShare))] },
        marks: [
          line(days, { ...place, stroke: colourOf(0) }),
          dot(days, { ...place, r: 2, fill: colourOf(0), title, tip: true }),
        ],
      })}
    />
  );
}
