"""Numbers, expressions and recorded steps. Knows no statistics and no formats."""
