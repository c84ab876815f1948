"""The pieces that every test shares: the level, the decision and the wording."""

from longhand.core.entries import text
from longhand.core.expressions import Expression
from longhand.core.functions import absolute, exceeds, sqrt
from longhand.core.quantities import NOT_NEGATIVE, PROPORTION, Quantity
from longhand.core.sheet import Sheet
from longhand.recipes.lookups import area_above_f, area_above_t, area_beyond_t, critical_f, critical_t, critical_z

alpha = Quantity("alpha", "α", within=PROPORTION)


def hypotheses(sheet: Sheet, null: str, alternative: str, **parts: object) -> None:
    sheet.points([text(f"$H_0$: {null}", **parts), text(f"$H_1$: {alternative}", **parts)])
    sheet.say("The significance level is {alpha:is}.")


def decision_by(statistic: Expression, critical: Expression, key: str = "decision") -> Quantity:
    decision = Quantity(
        key,
        '"decision"',
        "Decision",
        exceeds(statistic, critical),
        "Reject $H_0$ when the statistic passes its critical value, which is when $p$ is below {alpha}.",
    )
    # The p value that goes with it is found in the book by key: decision_change has p_change.
    decision.route("from_p", exceeds(alpha, Quantity(key.replace("decision", "p"), "p")))
    decision.mistake(
        "decision_reversed",
        exceeds(critical, statistic),
        "Reject $H_0$ only when the statistic passes its critical value, which is when $p$ is below {alpha}.",
    )
    return decision


def state_decision(sheet: Sheet, decision: Quantity, claim: str) -> None:
    """`claim` is what the alternative hypothesis says, such as "{x_name} helps to predict {y_name}"."""
    if sheet.value(decision) == "reject":
        sheet.conclude(f"Reject $H_0$ at {{alpha:is}}: there is evidence that {claim}.")
    elif sheet.value(decision) == "retain":
        sheet.conclude(f"Do not reject $H_0$ at {{alpha:is}}: these data give too little evidence that {claim}.")


def f_ratio(key: str, symbol: str, name: str, top: Expression, bottom: Expression, purpose: str) -> Quantity:
    ratio = Quantity(key, symbol, name, top / bottom, purpose, within=NOT_NEGATIVE)
    ratio.mistake("f_upside_down", bottom / top, "The error goes on the bottom.")
    return ratio


def critical_f_for(df_top: Quantity, df_bottom: Quantity, key: str = "f_critical") -> Quantity:
    critical = Quantity(
        key,
        "F_crit",
        "Critical value of F",
        critical_f(alpha, df_top, df_bottom),
        "From a table of $F$: the value that chance alone passes with probability {alpha}.",
        within=NOT_NEGATIVE,
    )
    critical.mistake(
        "df_swapped", critical_f(alpha, df_bottom, df_top), "The top line's df picks the table's column, not its row."
    )
    critical.mistake(
        "alpha_halved", critical_f(alpha / 2, df_top, df_bottom), "An $F$ test has one tail, so use all of {alpha}."
    )
    critical.mistake("t_for_f", critical_t(alpha / 2, df_bottom), "That comes from the table of $t$. Use that of $F$.")
    return critical


def p_value(key: str, symbol: str, name: str, area: Expression, about: Quantity | None = None) -> Quantity:
    p = Quantity(
        key,
        symbol,
        name,
        area,
        "The chance of a statistic at least this extreme if the null hypothesis were true.",
        within=PROPORTION,
        about=about,
        is_probability=True,
    )
    p.mistake("other_side", 1 - p, "That is the area on the other side. Take the area in the tail.")
    return p


def p_of_f(f: Quantity, df_top: Quantity, df_bottom: Quantity, key: str = "p", symbol: str = "p") -> Quantity:
    p = p_value(key, symbol, "p value", area_above_f(f, df_top, df_bottom))
    p.mistake("one_tail_for_two", p / 2, "That is half of it. The area above $F$ already covers both directions.")
    p.mistake("df_swapped", area_above_f(f, df_bottom, df_top), "The top line's df comes first.")
    return p


def t_of_r(r: Quantity, df: Quantity) -> Expression:
    return r * sqrt(df) / sqrt(1 - r**2)


def critical_t_for(df: Quantity, key: str = "t_critical") -> Quantity:
    """For two tails, or for an interval."""
    critical = Quantity(
        key,
        "t_crit",
        "Critical value of t",
        critical_t(alpha / 2, df),
        "From a table of $t$: the value that leaves half of {alpha} in each tail.",
        within=NOT_NEGATIVE,
    )
    critical.mistake("z_for_t", critical_z(alpha / 2), "That is the normal value. An estimated spread calls for $t$.")
    critical.mistake("one_tail_for_two", critical_t(alpha, df), "Two tails share {alpha}, so look up half of it.")
    return critical


def p_of_t(t: Quantity, df: Quantity, key: str, symbol: str, name: str, about: Quantity | None = None) -> Quantity:
    """For two tails."""
    p = p_value(key, symbol, name, area_beyond_t(t, df), about)
    p.mistake("one_tail_for_two", area_above_t(absolute(t), df), "That is one tail. Count both.")
    return p


def interval(key: str, centre: Quantity, critical: Quantity, se: Quantity, what: str) -> tuple[Quantity, Quantity]:
    """centre ± critical × se. `key` holds {} where "low" or "high" goes."""
    limits = []
    for end, symbol, side, with_margin in (
        ("low", "LL_#", "Lower", Expression.__sub__),
        ("high", "UL_#", "Upper", Expression.__add__),
    ):
        limit = Quantity(
            key.replace("{}", end, 1),
            symbol,
            f"{side} {{level}}% limit for {what}",
            with_margin(centre, critical * se),
            f"Go the critical number of standard errors {'below' if end == 'low' else 'above'} the estimate.",
            about=centre,
            words=centre.words,
        )
        limit.mistake(
            "critical_left_out", with_margin(centre, se), "Multiply the standard error by the critical value."
        )
        limit.mistake("limits_swapped", 2 * centre - limit, "That is the other limit. The lower one is the smaller.")
        limits.append(limit)
    return limits[0], limits[1]
