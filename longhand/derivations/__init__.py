"""Where the formulas come from, worked by SymPy. Nothing on the default path imports this."""
