import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Loading } from "../gateway/use-answer.ts";

interface Titled {
  readonly title: string;
  readonly about?: ComponentChildren;
  readonly tools?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Page({ title, about, tools, children }: Titled) {
  useLayoutEffect(() => void (document.title = `${title} · Outturn`), [title]);
  return (
    <>
      <div class="heading">
        <div>
          <h1>{title}</h1>
          {about && <p class="about">{about}</p>}
        </div>
        {tools && <div class="controls">{tools}</div>}
      </div>
      {children}
    </>
  );
}

export const Panel = ({ title, about, tools, children }: Titled) => (
  <section class="panel">
    <div class="heading">
      <div>
        <h2>{title}</h2>
        {about && <p class="about">{about}</p>}
      </div>
      {tools && <div class="controls">{tools}</div>}
    </div>
    {children}
  </section>
);

export const Empty = ({ title, children }: Titled) => (
  <section class="empty">
    <h2>{title}</h2>
    <p>{children}</p>
  </section>
);

/** Outturn's sentences put commands between backticks. */
export const Sentence = ({ text }: { text: string }) => (
  <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
);

export const Notes = ({ notes }: { notes: readonly string[] }) =>
  notes.length === 0 ? null : (
    <ul class="notes">
      {notes.map((note) => (
        <li key={note}>
          <Sentence text={note} />
        </li>
      ))}
    </ul>
  );

export const Figures = ({ children }: { children: ComponentChildren }) => <dl class="figures">{children}</dl>;

export const Figure = ({
  name,
  value,
  children,
}: {
  name: string;
  value: ComponentChildren;
  children?: ComponentChildren;
}) => (
  <div>
    <dt>{name}</dt>
    <dd class="value">{value}</dd>
    <dd class="about">{children}</dd>
  </div>
);

export function Loaded<Answer>({
  from,
  children,
}: {
  from: Loading<Answer>;
  children: (answer: Answer) => ComponentChildren;
}) {
  const { answer, error, isStale = false } = from;
  return (
    <div class="stack" aria-busy={isStale}>
      {error && (
        <p role="alert" class="fault">
          <Sentence text={error} />
        </p>
      )}
      {answer === undefined ? !error && <p class="waiting">Loading…</p> : children(answer)}
    </div>
  );
}
