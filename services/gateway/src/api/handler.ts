import type * as Effect from "effect/Effect";
import type { Bus } from "@outturn/bus/bus";
import type { AnswerOf, InputOf, RouteName } from "@outturn/contracts/http/routes";
import type { Backend } from "../backend.ts";

export type Answering<Value> = Effect.Effect<Value, { readonly message: string }, Bus>;

export type Handler<Name extends RouteName> = (input: InputOf<Name>, backend: Backend) => Answering<AnswerOf<Name>>;
