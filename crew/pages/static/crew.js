// Steps through each game on the page, by its buttons and by the arrow, Home and End keys.
"use strict";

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
    const { scene, move } = event.target.dataset;
    if (scene || move) show(scene ? Number(scene) : now + Number(move));
  });
  game.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(wanted);
  });
}

document.querySelectorAll(".crew-game").forEach(animate);
