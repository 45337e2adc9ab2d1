"""Each kind of page that the tour met, as a browser lays it out."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import PHONE

AXE = Axe().axe_script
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
    page.add_init_script(AXE)
    laptop, faults = page.viewport_size, []
    for stop in stops:
        # The page as it was sent, since many are the reply to a POST.
        html = stop.page.response.text
        page.route(
            "/stop",
            lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
            times=1,
        )
        page.set_viewport_size(laptop)
        page.emulate_media(color_scheme="light")
        page.goto("/stop")
        found = page.evaluate(VIOLATIONS)
        page.set_viewport_size(PHONE["viewport"])
        page.emulate_media(color_scheme="dark")
        found += page.evaluate(VIOLATIONS, SECOND_LOOK)
        found += ["wider than a phone"] * page.evaluate(TOO_WIDE)
        faults += [f"{stop}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)
