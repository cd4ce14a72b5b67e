import { useState } from "preact/hooks";

const KEY = "outturn.theme";
const THEMES = ["system", "light", "dark"] as const;

const chosen = () => THEMES.find((theme) => theme === localStorage.getItem(KEY)) ?? "system";

export function applyTheme(): void {
  document.documentElement.dataset.theme = chosen();
}

export function ThemeButton() {
  const [theme, setTheme] = useState(chosen);
  function turn() {
    localStorage.setItem(KEY, THEMES[THEMES.indexOf(theme) + 1] ?? "system");
    applyTheme();
    setTheme(chosen());
  }
  return (
    <button type="button" class="quiet" onClick={turn}>
      Theme: {theme}
    </button>
  );
}
