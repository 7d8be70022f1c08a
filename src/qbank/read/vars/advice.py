"""The errors for a function that is unknown or wrongly used."""

from qbank.read.vars.arithmetic import ExpressionError
from qbank.read.vars.functions import DRAWS, FUNCTIONS, OF_RADIANS

_OTHER_NAMES = {
    "pnorm": "normcdf",
    "qnorm": "normquantile",
    "norminv": "normquantile",
    "pt": "tcdf",
    "qt": "tquantile",
    "pchisq": "chi2cdf",
    "qchisq": "chi2quantile",
    "pf": "fcdf",
    "qf": "fquantile",
    "dbinom": "binompmf",
    "pbinom": "binomcdf",
    "dpois": "poispmf",
    "ppois": "poiscdf",
    "corr": "cor",
    "correl": "cor",
    "arctan2": "atan2",
    "choose": "comb",
    "ncr": "comb",
    "average": "mean",
    "stdev": "sd",
    "length": "len",
    "sort": "sorted",
    "ceiling": "ceil",
    "choice": "pick",
    **{f"arc{name}": f"a{name}" for name in OF_RADIANS},
}
"""What other programs call the same functions."""


def unknown_function(name: str) -> ExpressionError:
    """A name that is merely near, as `sinh` is to `sin`, is most often another function."""
    typed = name.lower()
    swapped = (known for known in (*DRAWS, *FUNCTIONS) if sorted(known) == sorted(typed))
    if meant := _OTHER_NAMES.get(typed) or next(swapped, None):
        help = f"did you mean {meant}?"
    else:
        help = "the manual's page on random numbers lists all that there are; "
        help += "for a product write *, and for a table's values use pick([…], […])"
    return ExpressionError(f"{name} is not a function", help, "vars-syntax")


def outside_domain(name: str) -> ExpressionError:
    usage = (DRAWS.get(name) or FUNCTIONS[name]).usage
    help = f"it is used as {usage}; rule such values out with require"
    return ExpressionError(f"{name} has no result for these values", help)
