import { store, stored } from "./data/storage.ts";

const KEY = "bayline-theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply(): void {
  document.documentElement.dataset.theme = stored(KEY) ?? (systemIsDark.matches ? "dark" : "light");
}

/** Follows the system's light or dark setting, until someone chooses on this screen. */
export function followTheme(): void {
  apply();
  systemIsDark.addEventListener("change", apply);
}

export function switchTheme(): void {
  store(KEY, document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  apply();
}
