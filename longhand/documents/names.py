"""Finds the quantity that someone means by a name: its key, a symbol from any book, or a common spelling."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache

from longhand.core.errors import InputError, nearest, quoted
from longhand.core.quantities import Book, Quantity
from longhand.documents.notation import BUILT_IN, Notation, load_notation
from longhand.documents.typesetting import Typesetter
from longhand.documents.writers.linear import linear

_SPELT_OUT = str.maketrans(
    {"Σ": "sum", "∑": "sum", "\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "′": "t", "'": "t", "−": "-"}
    | {"α": "alpha", "β": "beta", "η": "eta", "θ": "theta", "μ": "mu", "σ": "sigma", "χ": "chi", "Δ": "delta"}
    | {"ν": "nu", "φ": "phi"}
)

# Each key's everyday names, as `plain_spelling` leaves them. Where two share a name, the first wins.
_COMMON = {
    "slope": "gradient b1 beta1 betahat1 beta1hat regressioncoefficient",
    "intercept": "constant c yintercept b0 beta0 betahat0 beta0hat",
    "se_estimate": "s se see rmse sigma syx rse",
    "ms_error": "mse msres msresid msresidual s2",
    "mean_x": "xbar mx xmean meanofx mean m",
    "mean_y": "ybar my ymean meanofy grandmean gm",
    "sum_x": "totalx sum",
    "sp": "sxy ssxy spxy scp sumofproducts",
    "ss_x": "sxx ssxx ss",
    "ss_y": "syy ssyy sstotal sst ssto tss sstot",
    "sum_y2": "sstotal yty",
    "sd_x": "sx sd s stdev standarddeviation",
    "sd_y": "sy",
    "variance_x": "varx var variance s2 sx2",
    "variance_y": "vary sy2",
    "covariance": "cov covxy sxy",
    "r": "correlation rxy pmcc pearsonr",
    "r_squared": "r2 rsq rsquare",
    "adj_r_squared": "adjr2 r2adj adjustedr2 adjrsq adjustedrsquared",
    "fitted": "yhat predicted fittedvalues",
    "residuals": "e residual resid",
    "squared_residuals": "e2",
    "ss_regression": "ssreg ssmodel ssm ssexplained ess ssr",
    "ss_error": "sse ssres ssresid ssresidual rss ssr",
    "df_regression": "dfreg dfmodel df1 dfm",
    "df_error": "dfe dfres dfresid dfresidual df2 df",
    "ms_regression": "msreg msmodel msm msr",
    "ss_between": "ssb ssg ssbg sstreatment sstr",
    "ss_within": "ssw sswg sse sserror",
    "df_between": "dfb df1",
    "df_within": "dfw df2 dfe dferror",
    "ms_between": "msb msg mst mstr",
    "ms_within": "msw mse mserror",
    "eta_squared": "eta2",
    "f": "fratio fstat fstatistic fobs fvalue",
    "f_critical": "fcrit fcv criticalf",
    "t_critical": "tcrit tcv criticalt",
    "t_slope": "t tb tstat",
    "p": "pvalue sig",
    "se_slope": "seb sb seb1 sb1 se standarderror",
    "se_intercept": "sea sa seb0 sb0",
    "slope_ci_low": "cilow",
    "slope_ci_high": "cihigh",
    "prediction": "yhat predicted ypred probability prob phat pihat p mu muhat",
    "linear_predictor": "eta logit logodds",
    "odds_ratio": "expb",
    "rate_ratio": "irr expb",
    "z_slope": "z wald",
    "chi_square": "g2 chi2 chisq lr lrt",
    "log_likelihood": "ll loglik logl",
    "pseudo_r_squared": "r2 pseudor2 mcfadden",
    "decision": "conclusion",
    "cohens_d": "d",
    "t": "tstat tobs tobt tvalue",
    "se": "sem sed sediff standarderror",
    "mean_difference": "md meand diff difference",
    "sd_difference": "sdd",
    "pooled_variance": "s2p s2pooled",
    "pooled_sd": "spooled sdpooled",
    "r_ci_low": "cilow",
    "r_ci_high": "cihigh",
    **{f"mean_{group}": f"m{group} xbar{group}" for group in range(1, 10)},
    "hat": "leverage",
    "cooks_d": "cook cooksdistance",
}


@lru_cache(maxsize=4096)
def plain_spelling(name: str) -> str:
    """X̄, x_bar and Xbar are all xbar; R², R^2 and R2 are all r2."""
    spelt = unicodedata.normalize("NFKD", name).translate(_SPELT_OUT).casefold()
    spelt = re.sub(r"^([tfrχ]|chi2?)\s*\(\d+(?:\.\d+)?(?:[,;]\s*\d+)?\)$", r"\1", spelt)  # F(2, 7) is F
    spelt = re.sub(r"(?<=[a-z]{1})-(?=[a-z]{2})", "", re.sub(r"\*$", "star", spelt))
    # Brackets matter only where they change the meaning: (ΣX)² is not ΣX².
    return re.sub(r"[\s_^{}*·×`$\\.]|\((?![^()]*\)\^?2)|\)(?!\^?2)", "", spelt)


@cache
def _everyday_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for key, spellings in _COMMON.items():
        for spelling in spellings.split():
            names.setdefault(spelling, []).append(key)
    return names


@cache
def _other_books() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for notation in map(load_notation, BUILT_IN):
        for key, symbol in notation.symbols.items():
            names.setdefault(plain_spelling(symbol), []).append(key)
    return names


class Names:
    """`aliases` are further keys for quantities of the book, such as coefficient[IQ] for the slope."""

    def __init__(self, book: Book, notation: Notation, aliases: Mapping[str, Quantity] | None = None) -> None:
        self.book, self.notation = book, notation
        self.aliases = aliases or {}
        self.keys = {**self.aliases, **book}
        self.typesetter = Typesetter(notation, book)

    def symbol(self, quantity: Quantity) -> str:
        return linear(self.typesetter.symbol(quantity))

    def _spellings(self, typesetter: Typesetter) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, quantity in self.book.items():
            if quantity.name or not quantity.routes:
                symbol = linear(typesetter.symbol(quantity))
                found.setdefault(symbol, []).append(key)
                found.setdefault(f" {plain_spelling(symbol)}", []).append(key)
        return found

    @cached_property
    def _printed(self) -> dict[str, list[str]]:
        """By symbol, and by its plain spelling after a space."""
        return self._spellings(self.typesetter)

    @cached_property
    def _plain_keys(self) -> dict[str, str]:
        return {plain_spelling(key): key for key in self.keys}

    def _candidates(self, name: str) -> Iterator[str]:
        plain = plain_spelling(name)
        yield from self._printed.get(unicodedata.normalize("NFC", name), ())
        yield from self._printed.get(f" {plain}", ())
        yield from filter(None, [self._plain_keys.get(plain)])
        yield from _everyday_names().get(plain, ())
        if plain != "b" or "slope" in self.book:  # with several slopes, a bare b is no calculator's intercept
            yield from _other_books().get(plain, ())
        if self.notation.symbols:
            yield from self._spellings(Typesetter(Notation(), self.book)).get(f" {plain}", ())

    def meanings(self, name: str) -> Iterator[Quantity]:
        """The notation's own meaning first, and then what other books mean. A key has just the one."""
        seen = set()
        for key in [name] if name in self.keys else self._candidates(name):
            if (quantity := self.keys.get(key)) is not None:
                # SS_total is ΣY² under another symbol, and is known by that key.
                only = next(iter(quantity.routes.values())) if quantity.key == "ss_total" else None
                quantity = self.book.get(only.key, quantity) if isinstance(only, Quantity) else quantity
                if quantity.key not in seen:
                    seen.add(quantity.key)
                    yield quantity

    def is_own(self, name: str) -> bool:
        """Whether it is a key, or a symbol that this notation prints."""
        plain = plain_spelling(name)
        is_printed = unicodedata.normalize("NFC", name) in self._printed or (
            len(plain) > 2 and f" {plain}" in self._printed
        )
        return name in self.keys or is_printed or plain in self._plain_keys

    def find(self, name: str, field: str | None = None) -> Quantity:
        found = next(self.meanings(name), None)
        if found is None:
            raise self.unknown(name, field)
        return found

    def unknown(self, name: str, field: str | None) -> InputError:
        symbols = {symbol: keys[0] for symbol, keys in self._printed.items() if symbol[0] != " "}
        meant = nearest(name, [*self.keys, *symbols], cutoff=0.65)
        if meant is None:
            examples = [key for key, quantity in self.book.items() if quantity.name and quantity.symbol][:6]
            advice = f"Use a symbol from the solution, or a key such as {', '.join(examples)}."
        else:
            advice = f"Did you mean {quoted(meant)}{f' ({symbols[meant]})' if meant not in self.keys else ''}?"
        return InputError(f"No quantity in this problem is called {quoted(name)}. {advice}", field)
