// The table of a practice game: keys, and the movement of cards and pegs. It all works without.
{
  const table = () => document.getElementById("game");

  document.addEventListener("keydown", (event) => {
    if (!event.target.closest("#game")) return;
    // A key held down must not run on through the next moves.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    const cards = [...table().querySelectorAll(".own-hand :is(button, [type=checkbox])")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || !cards.includes(event.target)) return;
    event.preventDefault();
    cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
  });

  const places = () =>
    [...document.querySelectorAll("#game .board .peg")].map((peg) => {
      const { e, f } = peg.transform.baseVal.consolidate().matrix;
      return { peg, at: `translate(${e}px, ${f}px)` };
    });

  // Cards fall one after another, and then each side's back peg leaps over its front one.
  const animate = (before) => {
    const fallen = table().querySelectorAll(".laid.new:not(.yours)");
    fallen.forEach((card, place) => {
      const timing = { duration: 250, delay: 150 + 300 * place, fill: "backwards" };
      card.animate({ opacity: [0, 1], translate: ["0 -2rem", "0 0"] }, timing);
    });
    places().forEach(({ peg, at }, place) => {
      const isFront = place % 2;
      if (!isFront || at === before[place].at) return;
      const timing = { duration: 600, delay: 300 * fallen.length, easing: "ease-in-out", fill: "backwards" };
      peg.animate({ transform: [before[place - 1].at, at] }, timing);
    });
  };

  let last = { table: table(), pegs: places() };
  document.addEventListener("htmx:after:swap", () => {
    if (table() === last.table) return;
    const log = document.getElementById("deal-so-far");
    if (log) log.open = Boolean(last.table.querySelector("#deal-so-far[open]"));
    scrollTo(0, 0);
    document.activeElement.scrollIntoView({ block: "nearest" });
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) animate(last.pegs);
    last = { table: table(), pegs: places() };
  });

  // In choosing a game, offer only the lengths and house rules that it allows.
  const choice = document.querySelector(".new-game");
  const offer = () => {
    const { targets, threeForLast } = choice.querySelector("[name=variant]:checked").dataset;
    choice.elements.target.forEach((each) => (each.disabled = !targets.split(" ").includes(each.value)));
    if (choice.querySelector("[name=target]:checked:disabled")) choice.elements.target.value = "usual";
    choice.elements.three_for_last.disabled = threeForLast === undefined;
  };
  choice?.addEventListener("change", offer);
  if (choice) offer();
}
