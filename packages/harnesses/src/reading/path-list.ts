/** The paths in a variable that may hold several, separated by commas. */
export const pathList = (value: string | undefined): string[] =>
  (value ?? "")
    .split(",")
    .map((path) => path.trim())
    .filter(Boolean);
