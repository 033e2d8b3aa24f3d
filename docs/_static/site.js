// Sorts and filters the index of missions.
"use strict";

for (const index of document.querySelectorAll(".site-index")) {
  const form = index.querySelector("form");
  const body = index.querySelector("tbody");
  const rows = [...body.rows];
  const headings = [...index.querySelectorAll("th[data-key]")];
  let order = { key: "number", sign: 1 };

  const value = (row) =>
    Number(row.dataset[order.key] ?? row.dataset[order.key + form.elements.players.value]);

  function update() {
    const words = form.elements.words.value.toLowerCase().split(/\s+/).filter(Boolean);
    const kind = form.elements.kind.value;
    const has = (row, word) =>
      /^\d+$/.test(word) && words.length === 1
        ? row.dataset.number === word
        : row.dataset.words.includes(word);
    for (const row of rows) {
      const ofKind = !kind || row.dataset.kinds.split("|").includes(kind);
      row.hidden = !ofKind || !words.every((word) => has(row, word));
    }
    for (const cell of body.querySelectorAll("[data-players]")) {
      cell.hidden = cell.dataset.players !== form.elements.players.value;
    }
    body.append(...[...rows].sort((a, b) => order.sign * (value(a) - value(b))));
    for (const heading of headings) {
      const way = order.sign > 0 ? "ascending" : "descending";
      heading.setAttribute("aria-sort", heading.dataset.key === order.key ? way : "none");
    }
    const shown = rows.filter((row) => !row.hidden).length;
    form.elements.count.value = `${shown} of ${rows.length} missions`;
  }

  for (const heading of headings) {
    const button = heading.querySelector("button");
    button.disabled = false;
    button.addEventListener("click", () => {
      const { key } = heading.dataset;
      order = { key, sign: key === order.key ? -order.sign : 1 };
      update();
    });
  }
  form.hidden = false;
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("pageshow", update);
  update();
}
