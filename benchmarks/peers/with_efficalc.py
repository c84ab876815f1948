"""A 13-step simple regression as an efficalc report. Usage: with_efficalc.py DATA.csv X Y"""

import csv
import sys

from efficalc import Calculation, Input, Title, r_brackets
from efficalc.report_builder import ReportBuilder


def report(x: list[float], y: list[float]) -> str:
    def steps() -> None:
        Title("Regression")
        n = Input("N", len(x))
        sum_x, sum_y = Input("S_X", sum(x)), Input("S_Y", sum(y))
        sum_xy = Input("S_{XY}", sum(a * b for a, b in zip(x, y, strict=True)))
        sum_x2, sum_y2 = Input("S_{XX}", sum(a * a for a in x)), Input("S_{YY}", sum(b * b for b in y))
        mean_x, mean_y = Calculation("M_X", sum_x / n), Calculation("M_Y", sum_y / n)
        sp = Calculation("SP", sum_xy - n * mean_x * mean_y)
        ss_x = Calculation("SS_X", sum_x2 - n * mean_x**2)
        slope = Calculation("b", sp / ss_x)
        Calculation("a", mean_y - slope * mean_x)
        ss_a = Calculation("SS_a", n * mean_y**2)
        ss_b = Calculation("SS_b", slope * sp)
        ss_error = Calculation("SS_{error}", sum_y2 - ss_a - ss_b)
        df_error = Calculation("df_{error}", n - 2)
        ms_error = Calculation("MS_{error}", ss_error / r_brackets(df_error))
        Calculation("F_a", ss_a / ms_error)
        Calculation("F_b", ss_b / ms_error)

    return ReportBuilder(steps).get_html_as_str()


if __name__ == "__main__":
    with open(sys.argv[1], newline="") as file:  # noqa: PTH123 (pathlib would be charged to the peer)
        rows = list(csv.DictReader(file))
    print(report(*([float(row[name]) for row in rows] for name in sys.argv[2:4])))
