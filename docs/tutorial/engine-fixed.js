// An engine for the missions of The Crew that have only tasks and tokens.
// Check it with: crew conform -- node FILE
const readline = require("node:readline");

const MISSIONS = [
  1, 2, 3, 4, 6, 7, 8, 10, 11, 14, 15, 18, 19, 20, 21, 22, 23, 24, 25, 27, 28, 30, 31, 32, 35, 36,
  37, 38, 39, 40, 42, 43, 45, 47, 49,
];
// The order in which tasks fall due. A task without a token has `undefined`.
const TOKENS = ["1", "2", "3", "4", "5", ">", ">>", ">>>", ">>>>", undefined, "omega"];

const suit = (card) => card[0];
const rank = (card) => Number(card[1]);
const byToken = (a, b) => TOKENS.indexOf(a.token) - TOKENS.indexOf(b.token);

function playable(hand, trick) {
  const following = hand.filter((card) => trick.length > 0 && suit(card) === suit(trick[0]));
  return following.length > 0 ? following : hand;
}

function winningCard(trick) {
  const best = trick.some((card) => suit(card) === "R") ? "R" : suit(trick[0]);
  return trick.filter((card) => suit(card) === best).sort((a, b) => rank(b) - rank(a))[0];
}

function mustWait(task, open) {
  const earlier = open.filter((other) => byToken(other, task) < 0);
  if (task.token === "omega") return earlier.length > 0;
  return earlier.some((other) => Number(other.token) || task.token?.startsWith(">"));
}

function judge(game) {
  const hands = game.hands.map((hand) => [...hand]);
  const seats = hands.length;
  let leader = hands.findIndex((hand) => hand.includes("R4"));
  let open = game.tasks;
  let trick = [];
  const hand = () => hands[(leader + trick.length) % seats];

  for (const card of game.moves) {
    if (!playable(hand(), trick).includes(card)) return { result: "illegal" };
    hand().splice(hand().indexOf(card), 1);
    trick.push(card);
    if (trick.length < seats) continue;

    leader = (leader + trick.indexOf(winningCard(trick))) % seats;
    const done = trick.flatMap((card) => open.filter((task) => task.card === card));
    for (const task of done.sort(byToken)) {
      if (task.owner !== leader || mustWait(task, open)) return { result: "lost" };
      open = open.filter((other) => other !== task);
    }
    if (open.length === 0) return { result: "won" };
    if (hands.some((cards) => cards.length === 0)) return { result: "lost" };
    trick = [];
  }
  return { result: "open", legal: playable(hand(), trick) };
}

// The adapter: one line in, one line out.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, op, game } = JSON.parse(line);
  const greeting = { name: "tutorial", missions: MISSIONS, players: [3, 4, 5], features: [] };
  console.log(JSON.stringify({ id, ...(op === "hello" ? greeting : judge(game)) }));
});
