/** From tickets that have been read to their runs. Each ticket is a run of its own, and merges at its own approval. */
import * as Effect from "effect/Effect";
import type { Project } from "../../config/load-config.ts";
import { checkGround, type Ground } from "../../runs/preflight.ts";
import { startRun } from "../../runs/start-run.ts";
import type { Quote } from "./quote.ts";
import { TICKET_ROLES, ticketConfig } from "./ticket-config.ts";

export type TicketProject = Pick<Project, "root" | "config"> & { readonly ground: Ground };

export const openTicketProject = Effect.fnUntraced(function* (project: Project) {
  const config = ticketConfig(project);
  const byRole = TICKET_ROLES.map((role) => config.agents[role]);
  const agents = [...new Map(byRole.map((agent) => [JSON.stringify(agent), agent])).values()];
  return { root: project.root, config, agents, ground: yield* checkGround(project, agents) };
});

export const startTicket = ({ ground, config }: TicketProject, { ticket, firstStep, agents }: Quote, merge: boolean) =>
  startRun({
    workflow: "implement",
    work: ticket.name,
    ground,
    config,
    merge,
    steps: [firstStep],
    agents,
    spec: { title: ticket.name, ticket: ticket.spec },
  });
