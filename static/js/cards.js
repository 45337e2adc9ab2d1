// Sorting a hand, the number pad and the card picker.
{
  const sortCards = (baize) => {
    const row = baize.querySelector(".cards");
    const held = [...row.querySelectorAll(":scope > [data-order]")];
    row.prepend(...held.sort((a, b) => a.dataset.order - b.dataset.order));
  };
  // A hand that the learner has sorted stays sorted when it comes back with a hint or a mark.
  const handOf = (baize) =>
    [...baize.querySelectorAll("[data-card]")].map((each) => each.dataset.card).sort().join();
  let sortedHand = null;

  // The pad types into whichever of its form's number boxes was last in use.
  const lastBox = new WeakMap();
  const pressKey = (key) => {
    const box = lastBox.get(key.form) ?? key.form.querySelector(".number-box");
    const digit = key.dataset.key;
    const kept = box.selectionStart === box.selectionEnd ? box.value : "";
    box.value = digit === "delete" ? kept.slice(0, -1) : (kept + digit).slice(-2);
    box.focus({ preventScroll: true });
  };

  const typedIn = (form) => form.elements.cards.value.split(/[\s,+]+/);
  const names = (word, button) => word.toUpperCase().replace("10", "T") === button.dataset.pick;
  const markPicked = (form) => {
    form.querySelectorAll("[data-pick]").forEach((each) => {
      each.setAttribute("aria-pressed", typedIn(form).some((word) => names(word, each)));
    });
  };
  // A second tap puts a card back in the pack.
  const pickCard = (button) => {
    const typed = typedIn(button.form);
    const others = typed.filter((word) => !names(word, button));
    if (others.length === typed.length) others.push(button.dataset.pick.replace("T", "10"));
    button.form.elements.cards.value = others.join(" ").trim();
    markPicked(button.form);
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-sort]")) {
      sortCards(button.closest(".baize"));
      sortedHand = handOf(button.closest(".baize"));
      button.form?.querySelector(".number-box")?.focus();
    } else if (button?.matches("[data-key]")) {
      pressKey(button);
    } else if (button?.matches("[data-pick]")) {
      pickCard(button);
    }
  });
  document.addEventListener("input", ({ target }) => target.name === "cards" && markPicked(target.form));
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".number-box")) lastBox.set(target.form, target);
  });

  const prepare = () => {
    document.querySelectorAll(".picker").forEach((picker) => markPicked(picker.closest("form")));
    document.querySelectorAll(".baize:not([data-sorted])").forEach((baize) => {
      if (handOf(baize) !== sortedHand) return;
      sortCards(baize);
      baize.dataset.sorted = "";
    });
    // A touch screen has our own pad, so its keyboard need not rise over the cards.
    if (!matchMedia("(any-pointer: coarse)").matches) return;
    document.querySelectorAll(".number-box").forEach((box) => (box.inputMode = "none"));
  };
  document.addEventListener("htmx:before:process", prepare);
  prepare();
}
