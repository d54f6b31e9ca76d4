"""From a dropped log and email to who opened the link, with the chart by mouse, keyboard and touch."""

import json

from playwright.sync_api import expect

from helpers.browsing import assert_accessible

PHISH = "https://paypal.com@evil.example/login"
EMAIL = f"From: it@bank.example\nSubject: Your account\nDate: 12 Jan 2026 00:05 +0000\n\nSee {PHISH}\n"
MIDNIGHT = 1768176000
# One request each ten minutes, for twelve hours.
LOG = "".join(
    f"{MIDNIGHT + 600 * number}.000 50 10.0.0.{number % 4} TCP_MISS/200 400 GET "
    f"{PHISH if number in (9, 42) else 'https://shop.example/'} - HIER_DIRECT/203.0.113.9 text/html\n"
    for number in range(72)
)


def test_who_opened_the_link(app):
    page = app.page
    app.restyle("light", 1200)
    app.drop(**{"access.log": LOG.encode(), "a.eml": EMAIL.encode()})
    table, plot = app.scanned(), page.get_by_role("slider", name="Events over time")
    events = page.get_by_role("region", name="Timeline")
    expect(table).to_contain_text("10.0.0.1 and 1 more2026-01-12 00:05 to 07:00 UTC")

    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.505, box["y"] + 30)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"] + 30)
    page.mouse.up()
    expect(table).to_contain_text("10.0.0.22026-01-12 07:00 UTC")
    app.button("Timeline").click()
    expect(events).to_contain_text("36 events")
    assert_accessible(page)

    plot.press("Escape")
    expect(events).to_contain_text("1 to 50 of 73 events")
    app.button("Later").click()
    expect(events).to_contain_text("51 to 73 of 73 events")
    for key in ("Home", "Shift+ArrowRight", "Enter"):
        plot.press(key)
    expect(page.get_by_text("Events per 30 seconds, 2026-01-12 00:00 to 00:20 UTC.")).to_be_visible()
    expect(events.get_by_role("listitem")).to_have_count(3)
    app.button("All times").click()

    app.restyle("dark", 375)
    app.box("Filter").fill("domain:evil.example")
    expect(events.get_by_role("listitem")).to_contain_text(["Your account", "10.0.0.1", "10.0.0.2"])
    lines = app.downloaded("Export timeline as JSON Lines").splitlines()
    assert [json.loads(line)["client"] for line in lines] == [None, "10.0.0.1", "10.0.0.2"]
    plot.scroll_into_view_if_needed()
    box, session = plot.bounding_box(), page.context.new_cdp_session(page)
    for kind, shares in (("Start", [0.1]), ("Move", [0.3]), ("Move", [0.5]), ("End", [])):
        points = [{"x": box["x"] + box["width"] * share, "y": box["y"] + 30} for share in shares]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(events.get_by_role("listitem")).to_have_count(1)
    assert_accessible(page)
    app.button("Crack event 1").click()
    expect(app.destination).to_contain_text("evil.example")
