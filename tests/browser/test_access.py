import pytest

pytestmark = pytest.mark.browser


def states(page):
    """Puts the page in each of the states in which a visitor meets it."""
    yield "solution"
    page.tab("Check my work")
    for key, typed in {"sp": "-28.92", "slope": "-0.0440", "intercept": "82.35", "f": "one"}.items():
        page.fill(f"#answer-{key}", typed)
    page.press_button("Check my work")
    yield "check"
    page.tab("Practise")
    page.press_button("Show this step")
    page.press_button("Hint")
    yield "practise"
    page.tab("Class pack")
    if page.is_hidden("#problem"):
        page.click("#unfold")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    yield "pack"
    page.enter("#field-alpha", "much")
    yield "error"
    for source in ("File", "Type", "Summary"):
        page.get_by_role("radio", name=source).check()
        page.settle()
        yield source


@pytest.mark.parametrize("width", [1280, 320])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(page, axe, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate(axe)
    for state in states(page):
        page.evaluate("scrollTo(0, 0)")
        violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == [], state
        assert page.evaluate("document.documentElement.scrollWidth") <= width, state


def test_the_keyboard_alone_reaches_and_checks_an_answer(page):
    page.focus("#skip")
    for key in ("Enter", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    page.settle()
    assert page.focused == "tab-check"
    assert page.get_attribute("#tab-check", "aria-selected") == "true"
    for _ in range(10):
        if page.focused != "answer-sum_x":
            page.keyboard.press("Tab")
    page.keyboard.type("1399\n")
    page.settle()
    assert page.focused == "answer-sum_x"
    assert page.said_of("#answer-sum_x") == "Right."
