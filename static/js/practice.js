// The learner's time zone, and the sprint's clock.
{
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  if (!isSet()) {
    document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
    // This page was made without knowing the zone, so its day may be somebody else's.
    const day = document.querySelector("[data-day]")?.dataset.day;
    if (day && isSet() && Number(day) !== new Date().getDate()) location.reload();
  }

  // Each hand comes with the time left by the server's clock, and this counts down from that.
  let ticking;
  const startClock = () => {
    clearInterval(ticking);
    const clock = document.querySelector("[data-seconds-left]");
    if (!clock) return;
    const end = performance.now() + 1000 * clock.dataset.secondsLeft;
    ticking = setInterval(() => {
      const left = Math.max(0, (end - performance.now()) / 1000);
      clock.querySelector("[role=timer] b").textContent = Math.ceil(left);
      clock.querySelector("progress").value = left;
      if (left) return;
      clearInterval(ticking);
      clock.querySelector("[data-time-up]").click();
    }, 100);
  };
  document.addEventListener("htmx:after:swap", startClock);
  startClock();
}
