arguments <- commandArgs(trailingOnly = TRUE)
print(summary(lm(as.formula(arguments[2]), data = read.csv(arguments[1]))))
