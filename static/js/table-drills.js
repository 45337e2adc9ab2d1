// Pegging asks for two numbers. With only the count given, Enter or the button moves on to the points.
document.addEventListener("click", (event) => {
  const button = event.target.closest(".pegging-answer button");
  const { count, points } = button?.form.elements ?? {};
  if (!count?.value || points.value || document.activeElement === points) return;
  event.preventDefault();
  points.focus({ preventScroll: true });
});
