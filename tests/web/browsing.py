"""Short ways to use the page as a parent does."""

from playwright.sync_api import expect


def control(page, name):
    """The open panel's button of this name, or else the page's."""
    within = page.locator("dialog") if page.locator("dialog[open]").count() else page
    return within.get_by_role("button", name=name, exact=True).or_(within.get_by_role("link", name=name, exact=True))


def tap(page, *names):
    for name in names:
        control(page, name).tap()


def double_tap(page, target):
    """Two taps on one spot, whatever has come to lie there after the first."""
    target.tap(trial=True)
    box = target.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


def settled(page):
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
