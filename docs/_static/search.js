// Finds the answers to a question in ANSWERS, which the build writes. Lunr does the ranking.
"use strict";

const WEIGHTS = { Rule: 1, Ruling: 0.85, Term: 0.9, Mission: 0.7, Library: 0.4, Jargon: 0.5, Manual: 1 };
const SHOWN = 6;

const stem = (word) => lunr.stemmer(new lunr.Token(word)).toString();
const folded = (text) => text.normalize("NFKC").toLowerCase();
const idle = new Set(ANSWERS.idle.split(/\s+/));
const same = new Map(
  Object.entries(ANSWERS.same).flatMap(([word, others]) => others.split(" ").map((other) => [other, word])),
);

// "Level 17", "m17" and "#17" are one word, and so is a number alone or one too high to be a card's.
const MISSION = /(?:\b(?:mis+i?o?ns?|level|m)\s*(?:no\.?|number)?\s*#?|#)\s*0?(\d+)\b/g;
const BARE_NUMBER = /^\s*0?(\d+)\s*$|(?<![\w.-]|trick )(1[1-9]|[2-5]\d)\b(?! (?:cards|tricks))/g;

function wordsOf(text) {
  const plain = folded(text).replace(MISSION, " mission$1 ").replace(/['’]s\b|['’]/g, "");
  return plain.replace(/\b(\d)s\b/g, "$1").match(/[\p{L}\p{N}]+|>+/gu) ?? [];
}

// Neighbouring words count as a further term: "middle card" is more than "middle" and "card".
function termsOf(words) {
  const terms = words
    .filter((word) => !idle.has(word))
    .map((word) => stem(same.get(word) ?? same.get(word.replace(/(s|e?d|ing)$/, "")) ?? word));
  return [...terms, ...terms.slice(1).map((term, n) => `${terms[n]}_${term}`)];
}

class Finder {
  constructor(entries) {
    const worded = entries.map((entry) => `${entry.title}. ${entry.sentence}. ${entry.asked}`.split(/[.?] /).map(wordsOf));
    const builder = new lunr.Builder();
    builder.b(0.5);
    builder.field("terms");
    worded.forEach((phrases, id) => builder.add({ id, terms: phrases.flatMap(termsOf) }));
    this.entries = entries;
    this.index = builder.build();
    this.vocabulary = lunr.TokenSet.fromArray([...new Set([...idle, ...same.keys(), ...worded.flat(2)])].sort());
  }

  knows(word) {
    return termsOf([word]).every((term) => term in this.index.invertedIndex);
  }

  // A word that nothing has may be misspelt, or if it is the last, not yet typed to its end.
  meant(word, isLast) {
    if (!/^[a-z]{3,30}$/.test(word) || this.knows(word)) return word;
    const like = (pattern) => this.vocabulary.intersect(pattern).toArray();
    const begun = isLast ? like(lunr.TokenSet.fromString(`${word}*`)) : [];
    const near = word.length > 4 ? like(lunr.TokenSet.fromFuzzyString(word, 1)) : [];
    return begun.sort((a, b) => a.length - b.length)[0] ?? near.find((other) => other[0] === word[0]) ?? word;
  }

  ranked(words) {
    const found = this.index.query((query) => {
      for (const term of new Set(termsOf(words))) query.term(term, { usePipeline: false, boost: term.includes("_") ? 0.5 : 1 });
    });
    const weights = words.some((word) => /^(mission|level)s?$/.test(word)) ? { ...WEIGHTS, Mission: 1.1 } : WEIGHTS;
    return found
      .map(({ ref, score }) => ({ entry: this.entries[ref], score: score * weights[this.entries[ref].kind] }))
      .sort((a, b) => b.score - a.score)
      .filter(({ score }, _, [best]) => score > best.score / 5)
      .map(({ entry }) => entry);
  }

  // What the question names outright: an id, a mission, or a term, which in Japanese has no spaces around it.
  named(text, words) {
    const ids = text.match(/[a-z\d]+(?:[./-][a-z\d]+)+/g) ?? [];
    const names = [...ids, ...words.map((word) => word.match(/^mission(\d+)$/)?.[1])];
    const japanese = text.match(/[\p{sc=Han}\p{sc=Katakana}ー]{2,}/gu) ?? [];
    const topic = String(termsOf(words));
    const isTopic = (name) => topic && /^[a-z' -]+$/.test(name) && topic === String(termsOf(wordsOf(name)));
    const isNamed = (name) => names.includes(name) || isTopic(name) || japanese.some((run) => name.includes(run) || run.includes(name));
    return this.entries.filter((entry) => entry.names.map(folded).some(isNamed));
  }

  find(question) {
    const text = folded(question);
    const typed = wordsOf(text.replace(MISSION, "mission$1").replace(BARE_NUMBER, "mission$1$2"));
    const words = typed.map((word, n) => this.meant(word, n === typed.length - 1));
    const ranked = termsOf(words).length ? this.ranked(words) : [];
    return [...new Set([...this.named(text, words), ...ranked])];
  }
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

const inGame = new Finder(ANSWERS.entries.filter((entry) => entry.kind !== "Manual"));
const box = document.querySelector("article .site-ask input");
const list = document.querySelector(".site-answers");
const manual = document.querySelector(".site-manual");
let inManual, pending;

// The manual's index is the larger, so it waits until the answers are on screen.
function search() {
  const question = box.value.trim().slice(0, 300);
  const answers = inGame.find(question).slice(0, SHOWN);
  keepInAddress({ q: question, check_keywords: "", area: "" });
  list.replaceChildren(...answers.map(result));
  clearTimeout(pending);
  pending = setTimeout(() => {
    inManual ??= new Finder(ANSWERS.entries.filter((entry) => entry.kind === "Manual"));
    const sections = inManual.find(question).slice(0, SHOWN);
    manual.querySelector("ol").replaceChildren(...sections.map(result));
    manual.hidden = !sections.length;
    if (isForTheManual(question)) list.before(manual);
    else list.after(manual);
    document.querySelector(".site-status").textContent = question && !answers.length && !sections.length ? "Nothing fits. Try other words." : "";
  }, 200);
}

// It is written as code, or half of its words are in the manual alone.
function isForTheManual(question) {
  const words = wordsOf(question).filter((word) => !idle.has(word));
  const theirs = words.filter((word) => inManual.knows(word) && !inGame.knows(inGame.meant(word, false)));
  return /--\w|\w_\w|\b(?:crew|Game)\.\w/.test(question) || (theirs.length > 0 && 2 * theirs.length >= words.length);
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", search);
box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  box.blur();
});
if (!box.value) box.focus();
search();
