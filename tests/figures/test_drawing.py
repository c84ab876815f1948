"""The SVG is read back as a reader would read it: from the ticks."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st

from longhand.documents.charts import Axis, Chart, Line, Note, Panel, Points
from longhand.documents.drawing import lettering, paths, svg
from longhand.documents.drawing.scales import scale

RANDOM = np.random.default_rng(5)
X, NOISE = RANDOM.normal(size=(2, 30))
HOSTILE = ["<script>alert(1)</script>", "$x$ a|b 50% & #1_", '\\input{x} #read("x")', "é αβγ 学习时间", "]]> &amp; %s"]
DATA = {
    "ordinary": (X, X + NOISE),
    "tiny": (X * 1e-9, NOISE * 1e-49),
    "huge": (X * 1e49, NOISE * 1e30),
    "huge with little spread": (1e12 + X / 100, NOISE - 1e12),
    "spread of one float": (1 + np.sign(X) * 2e-16, 1e17 + 16 * np.sign(NOISE)),
    "constant x": (0 * X + 5, NOISE),
    "constant y": (X, 0 * X + 0.1),
    "all zero": (0 * X, 0 * X),
    "perfect fit": (np.arange(9), 2 * np.arange(9)),
    "one point": ([1], [2]),
    "two points": ([1, 2], [3, 5]),
    "leverage of one": ([0] * 9 + [1], NOISE[:10]),
    "ratings": tuple(RANDOM.integers(1, 6, (2, 3000))),
}


def plot(*marks):
    return Chart(Axis("x"), Axis("y"), [Panel(marks)])


def elements(drawing, tag):
    return list(ElementTree.fromstring(drawing).iter("{http://www.w3.org/2000/svg}" + tag))


def words(drawing):
    return ["".join(text.itertext()) for text in elements(drawing, "text")]


def number(label):
    return float(label.replace("−", "-").replace("\u2009", ""))


def read_points(drawing):
    """The data's coordinates of every marker, found from the first and last tick label of each axis."""
    ticks = [text for text in elements(drawing, "text") if re.fullmatch(r"−?[\d.]+", text.text or "")]
    across = [(float(t.get("x")), number(t.text)) for t in ticks if t.get("text-anchor") == "middle"]
    up = [(float(t.get("y")) - 3, number(t.text)) for t in ticks if t.get("text-anchor") == "end"]
    places = np.array(re.findall(r"M([\d.]+) ([\d.]+)(?:m|h\.01)", drawing), float)
    return np.transpose(
        [np.polyval(np.polyfit(*zip(*t, strict=True), 1), places[:, i]) for i, t in enumerate((across, up))]
    )


def test_points_stand_where_the_ticks_say():
    assert read_points(svg(plot(Points(X, NOISE)))) == pytest.approx(np.transpose([X, NOISE]), abs=0.005)


def test_a_crowd_has_bounded_size_and_keeps_its_outlier():
    x, y = np.random.default_rng(1).uniform(size=(2, 200_000))
    x[77], y[77] = 1.1, 1.2
    drawing = svg(plot(Points(x, y)))
    assert len(drawing) < 260_000
    assert np.abs(read_points(drawing) - [1.1, 1.2]).max(axis=1).min() < 0.002


@pytest.mark.parametrize("copies", [1, 1000])
def test_repeated_points_are_larger_and_the_key_says_so(copies):
    drawing = svg(plot(Points([1, 2, 2, 2, 3] * copies, [1, 5, 5, 5, 2] * copies)))
    radii = [float(radius) for radius in re.findall(r"m-([\d.]+) 0a", drawing)]
    assert radii[0] > 1.4 * radii[1] == 1.4 * radii[2]
    assert f"Larger markers: repeated points (up to {3 * copies})" in words(drawing)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", DATA)
def test_awkward_data_stays_on_the_page(gallery, case):
    figures = gallery(*DATA[case])
    assert len({figure.name for figure in figures}) == len(figures) >= 8
    for figure in figures:
        drawing = svg(figure.chart)
        assert not re.search(r"\bnan\b|\binf\b", drawing + figure.caption + figure.alt), figure.name
        assert not re.search(r"\d[.,]\d", figure.caption + figure.alt), figure.name
        height = float(ElementTree.fromstring(drawing).get("height").removesuffix("pt"))
        for path in ElementTree.fromstring(drawing).findall("{*}path"):
            for run in re.findall(r"M([-\d. ]+)", path.get("d")):
                x, y = np.array(run.split(), float).reshape(-1, 2).T
                assert 0 <= x.min() <= x.max() <= 400 and 0 <= y.min() <= y.max() <= height, figure.name


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text(gallery, name):
    for figure in gallery(X, NOISE, name, name):
        drawing = svg(figure.chart, decimal_comma=True)
        tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(drawing).iter()}
        assert tags <= {"svg", "rect", "path", "g", "text", "tspan"}
        assert " id=" not in drawing
        assert name in words(drawing) or figure.chart.x.label != name


def test_control_characters_do_not_break_the_xml():
    chart = Chart(Axis("a\x00b\nc\ud800\uffff"), Axis("y"), [Panel([Points(X, X)])])
    assert "a\ufffdb c\ufffd\ufffd" in words(svg(chart))


def test_a_long_name_keeps_both_ends():
    first, second = lettering.wrap("Start " + "word " * 5000 + "wave 2", 150, 10)
    assert first.startswith("Start") and second.endswith("wave 2")
    assert max(lettering.width(first, 10), lettering.width(second, 10)) <= 150


def test_decimal_commas_change_numbers_but_not_names():
    chart = Chart(Axis("v1.5"), Axis("y"), [Panel([Line([0, 1], [0, 1], label=("b = ", -2.3445))])])
    assert {"v1.5", "0,2", "b = −2,345"} <= set(words(svg(chart, decimal_comma=True)))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.floats(-9, 9), st.integers(-50, 50), st.floats(-13, 2), st.sampled_from([100, 190, 350]), st.booleans())
def test_tick_labels_tell_the_truth_at_any_scale(start, exponent, spread, length, across):
    low, reach = start * 10.0**exponent, 10.0 ** (exponent + spread)
    axis = scale(Axis("x"), (low, low + reach), length, across, False)
    unit = axis.unit.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    power = re.search(r"units of 10(-?\d+)", unit)
    origin = 0
    if found := re.search(r"(minus|plus) ([^,)]+)", axis.unit):
        digits = re.sub(r"(?: × )?10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", r"e\1", found[2])
        digits = digits.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
        origin = number("1" * digits.startswith("e") + digits) * (1 if found[1] == "minus" else -1)
    read = [origin + number(label) * 10.0 ** int(power[1] if power else 0) for label in axis.labels]
    assert read == pytest.approx(axis.ticks, rel=0, abs=reach / 20)
    assert 2 <= len(set(axis.labels)) == len(read) <= 17
    assert max(map(len, axis.labels)) <= 13


def test_notes_avoid_each_other():
    drawing = svg(plot(Points([0, 1, 2], [0, 1, 2]), *(Note(1, 1, f"row {n}") for n in range(5))))
    places = [(float(t.get("x")), float(t.get("y"))) for t in elements(drawing, "text") if "row" in t.text]
    assert len(places) == 5
    assert all(abs(a[0] - b[0]) > 22 or abs(a[1] - b[1]) > 8 for n, a in enumerate(places) for b in places[:n])


def test_a_line_is_cut_where_it_leaves_the_plot():
    with np.errstate(all="ignore"):
        x, y = paths.cut(np.array([0.0, 10, 20, 30]), np.array([5.0, 15, -5, 5]), 0, 10)
    assert paths.joined(x, y) == "M0.0 5.0 5.0 10.0 M12.5 10.0 17.5 0.0 M25.0 0.0 30.0 5.0 "


def test_typst_prints_every_figure_in_its_own_font(gallery, tmp_path):
    figures = gallery(X * 1e-9, NOISE)
    for figure in figures:
        (tmp_path / f"{figure.name}.svg").write_text(svg(figure.chart), encoding="utf-8")
    (tmp_path / "all.typ").write_text("".join(f'#image("{figure.name}.svg")' for figure in figures))
    pdf = typst.compile(tmp_path / "all.typ", ignore_system_fonts=True)
    assert set(re.findall(rb"/BaseFont ?/\w+\+([A-Za-z]+)", pdf)) == {b"LibertinusSerif"}


def test_describing_a_chart_imports_no_drawing_code():
    code = "import sys, longhand.illustrations; print([m for m in sys.modules if 'drawing' in m or 'ations.' in m])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
