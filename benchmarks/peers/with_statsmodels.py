"""Usage: with_statsmodels.py linear|diagnostics|logistic DATA.csv MODEL"""

import sys

import pandas as pd
import statsmodels.formula.api as smf

kind, path, model = sys.argv[1:]
fit = (smf.logit if kind == "logistic" else smf.ols)(model, pd.read_csv(path)).fit()
print(fit.summary())
if kind == "diagnostics":
    from statsmodels.stats.outliers_influence import variance_inflation_factor

    # Its leave-one-out sigma refits the model for every row, so it is left out in the peer's favour.
    influence, design = fit.get_influence(), fit.model.exog
    print(influence.hat_matrix_diag, influence.resid_studentized_internal, influence.cooks_distance[0])
    print([variance_inflation_factor(design, column) for column in range(1, design.shape[1])])
