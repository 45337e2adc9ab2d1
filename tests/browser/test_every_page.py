"""Each kind of page that the tour met, as a browser lays it out."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import LAPTOP, PHONE

# One document serves for them all: many are replies to a POST, and axe is slow until it warms up.
SHOW = """(html) => {
  const sent = new DOMParser().parseFromString(html, "text/html");
  document.title = sent.title;
  document.body.replaceWith(sent.body);
}"""
VIOLATIONS = """async (only) => {
  const options = {resultTypes: ["violations"], preload: false, ...(only && {runOnly: only})};
  const {violations} = await axe.run(options);
  return violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}"""
TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
#: What a change of colours or of width can break.
SECOND_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]


def test_axe_finds_nothing_in_light_or_dark_and_a_phone_needs_no_sideways_scroll(tour, page):
    stops = [stop for stop in tour.stops if stop.looks_new]
    assert len(stops) > 100
    page.goto("/privacy")
    page.evaluate(Axe().axe_script)
    faults = []
    for scheme, screen, rules in (("light", LAPTOP, None), ("dark", PHONE, SECOND_LOOK)):
        page.set_viewport_size(screen["viewport"])
        page.emulate_media(color_scheme=scheme)
        for stop in stops:
            page.evaluate(SHOW, stop.page.response.text)
            found = page.evaluate(VIOLATIONS, rules) + ["too wide"] * page.evaluate(TOO_WIDE)
            faults += [f"{stop}, {scheme}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
