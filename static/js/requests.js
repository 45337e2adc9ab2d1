// What happens around every htmx request: results are read out, and a failure can be retried.
{
  const failure = document.getElementById("failure");
  const announcer = document.getElementById("announcer");
  let retry = () => {};

  const fail = ({ sourceElement, sourceEvent }, message, status) => {
    // A page that polls will ask again by itself.
    if (!["submit", "click"].includes(sourceEvent?.type)) return;
    const stale = status >= 400 && status < 500 && status !== 429;
    retry = () => {
      if (stale) location.reload();
      else if (sourceElement.matches("form")) sourceElement.requestSubmit(sourceEvent.submitter);
      else sourceElement.click();
    };
    failure.querySelector("p").textContent = message;
    failure.querySelector("button").textContent = stale ? "Load the page again" : "Try again";
    failure.hidden = false;
    failure.querySelector("button").focus();
  };
  const unreachable = "The server did not answer. What you entered is still here.";

  failure.querySelector("button").addEventListener("click", () => {
    failure.hidden = true;
    retry();
  });
  document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx && fail(ctx, unreachable, 0));
  document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
    const { status, headers } = ctx.response;
    // 422 is a form sent back with its own message. Only plain text is ours: the rest is a proxy's.
    const ours = headers.get("Content-Type")?.startsWith("text/plain");
    if (status !== 422) fail(ctx, ours ? ctx.text : unreachable, status);
  });

  const heard = new WeakSet(document.querySelectorAll("[data-announce]"));
  document.addEventListener("htmx:after:swap", () => {
    failure.hidden = true;
    const news = [...document.querySelectorAll("[data-announce]")].filter((each) => !heard.has(each));
    news.forEach((each) => heard.add(each));
    if (news.length) announcer.textContent = news.map((each) => each.textContent).join(" ");
  });

  // On a shared laptop, Back after signing out must not bring a private page out of memory.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
}
