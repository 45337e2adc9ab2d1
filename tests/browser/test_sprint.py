from playwright.sync_api import expect

from tests.browser.test_learning import worth


def test_a_sprint_runs_from_the_keyboard_and_ends_by_itself(page, clock):
    page.goto("/practice/sprint")
    page.get_by_role("button", name="Start the clock").press("Enter")
    for turn in range(2):
        expect(page.locator(f"#turn-{turn}-total")).to_be_focused()
        clock.advance(seconds=29.5)
        page.keyboard.type(str(worth(page)))
        page.keyboard.press("Enter")
    expect(page.get_by_role("timer")).to_have_text("1 s left")
    clock.advance(seconds=1)
    expect(page.get_by_role("heading", name="You scored 2")).to_be_focused()
    page.get_by_role("link", name="Progress", exact=True).click()
    expect(page.locator(".lede")).to_contain_text("In 2 hands you have given away no points.")
