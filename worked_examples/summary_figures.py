"""Problems with no raw data: a correlation with means and SDs, and an ANOVA table with blanks."""

import longhand

solution = longhand.regress(given="r=.6 mean_x=50 mean_y=20 sd_x=10 sd_y=4", predict="x=65")
print(solution.to_markdown(depth="working"))

solution = longhand.regress(given="n=24 df_regression=2 ss_y=900 ms_error=20")
print(solution.to_markdown(depth="working"))
