// Light or dark, against the system's choice. This loads before the page is drawn, to spare a flash.
"use strict";

{
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  // Storage throws where the reader has blocked it; the choice then lasts for one page.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const chosen = withStorage((storage) => storage.getItem("theme"));
  if (chosen) root.dataset.theme = chosen;

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector("button.theme");
    button.hidden = false;
    button.addEventListener("click", () => {
      const theme = (root.dataset.theme ?? system()) === "dark" ? "light" : "dark";
      root.dataset.theme = theme;
      withStorage((storage) =>
        theme === system() ? storage.removeItem("theme") : storage.setItem("theme", theme),
      );
    });
  });
}
