"use strict";
const filters = document.getElementById("filters");

function applyFilters() {
  const wanted = [...new FormData(filters)].filter(([, value]) => value);
  const items = [...document.querySelectorAll("[data-topic]")];
  for (const item of items) {
    item.hidden = !wanted.every(([name, value]) => item.dataset[name].split(" ").includes(value));
  }
  for (const notice of document.querySelectorAll(".none")) {
    notice.hidden = notice.parentElement.querySelector("[data-topic]:not([hidden])") !== null;
  }
  const shown = items.filter((item) => !item.hidden).length;
  document.getElementById("shown").value = wanted.length ? `${shown} of ${items.length} shown` : "";
}

function setDark(dark) {
  document.documentElement.style.colorScheme = dark ? "dark" : "light";
  document.getElementById("theme").setAttribute("aria-pressed", dark);
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

if (filters) {
  const theme = document.getElementById("theme");
  filters.hidden = false;
  filters.addEventListener("change", applyFilters);
  theme.setAttribute("aria-pressed", matchMedia("(prefers-color-scheme: dark)").matches);
  theme.addEventListener("click", () => setDark(theme.getAttribute("aria-pressed") !== "true"));
  addEventListener("hashchange", openTarget);
  addEventListener("pageshow", applyFilters);
  openTarget();
}
