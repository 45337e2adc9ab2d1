// Sitting a quiz: its clock, keeping the question in sight, and double taps.
{
  // Each question comes with the time left by the server's clock, which alone decides.
  let ticking;
  const startClock = () => {
    clearInterval(ticking);
    const clock = document.querySelector("[data-quiz-left]");
    if (!clock) return;
    // Unlike performance.now, the date runs on while a laptop's lid is shut.
    const end = Date.now() + 1000 * clock.dataset.quizLeft;
    ticking = setInterval(() => {
      const left = Math.ceil((end - Date.now()) / 1000);
      const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.firstElementChild.textContent = left > 0 ? `${digits} left` : "Time is up";
      if (left <= 3600) clock.hidden = false;
      if (left <= 60 && !clock.classList.contains("ending")) {
        clock.classList.add("ending");
        document.getElementById("announcer").textContent += " Less than a minute is left.";
      }
      // The server may know of extra time, so ask it. With no connection the page must stay.
      if (left > -clock.dataset.grace || !navigator.onLine) return;
      clearInterval(ticking);
      location.reload();
    }, 250);
  };
  document.addEventListener("htmx:after:swap", startClock);
  startClock();

  // On a short screen the focus alone would scroll the answer box into sight, and the cards out.
  const showQuestion = () => {
    const quiz = document.querySelector(".quiz");
    if (!quiz) return;
    const controls = quiz.querySelector(".answer-row, .claim-names");
    const news = [quiz.querySelector(":focus"), quiz.querySelector(".hints > :last-child, .error")];
    const fits = (each) => !each || each.getBoundingClientRect().bottom <= innerHeight;
    if (quiz.getBoundingClientRect().top >= 0 && [controls, ...news].every(fits)) return;
    quiz.scrollIntoView();
    news.forEach((each) => each?.scrollIntoView({ block: "nearest" }));
  };
  document.addEventListener("htmx:after:swap", () => requestAnimationFrame(showQuestion));
  requestAnimationFrame(showQuestion);

  // The next question can arrive between the two halves of a double tap, with its own button
  // under the finger. The second half must not answer it.
  let lastTap = null;
  document.addEventListener("keydown", () => (lastTap = null));
  document.addEventListener("input", () => (lastTap = null));
  document.addEventListener("click", (event) => {
    const form = event.target.closest("#quiz button:not([type=button])")?.form;
    const tap = form && event.detail ? { action: form.action, at: event.timeStamp } : null;
    if (tap && lastTap && tap.action !== lastTap.action && tap.at - lastTap.at < 600) event.preventDefault();
    lastTap = tap;
  });
}
