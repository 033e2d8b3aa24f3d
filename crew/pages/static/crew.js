// Steps through each game on the page, and shows each mission for the crew that is chosen.
"use strict";

// Each game that has several scenes, and the function that gives it a key.
const steppers = new Map();

function animate(game) {
  const scenes = [...game.querySelectorAll(".crew-scene")];
  const changing = [...game.querySelectorAll("[data-steps]")];
  const controls = game.querySelector(".crew-controls");
  const last = scenes.length - 1;
  let now = 0;

  function show(wanted) {
    now = Math.max(0, Math.min(last, wanted));
    scenes.forEach((scene, number) => scene.classList.toggle("crew-now", number === now));
    for (const part of changing) part.dataset.now = part.dataset.steps.split("|")[now];
    for (const button of game.querySelectorAll("[data-scene]")) {
      button.setAttribute("aria-current", Number(button.dataset.scene) === now);
    }
    for (const button of game.querySelectorAll("[data-move]")) {
      const target = now + Number(button.dataset.move);
      button.setAttribute("aria-disabled", target < 0 || target > last);
    }
  }

  game.classList.add("crew-live");
  show(Number(game.dataset.start));
  if (!controls) return;
  controls.hidden = false;
  game.tabIndex = 0;
  game.querySelector(".crew-scenes").setAttribute("aria-live", "polite");
  controls.addEventListener("click", (event) => {
    const { scene, move } = event.target.closest("button")?.dataset ?? {};
    if (scene || move) show(scene ? Number(scene) : now + Number(move));
  });
  steppers.set(game, (key) => show({ ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[key]));
}

function heightOnScreen(game) {
  const { top, bottom } = game.getBoundingClientRect();
  return game.closest("details:not([open])") ? 0 : Math.min(bottom, innerHeight) - Math.max(top, 0);
}

// The arrows go to the game with the focus if it is on screen, or else to the one that shows most.
// Home and End scroll the page unless a game has the focus.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.closest("input:not([type=checkbox]), select, textarea, pre")) return;
  const games = [...steppers.keys()];
  const focused = games.find((game) => game.contains(event.target));
  const seen = games.filter((game) => heightOnScreen(game) > 0);
  const fullest = seen.sort((a, b) => heightOnScreen(b) - heightOnScreen(a))[0];
  const near = seen.includes(focused) ? focused : fullest;
  const game = { ArrowLeft: near, ArrowRight: near, Home: focused, End: focused }[event.key];
  if (!game) return;
  event.preventDefault();
  steppers.get(game)(event.key);
});

// A chooser's section shows only the parts for one crew. The choice is kept in the address, and
// for the next page. A browser may refuse either.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function keepInAddress(values) {
  const address = new URL(location);
  for (const [key, value] of Object.entries(values)) {
    if (value) address.searchParams.set(key, value);
    else address.searchParams.delete(key);
  }
  attempt(() => history.replaceState(null, "", address));
}

function offerCrews(chooser) {
  const section = chooser.closest("section");
  const buttons = [...chooser.querySelectorAll("[data-choose]")];
  const offered = (crew) => buttons.some((button) => button.dataset.choose === crew);

  function show(crew) {
    for (const part of section.querySelectorAll("[data-crew]")) part.hidden = part.dataset.crew !== crew;
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.choose === crew);
    chooser.dataset.chosen = crew;
    chooser.dispatchEvent(new Event("change", { bubbles: true }));
  }

  section.addEventListener("click", (event) => {
    const crew = event.target.closest("[data-choose]")?.dataset.choose;
    if (!crew) return;
    show(crew);
    keepInAddress({ crew });
    attempt(() => localStorage.setItem("crew", crew));
  });
  const asked = new URLSearchParams(location.search).get("crew");
  show([asked, attempt(() => localStorage.getItem("crew"))].find(offered) ?? chooser.dataset.chosen);
  section.classList.add("crew-choosing");
  chooser.hidden = false;
}

document.querySelectorAll(".crew-game").forEach(animate);
document.querySelectorAll(".crew-chooser").forEach(offerCrews);
