import pytest

pytestmark = pytest.mark.browser


def test_each_diagnosis_is_beside_its_box(page):
    page.tab("Check my work")
    for key, typed in {"mean_x": "107,62", "slope": "-0.0440", "intercept": "82.35", "f": "one"}.items():
        page.fill(f"#answer-{key}", typed)
    page.select_option("#answer-decision", "retain")
    page.press_button("Check my work")
    assert page.said_of("#answer-mean_x") == page.said_of("#answer-decision") == "Right."
    assert "predicts IQ from Performance" in page.said_of("#answer-slope")
    assert "Follows from your" in page.said_of("#answer-intercept")
    assert "must be one number" in page.said_of("#answer-f")
    assert "0.01318" not in page.inner_text("#check")

    page.fill("#answer-f", "")
    page.press("#answer-f", "Enter")
    page.settle()
    assert page.focused == "answer-slope"
    page.check("#reveal")
    page.settle()
    assert "0.01318" in page.said_of("#answer-slope")
    assert page.saved("Save as PDF")[1].startswith(b"%PDF-")
    page.fill("#answer-slope", "-0.0132")
    assert page.said_of("#answer-slope") == ""


def test_practice_with_a_slip_a_hint_a_reveal_and_a_skip(page):
    def answer(typed):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(f"{typed}\n")
        page.settle()

    page.tab("Practise")
    assert page.text_content("#question-label") == "Total of IQ"
    assert "1399" not in page.inner_text("#practise")
    page.focus("#question-answer")
    answer(1299)
    assert "Not yet" in page.text_content("#question-talk")
    page.press_button("Hint")
    assert "Add up the IQ column" in page.text_content("#question-talk")
    answer(1399)
    assert page.text_content("#question-label") == "Total of Performance"
    assert page.input_value("#question-answer") == ""
    page.press_button("Show this step")
    assert "1009" in page.text_content("#practice-done")
    page.press_button("Skip")
    assert page.text_content("#question-count").startswith("Step 4 of")
    page.press_button("Start again")
    assert page.text_content("#question-count").startswith("Step 1 of")


def test_practice_ends_with_a_summary(page):
    figures = {"score": "130", "mean_x": "100", "sd_x": "15"}
    page.follow(
        page.link_to({"calculation": "describe", "source": "figures", "form": "score", "figures": figures}, "practise")
    )
    while page.is_visible("#question"):
        page.press_button("Show this step")
    assert "revealed" in page.inner_text("#practice-summary")
    assert page.focused == "practice-summary"
