"""Quizzes, read back by the rules of Moodle's and Canvas's importers."""

import html
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest

import longhand

BOX = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):(.*?)(?<!\\)\}")
NUMBER = r"-?\d+\.?\d*"


@pytest.fixture(scope="module")
def pack(kit):
    return kit.from_iq(students=3, quiz="moodle canvas")


def clozes(pack):
    questions = ElementTree.fromstring(pack.files["instructor/moodle.xml"]).findall("question")
    assert questions[0].get("type") == "category" and questions[0].findtext("category/text").startswith("$course$/top/")
    return [each.findtext("questiontext/text") for each in questions if each.get("type") == "cloze"]


def first_match(box, typed):
    for alternative in box.split("~"):
        credit, value, tolerance, feedback = re.fullmatch(
            rf"(=|%0%)({NUMBER}):({NUMBER})(?:#(.*))?", alternative
        ).groups()
        if abs(typed - float(value)) <= float(tolerance):
            return credit == "=", html.unescape(feedback or "")
    return False, ""


def test_moodle_accepts_the_answer_and_names_a_mistake(kit, pack):
    for text, row in zip(clozes(pack), kit.answers(pack), strict=True):
        boxes = dict(zip(pack.questions, BOX.findall(text), strict=True))
        assert sum(int(weight) for weight, _, _ in boxes.values()) == pack.marks
        assert boxes.pop("decision")[2] == "Reject H₀~=Do not reject H₀"
        for key, (_, _, box) in boxes.items():
            right = float(row[key])
            assert first_match(box, round(right, 2) if abs(right) > 1 else float(f"{right:.3g}"))[0]
            assert not first_match(box, right * 1.03)[0]
        x, y = kit.columns(pack, row["student"], "IQ", "Performance")
        is_right, feedback = first_match(boxes["slope"][2], (x - x.mean()) @ y / (len(y) * y.var()))
        assert not is_right and "predicts IQ from Performance" in feedback


def test_a_users_text_opens_no_box_and_no_tag():
    name = "<b>{1:SA:=x}~\\"
    data = {name: [1, 2, 4, 7], "y": [2, 3, 7, 8]}
    pack = longhand.worksheet(data, f"y ~ `{name}`", story=f"{name}\x0b]]>", ask="slope", quiz="moodle")
    (text,) = clozes(pack)
    assert text.count("{") == text.count("}") == 1 and "<b>" not in text
    assert "<b>" not in first_match(BOX.search(text)[3], 22 / 26)[1]


def items(pack):
    package = zipfile.ZipFile(io.BytesIO(pack.files["instructor/canvas.zip"]))
    for resource in ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}resource"):
        assert resource.get("type") == "imsqti_xmlv1p2"
        yield ElementTree.fromstring(package.read(resource.find("{*}file").get("href"))).findall(".//{*}item")


def test_canvas_has_a_quiz_for_each_sheet(kit, pack):
    for (opening, *questions), row in zip(items(pack), kit.answers(pack), strict=True):
        assert opening.findtext(".//{*}fieldentry") == "text_only_question" and "<table" in opening.findtext(
            ".//{*}mattext"
        )
        for item, key in zip(questions, pack.questions, strict=True):
            (condition,) = item.findall(".//{*}respcondition")
            if key == "decision":
                labels = {
                    each.get("ident"): each.findtext(".//{*}mattext") for each in item.findall(".//{*}response_label")
                }
                assert labels[condition.findtext(".//{*}varequal")] == "Do not reject H₀"
                continue
            factor = re.search(r"Multiply your answer by ([\d,]+)", item.findtext(".//{*}mattext"))
            right = float(row[key]) * (int(factor[1].replace(",", "")) if factor else 1)
            low, high = (float(condition.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte"))
            assert low <= right <= high and high - low < 0.03 * abs(right)


def test_canvas_never_gets_a_figure_that_it_would_make_zero():
    pack = longhand.worksheet({"problem": [{"given": "sp=3 ss_x=70000", "ask": "slope"}]}, quiz="canvas")
    ((_, item),) = items(pack)
    assert "Multiply your answer by 1,000" in item.findtext(".//{*}mattext")
    assert 0.042 < float(item.findtext(".//{*}vargte")) < 3 / 70 < float(item.findtext(".//{*}varlte")) < 0.044
