// Finds the answers to a question in ANSWERS, which the build writes. Lunr does the ranking.
"use strict";

const WEIGHTS = { Rule: 1, Ruling: 0.75, Term: 0.85, Mission: 0.7, Library: 0.4, Jargon: 0.5, Manual: 1 };
const SHOWN = 8;

const stem = (word) => lunr.stemmer(new lunr.Token(word)).toString();
const folded = (text) => text.normalize("NFKC").toLowerCase();
const idle = new Set(ANSWERS.idle);
const same = new Map(
  Object.entries(ANSWERS.same).flatMap(([word, others]) => others.split(" ").map((other) => [other, word])),
);

// "Level 17", "m17" and "#17" are one word, so that they do not match any other 17.
const MISSION = /(?:\b(?:mis+ions?|level|m)\s*(?:no\.?|number)?\s*#?|#)\s*0?(\d+)\b/g;

function wordsOf(text) {
  const words = folded(text).replace(MISSION, " mission$1 ").replace(/['’]s\b|['’]/g, "");
  return (words.replace(/\b(\d)s\b/g, "$1").match(/[\p{L}\p{N}]+|>+/gu) ?? [])
    .filter((word) => !idle.has(word))
    .map((word) => stem(same.get(word) ?? same.get(word.replace(/(s|e?d|ing)$/, "")) ?? word));
}

// Neighbouring words count as a further word: "middle card" is more than "middle" and "card".
const withPairs = (words) => [...words, ...words.slice(1).map((word, n) => `${words[n]}_${word}`)];
const termsOf = (text) => text.split(/[.?] /).flatMap((sentence) => withPairs(wordsOf(sentence)));

function indexOf(entries) {
  const builder = new lunr.Builder();
  builder.b(0.4);
  builder.field("title", { boost: 0.8 });
  builder.field("text");
  entries.forEach((entry, id) =>
    builder.add({ id, title: termsOf(entry.title), text: termsOf(`${entry.sentence} ${entry.asked}`) }),
  );
  return builder.build();
}

// A word that nothing has may be misspelt, or not yet typed to its end.
function ranked(entries, index, question) {
  const words = wordsOf(question);
  const found = index.query((query) => {
    for (const term of new Set(withPairs(words))) {
      const options = { usePipeline: false, boost: term.includes("_") ? 0.5 : 1 };
      query.term(term, options);
      if (term in index.invertedIndex || !/^\p{L}{3,}$/u.test(term)) continue;
      if (term.length > 4) query.term(term, { ...options, editDistance: 1, boost: 0.5 });
      if (term === words.at(-1)) query.term(`${term}*`, { ...options, boost: 0.1 });
    }
  });
  return found
    .map(({ ref, score }) => ({ entry: entries[ref], score: score * WEIGHTS[entries[ref].kind] }))
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, _, [best]) => score > best.score / 5)
    .map(({ entry }) => entry);
}

// What the question names outright: an id, a mission's number, or a term, which in Japanese has no spaces.
function named(entries, question) {
  const text = folded(question).replace(/^[\s[`"'(]+|[\s\]`"').?]+$/g, "");
  const numbers = [...text.matchAll(MISSION)].map((match) => match[1]);
  const bare = text.match(/^0?(\d+)$|\b(1[1-9]|[2-5]\d)\b(?! (?:cards|tricks))/);
  const names = [text, ...(text.match(/[a-z\d]+(?:[./-][a-z\d]+)+/g) ?? []), ...numbers];
  if (bare && !numbers.length) names.push(bare[1] ?? bare[2]);
  const japanese = text.match(/[\p{sc=Han}\p{sc=Katakana}ー]{2,}/gu) ?? [];
  const isNamed = (name) => names.includes(name) || japanese.some((run) => name.includes(run) || run.includes(name));
  return entries.filter((entry) => entry.names.map(folded).some(isNamed));
}

function searcher(entries) {
  let index;
  return (question) => {
    index ??= indexOf(entries);
    return [...new Set([...named(entries, question), ...ranked(entries, index, question)])].slice(0, SHOWN);
  };
}

function result(entry) {
  const item = document.querySelector("#site-result").content.cloneNode(true);
  const id = ["Rule", "Ruling", "Library"].includes(entry.kind) ? entry.names[0] : "";
  item.querySelector("a").href = entry.address;
  item.querySelector("strong").textContent = entry.title;
  item.querySelector("span").textContent = entry.sentence;
  item.querySelector("small").textContent = `${entry.kind === "Jargon" ? "Term" : entry.kind} ${id}`;
  return item;
}

const inGame = searcher(ANSWERS.entries.filter((entry) => entry.kind !== "Manual"));
const inManual = searcher(ANSWERS.entries.filter((entry) => entry.kind === "Manual"));
const box = document.querySelector("article .site-ask input");
const manual = document.querySelector(".site-manual");
let pending;

// The manual's index is the larger, so it waits until the answers are on screen.
function search() {
  const question = box.value.trim().slice(0, 300);
  const answers = inGame(question);
  const status = document.querySelector(".site-status");
  keepInAddress({ q: question, check_keywords: "", area: "" });
  document.querySelector(".site-answers").replaceChildren(...answers.map(result));
  status.textContent = question && !answers.length ? "No rule, ruling, mission or term fits. Try other words." : "";
  clearTimeout(pending);
  pending = setTimeout(() => {
    const sections = question ? inManual(question).slice(0, 5) : [];
    manual.querySelector("ol").replaceChildren(...sections.map(result));
    manual.hidden = !sections.length;
  }, 200);
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", search);
box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  box.blur();
});
if (!box.value) box.focus();
search();
