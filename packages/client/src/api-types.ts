/** The package ships these as plain declarations, written from the schemas, so that its users need no Effect. */
import type { AgentEvent as WholeEvent, Draft } from "@outturn/contracts/events/catalog";
import type { AnswerOf, InputOf, RouteName } from "@outturn/contracts/http/routes";

export type { Change, Published } from "@outturn/contracts/http/answers";

export type AgentEvent = Draft<WholeEvent>;
export type Inputs = { [Name in RouteName]: InputOf<Name> };
export type Answers = { [Name in RouteName]: AnswerOf<Name> };
