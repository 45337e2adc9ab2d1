from playwright.sync_api import expect


def test_pegging_muggins_and_discards_run_from_the_keyboard_on_a_phone_sized_screen(open_page):
    page = open_page(viewport={"width": 360, "height": 640})
    for kind, keys in (("peg", "15\n2\n"), ("muggins", "4\n"), ("discard", "13\n")):
        page.goto(f"/drill/{kind}")
        expect(page.locator("[data-exercise] input:focus")).to_have_count(1)
        expect(page.locator("[data-exercise] .primary")).to_be_in_viewport(ratio=1)
        page.keyboard.type(keys)
        expect(page.locator(".outcome a")).to_be_focused()
        expect(page.locator(".baize")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.keyboard.press("Enter")
        expect(page.locator(f"[data-exercise={kind}] input:focus")).to_have_count(1)
