"""What every t test shares: its tails, its critical value and decision, and the interval for a mean."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from longhand.core.expressions import Expression, Function
from longhand.core.functions import absolute, sqrt
from longhand.core.quantities import COUNT, NOT_NEGATIVE, Quantity
from longhand.core.sheet import Sheet
from longhand.recipes.lookups import area_above_t, area_below_t, area_beyond_t, critical_t, critical_z
from longhand.recipes.moments import Summary
from longhand.recipes.significance import (
    alpha,
    critical_t_for,
    decision_by,
    hypotheses,
    interval,
    p_of_t,
    p_value,
    state_decision,
)

Tails = Literal["two", "less", "greater"]
_RELATIONS = {"two": "≠", "less": "<", "greater": ">"}
_COMPARISONS = {"two": "differs from", "less": "is below", "greater": "is above"}

mu = Quantity("mu", "μ_0", "Value under test")


def standard_error_of_mean(scores: Summary) -> Quantity:
    se = Quantity(
        "se",
        "SE",
        "Standard error of the mean",
        scores.sd / sqrt(scores.n),
        "How much the mean would vary from one sample to the next.",
        within=NOT_NEGATIVE,
        about=scores.mean,
        from_variance=sqrt(scores.variance / scores.n),
    )
    se.mistake("s_for_se", scores.sd, "That is the spread of the scores. Divide it by the root of {n}.")
    se.mistake("no_root_of_n", scores.sd / scores.n, "Divide by the square root of {n}.")
    se.mistake("variance_for_sd", scores.variance / sqrt(scores.n), "The top line is the standard deviation.")
    se.mistake("no_root", se**2, "That is the variance of the mean. Take its square root.")
    return se


def df_of_mean(n: Quantity) -> Quantity:
    df = Quantity("df", "df", "Degrees of freedom", n - 1, "Estimating the mean uses up one.", within=COUNT)
    df.mistake("df_n", n, "Take one away for the mean that was estimated.")
    df.mistake("df_n_less_two", n - 2, "Only one mean was estimated, so only one is used up.")
    return df


def limits_for(centre: Quantity, critical: Quantity, se: Quantity, what: str) -> tuple[Quantity, Quantity]:
    low, high = interval("ci_{}", centre, critical, se, what)
    low.symbol, high.symbol = "LL", "UL"
    return low, high


def t_ratio(departure: Expression, se: Quantity) -> Quantity:
    t = Quantity("t", "t", "t statistic", departure / se, "How many standard errors the result lies from $H_0$.")
    t.mistake("t_upside_down", se / departure, "The standard error goes on the bottom.")
    t.mistake("t_over_variance", departure / se**2, "Divide by the standard error, not by its square.")
    return t


def effect_size(departure: Expression, sd: Quantity, variance: Quantity, se: Quantity) -> Quantity:
    d = Quantity(
        "cohens_d",
        "d",
        "Cohen's d",
        departure / sd,
        "The difference in standard deviations. Unlike $t$, it does not grow with the sample.",
    )
    d.mistake("d_over_se", departure / se, "That is $t$. Divide by the standard deviation, not the standard error.")
    d.mistake("d_over_variance", departure / variance, "Divide by the standard deviation, not the variance.")
    d.convention("d_without_sign", absolute(d), "Many books give {cohens_d} without its sign.")
    return d


def size_of_effect(sheet: Sheet, effect: Quantity, benchmarks: Sequence[str]) -> None:
    """`benchmarks` are where Cohen's small, medium and large begin."""
    if (value := sheet.value(effect)) is not None:
        passed = sum(abs(value) >= Fraction(mark) for mark in benchmarks)
        sheet.explain(
            "By Cohen's rough guide ({small} small, {medium} medium, {large} large), this effect is {size}.",
            **dict(zip(("small", "medium", "large"), map(Fraction, benchmarks), strict=True)),
            size=("less than small", "small", "medium", "large")[passed],
        )


class TTest:
    """From a t and its degrees of freedom to a decision. With `either_sign`, books differ on which way to subtract."""

    def __init__(self, t: Quantity, df: Quantity, tails: Tails, either_sign: bool = False) -> None:
        self.t, self.df, self.tails, self.either_sign = t, df, tails, either_sign
        self.comparison = _COMPARISONS[tails]
        if tails == "two":
            self.critical = self.for_interval = critical_t_for(df)
        else:
            self.critical = _critical_for_one_tail(df)
            self.for_interval = critical_t_for(df, "t_interval").but(symbol="t_CI", name="Value of t for the interval")
        if tails != "greater" or either_sign:
            self.critical.convention(
                "negative_critical", -self.critical, "That is where the lower tail begins.", carries=tails != "two"
            )
        self.p, self.decision = self._outcome(t)
        self.quantities = alpha, t, df, self.critical, self.p, self.decision, self.for_interval

    def _outcome(self, t: Expression) -> tuple[Quantity, Quantity]:
        extremity = {"two": absolute(t), "less": -t, "greater": t}[self.tails]
        decision = decision_by(extremity, _with_sign(1)(self.critical))
        if self.tails == "two":
            return p_of_t(self.t, self.df, "p", "p", "p value"), decision
        p = p_value("p", "p", "p value", (area_above_t if self.tails == "greater" else area_below_t)(t, self.df))
        both = area_beyond_t(t, self.df)
        p.mistake("two_tails_for_one", both, "That is both tails. Count only the one that $H_1$ names.")
        return p, decision

    def hypotheses(self, sheet: Sheet, parameter: str, value: str, null: str, alternative: str) -> None:
        sheet.section("hypotheses", "Hypotheses")
        hypotheses(
            sheet,
            f"{parameter} = {value}. In the population, {null}.",
            f"{parameter} {_RELATIONS[self.tails]} {value}. In the population, {alternative}.",
        )

    def decide(self, sheet: Sheet, claim: str) -> None:
        sheet.section("test", "The t test")
        t = sheet.value(self.t)
        if t and self.either_sign and self.tails != "two":
            # Whoever subtracts the other way must look in the other tail too, and so reaches the same p and decision.
            for quantity in self._outcome(_with_sign(1 if t > 0 else -1)(self.t)):
                sheet.working.formulas.pop(quantity.key, None)
                sheet.working.define(quantity)
        sheet.work(self.t, self.df, self.critical, self.p, self.decision)
        sheet.highlight(self.t, self.df, self.critical, self.decision)
        state_decision(sheet, self.decision, claim)
        if self.tails != "two" and t and (t > 0) != (self.tails == "greater"):
            sheet.conclude(
                "The result runs the opposite way to $H_1$. Check that $H_1$ is the one in your problem; "
                f"`--tails {'greater' if t > 0 else 'less'}` tests the other direction."
            )
        facts = {"df": (self.df,), "observed": self.t, "critical": self.critical, "alpha": alpha, "tails": self.tails}
        sheet.illustrate("null_distribution", kind="t", **facts)

    def in_apa_style(self, sheet: Sheet) -> str:
        df = "{df:value}" if (sheet.value(self.df) or 0) % 1 == 0 else "{df:2}"
        return f"$t$({df}) = {{t:2}}, {{p:apa}}" + " (one-tailed)" * (self.tails != "two")

    def was(self, sheet: Sheet) -> str:
        """As in "the mean was not significantly above 100"."""
        direction = self.tails if self.tails != "two" else "greater" if (sheet.value(self.t) or 0) > 0 else "less"
        side = "above" if direction == "greater" else "below"
        if sheet.value(self.decision) == "reject":
            return f"was significantly {side}"
        return "did not differ significantly from" if self.tails == "two" else f"was not significantly {side}"

    def interval_and_effect(self, sheet: Sheet, limits: Sequence[Quantity], d: Quantity) -> None:
        sheet.section("interval", "Confidence interval")
        sheet.work(*limits)
        if self.tails != "two" and sheet.knows(*limits):
            sheet.say("The interval has two ends, so it shares {alpha} between them, although the test has one tail.")
        sheet.section("effect", "Effect size")
        sheet.work(d)
        sheet.highlight(d)
        size_of_effect(sheet, d, ("0.2", "0.5", "0.8"))

    def report(self, sheet: Sheet, finding: str, limits: Sequence[Quantity], d: Quantity, what: str) -> None:
        """`finding` holds {was}, and `what` names the thing that the interval is for."""
        sheet.section("report", "Reporting it")
        if sheet.knows(self.decision):
            sheet.conclude(
                f"{finding}, {self.in_apa_style(sheet)}"
                + ", $d$ = {cohens_d:2}" * sheet.knows(d)
                + "."
                + f" {what}, {{level}}% CI [{{ci_low:2}}, {{ci_high:2}}]." * sheet.knows(*limits),
                was=self.was(sheet),
            )


def mean_and_sd(sheet: Sheet, scores: Summary) -> str:
    """As a report gives them, or nothing if they are not known."""
    known = sheet.knows(scores.mean, scores.sd)
    return f" ($M$ = {{{scores.mean.key}:2}}, $SD$ = {{{scores.sd.key}:2}})" * known


def _with_sign(sign: int) -> Function:
    """It prints as its argument and leaves ours unchanged. It turns round a figure with another book's sign."""
    return Function("with_sign", "", lambda value: sign * abs(value), "number")


def _critical_for_one_tail(df: Quantity) -> Quantity:
    critical = critical_t_for(df).but(
        critical_t(alpha, df), purpose="From a table of $t$: the value that leaves all of {alpha} in one tail."
    )
    critical.mistake("z_for_t", critical_z(alpha), "That is the normal value. An estimated spread calls for $t$.")
    critical.mistake(
        "two_tails_for_one", critical_t(alpha / 2, df), "This test has one tail, which takes all of {alpha}."
    )
    return critical
