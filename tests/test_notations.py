import pytest

import longhand
from longhand.documents.notation import BUILT_IN

# As an instructor wrote it for format 1. It must open in every later release.
FORMAT_1 = """
format = 1
based_on = "kutner"
method = "totals"
line = "slope first"
[letters]
X = "u"
[symbols]
slope = "m"
intercept = "c"
ss_error = "RSS"
[words]
slope = "gradient"
"""


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_notation_changes_no_result_and_its_symbols_can_be_typed_back(iq, examples, name):
    solution = longhand.regress("iq.csv", "Performance ~ IQ", notation=name)
    for key in ("slope", "intercept", "ss_regression", "ss_error", "ms_error", "f"):
        assert solution[key].value == iq[key].value
        answer = solution.check({solution[key].symbol: iq[key].shown}).answers[0]
        assert (answer.key, answer.message) == (key, "Right.")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("behavioural", "Ŷ = −0.01318·X + 79.03"),
        ("introductory", "b₁ = r·s_y / s_x"),
        ("kutner", "SSR = SSTO − SSE"),
        ("wooldridge", "SSE = SST − SSR"),
        ("a-level", "S_xy = Σxy − Σx·Σy / n"),
        ("calculator", "a = S_xy / S_xx"),
    ],
)
def test_each_tradition_reads_as_its_books_do(examples, name, printed):
    text = longhand.regress("iq.csv", "Performance ~ IQ", notation=name).to_text()
    assert printed in text
    assert "SS_a" not in text


def test_an_instructors_own_file(examples):
    (examples / "ours.toml").write_text(FORMAT_1)
    text = longhand.regress("iq.csv", "Performance ~ IQ", notation="ours.toml").to_text()
    for printed in ("Ŷ₁ = m·u₁ + c", "Gradient", "SSR = SSTO − RSS", "Σu·ΣY / n"):
        assert printed in text


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("symbol = 1", "Did you mean “symbols”"),
        ("[symbols]\nslope = m", "double quotes"),
        ('[symbols]\nslop = "m"', "Did you mean “slope”"),
        ('total = "both"', "“uncorrected” or “corrected”"),
        ('method = "guess"', "no method called “guess”"),
        ("format = 2", "newer longhand"),
    ],
)
def test_a_faulty_file_is_refused(examples, content, words):
    (examples / "ours.toml").write_text(content)
    with pytest.raises(longhand.InputError, match=words):
        longhand.regress("iq.csv", "Performance ~ IQ", notation="ours.toml")


@pytest.mark.parametrize("symbol", ["<script>", r"\\input{x}", "((({_", "#1_^$", "a|b"])
def test_any_symbol_stays_text(examples, symbol):
    (examples / "ours.toml").write_text(f'[symbols]\nslope = "{symbol}"\n[words]\nslope = "{symbol}"')
    solution = longhand.regress("iq.csv", "Performance ~ IQ", notation="ours.toml")
    assert "<script" not in solution.to_html() + solution.to_markdown()
    assert r"\input{" not in solution.to_latex()
    solution.save("out.pdf", figures=False, sections="equation")
