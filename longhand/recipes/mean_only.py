"""The model with an intercept alone, whose least squares estimate is the mean."""

from collections.abc import Sequence

from longhand.core.expressions import Expression
from longhand.core.functions import in_every_row, sqrt
from longhand.core.sheet import Sheet
from longhand.recipes import line
from longhand.recipes.coefficients import INTERCEPT
from longhand.recipes.goodness import se_estimate
from longhand.recipes.linear_model import LinearModel
from longhand.recipes.predictors import tested_as
from longhand.recipes.residuals import fitted
from longhand.recipes.sums import mean_y, n, sum_y, y

intercept = line.intercept.but(mean_y, purpose="With no predictor, the best single guess for every case is the mean.")


class MeanOnly(LinearModel):
    has_predictors = False
    coefficients = (tested_as(INTERCEPT, intercept, se_estimate / sqrt(n)),)
    quantities = coefficients, fitted.but(in_every_row(intercept, y))

    def leverage(self, values: Sequence[Expression]) -> Expression:
        return 1 / n

    def estimate(self, sheet: Sheet) -> None:
        sheet.section("equation", "The mean as a model")
        sheet.work(sum_y, n, intercept)
