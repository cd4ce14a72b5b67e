/** Controls whose state is in the address. */
import { setParameters, useParameter, withParameters } from "../shell/address.ts";

interface ChoiceProps {
  readonly label: string;
  readonly parameter: string;
  readonly value: string;
  readonly choices: readonly (readonly [value: string, label: string])[];
}

export const Switch = ({ label, parameter, value, choices }: ChoiceProps) => (
  <div class="switch" role="group" aria-label={label}>
    {choices.map(([choice, name]) => (
      <button
        key={choice}
        type="button"
        aria-pressed={choice === value}
        onClick={() => setParameters({ [parameter]: choice })}
      >
        {name}
      </button>
    ))}
  </div>
);

export const Select = ({ label, parameter, value, choices }: ChoiceProps) => (
  <select
    aria-label={label}
    value={value}
    onChange={(event) => setParameters({ [parameter]: event.currentTarget.value })}
  >
    {choices.map(([choice, name]) => (
      <option key={choice} value={choice}>
        {name}
      </option>
    ))}
  </select>
);

export const Field = ({ label, parameter, hint }: { label: string; parameter: string; hint: string }) => (
  <label class="field">
    {label}
    <input
      defaultValue={useParameter(parameter) ?? ""}
      placeholder={hint}
      spellcheck={false}
      onChange={(event) => setParameters({ [parameter]: event.currentTarget.value.trim() || undefined })}
    />
  </label>
);

export function usePaging(limit: number): { limit: number; offset: number } {
  return { limit, offset: Math.max(0, Math.trunc(Number(useParameter("offset")) || 0)) };
}

export function Pager({ limit, offset, next }: { limit: number; offset: number; next: number | null }) {
  if (offset === 0 && next === null) return null;
  return (
    <nav class="pager" aria-label="More rows">
      {offset > 0 && <a href={withParameters({ offset: offset > limit ? offset - limit : undefined })}>← Newer</a>}
      {next !== null && <a href={withParameters({ offset: next })}>Older →</a>}
    </nav>
  );
}
