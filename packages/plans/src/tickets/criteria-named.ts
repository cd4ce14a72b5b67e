import type { Criterion } from "./criteria.ts";

/**
 * An id stands as a word of its own in a sentence, in snake case or in camel case. It does not stand in a longer id
 * (C10, C1.2, AC1), in a hash, or in a lone variable such as `c1`.
 */
function isNamed(id: string, text: string): boolean {
  const parts = id.match(/[a-z]+|\d+/gi) ?? [];
  const joint = /^[a-z]\d/i.test(id) ? "[-_.]?" : "[-_. ]?";
  const spelled = parts.reduce((all, part) => all + (/\d$/.test(all) && /^\d/.test(part) ? "[-_.]" : joint) + part);
  return text.matchAll(new RegExp(String.raw`${spelled}(?!\d|\.\d)`, "gi")).some(({ 0: found, index }) => {
    const before = text.slice(Math.max(0, index - 8), index);
    const after = text.slice(index + found.length, index + found.length + 2);
    if (/^[a-z]|^[A-Z](?![a-z\d])/.test(after)) return false;
    if (/^[A-Z]/.test(found)) return !/[A-Z]$|#[\dA-F]*$/.test(before);
    return !/[a-zA-Z\d#]$/.test(before) && (/[_"'`[]$/.test(before) || /^_|^: /.test(after));
  });
}

/** The criteria whose id no test names. */
export const unnamedCriteria = (criteria: readonly Criterion[], testTexts: readonly string[]): Criterion[] =>
  criteria.filter(({ id }) => !testTexts.some((text) => isNamed(id, text)));
