// Sorts and filters the index of missions, and puts the search in a phone's header.
"use strict";

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const asNumber = (word) => String(NUMBERS.indexOf(word) + 1 || word);
const plainest = (word) => asNumber(word.replace(/(?<=..|\d)s$/, ""));
const wholeWords = (text) => (text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+|>+/gu) ?? []).map(plainest);

// "3 tasks" is a count, and "mission 7" or a number alone is a mission. Anything else must be a
// whole word of the row, or if no row has that word, the start of one.
function matcher(text, rows) {
  const tests = [];
  const rest = wholeWords(text.normalize("NFKC").replace(/^\s*(\d+)\s*$/, "mission $1")).join(" ")
    .replace(/\b(\d+|no) task\b/g, (_, count) => (tests.push((row) => +row.dataset.tasks === (+count || 0)), ""))
    .replace(/\bmission (\d+)\b/g, (_, number) => (tests.push((row) => +row.dataset.number === +number), ""));
  for (const word of wholeWords(rest)) {
    const has = (row) => wholeWords(row.dataset.words).includes(word);
    const starts = (row) => wholeWords(row.dataset.words).some((each) => each.startsWith(word));
    tests.push(rows.some(has) || !/^\p{L}/u.test(word) ? has : starts);
  }
  return (row) => tests.every((test) => test(row));
}

function offerIndex(index) {
  const form = index.querySelector("form");
  const { find, kind, count } = form.elements;
  const body = index.querySelector("tbody");
  const rows = [...body.rows];
  const headings = [...index.querySelectorAll("th[data-key]")];
  const asked = new URLSearchParams(location.search);
  const keys = headings.map((heading) => heading.dataset.key);
  let sort = keys.includes(asked.get("sort")?.replace(/^-/, "")) ? asked.get("sort") : "number";

  function update() {
    const [key, sign] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
    const players = index.querySelector(".crew-chooser").dataset.chosen;
    const value = (row) => Number(row.dataset[key] ?? row.dataset[key + players]);
    const matches = matcher(find.value, rows);
    for (const row of rows) {
      row.hidden = !matches(row) || (kind.value && !row.dataset.kinds.split("|").includes(kind.value));
    }
    body.append(...[...rows].sort((a, b) => sign * (value(a) - value(b))));
    for (const heading of headings) {
      const way = sign > 0 ? "ascending" : "descending";
      heading.setAttribute("aria-sort", heading.dataset.key === key ? way : "none");
    }
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} missions`;
    keepInAddress({ find: find.value, with: kind.value, sort: sort === "number" ? "" : sort });
  }

  for (const heading of headings) {
    const button = heading.querySelector("button");
    button.disabled = false;
    button.addEventListener("click", () => {
      sort = sort === heading.dataset.key ? `-${sort}` : heading.dataset.key;
      update();
    });
  }
  find.value = asked.get("find") ?? "";
  kind.selectedIndex = Math.max(0, [...kind.options].findIndex((option) => option.value === asked.get("with")));
  form.hidden = false;
  index.addEventListener("input", update);
  index.addEventListener("change", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  update();
}

document.querySelectorAll(".site-index").forEach(offerIndex);

const searchLink = Object.assign(document.createElement("a"), { className: "site-search", ariaLabel: "Search" });
searchLink.href = document.querySelector(".sidebar-search-container").action;
document.querySelector(".mobile-header .header-right").prepend(searchLink);
