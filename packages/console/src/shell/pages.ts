import type { FunctionComponent } from "preact";
import { CalibrationPage } from "../calibration/calibration-page.tsx";
import { AttemptPage } from "../context/attempt-page.tsx";
import { AttemptsPage } from "../context/attempts-page.tsx";
import { SessionPage } from "../context/session-page.tsx";
import { SessionsPage } from "../context/sessions-page.tsx";
import { ExperimentsPage } from "../experiments/experiments-page.tsx";
import { OverviewPage } from "../overview/overview-page.tsx";
import { PlanPage } from "../plan/plan-page.tsx";
import { RunPage } from "../runs/run-page.tsx";
import { RunsPage } from "../runs/runs-page.tsx";
import { TriagePage } from "../triage/triage-page.tsx";

interface Section {
  readonly name: string;
  readonly path: string;
  /** Pressed after `g`. */
  readonly key: string;
  readonly pages: Readonly<Record<string, FunctionComponent>>;
}

export const SECTIONS: readonly Section[] = [
  { name: "Overview", path: "/", key: "o", pages: { "/": OverviewPage } },
  { name: "Runs", path: "/runs", key: "r", pages: { "/runs": RunsPage, "/run": RunPage } },
  { name: "Sessions", path: "/sessions", key: "s", pages: { "/sessions": SessionsPage, "/session": SessionPage } },
  { name: "Attempts", path: "/attempts", key: "a", pages: { "/attempts": AttemptsPage, "/attempt": AttemptPage } },
  { name: "Calibration", path: "/calibration", key: "c", pages: { "/calibration": CalibrationPage } },
  { name: "Plan", path: "/plan", key: "p", pages: { "/plan": PlanPage } },
  { name: "Triage", path: "/triage", key: "t", pages: { "/triage": TriagePage } },
  { name: "Experiments", path: "/experiments", key: "e", pages: { "/experiments": ExperimentsPage } },
];
