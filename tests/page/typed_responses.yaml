# How typed numbers and words are read, by Python and by the page's script alike.

# With either decimal mark.
numbers:
  "0,25": 1/4
  "0,250": 1/4
  "−3": -3
  "– 3": -3
  "+.5": 1/2
  "5.": 5
  " -1 / 3 ": -1/3
  "1,5/3": 1/2
  "1e-3": 1/1000
  "1,234E3": 1234
  "2.5 × 10^−2": 1/40
  "2,5·10⁻²": 1/40
  "3X10²": 300
  "1×10²/2×10³": 1/20
  "1 000 000": 1000000
  "1\u202f000": 1000
  "1\u00a0234,5": 2469/2
  "\t7\n": 7
  "1234,567": 1234567/1000
  "010": 10
  "-0": 0
  "0.1000000000000000000001": 1000000000000000000001/10000000000000000000000

# With one decimal mark; null is sent back.
marks:
  ".": {"1.250": 5/4, "1.000": 1, "1,250": null, "1,000": null, "1/1,250": null}
  ",": {"1,250": 5/4, "1.250": null, "1.000": null, "1,000": null}

unreadable: ["abc", "-", ".", "1/0", "1/-2", "1/2/3", "1 1/2", "1 2", "10²", "1½", "5 cm", "50%",
  "0x10", "1,000.5", "1,000,000", "1e99999", "e5", "Infinity", "1/", "1_000", "--1", "١٢"]

# The same answer, even with match_case.
same:
  - ["don't", "don’t"]
  - ["l'eau", "l´eau"]
  - ["f'", "f′"]
  - ['"so"', "„so“"]
  - ["-x", "−x"]
  - ["a-b", "a–b"]
  - ["\u00b5m", "\u03bcm"]
  - ["\u2126", "\u03a9"]
  - ["\u2206t", "\u0394t"]
  - ["10 km", "10\u00a0km"]
  - ["Ålesund", " A\u030alesund\u00a0"]

# The same unless case must match.
same_but_for_case:
  - ["Co", "CO"]
  - ["λόγος", "ΛΌΓΟΣ"]
  - ["\u00b5m", "\u039cM"]
  - ["\u2206", "δ"]
  - ["Москва", "МОСКВА"]

different:
  - ["ete", "été"]
  - ["x2", "x²"]
  - ["a b", "ab"]
  - ["Masse", "Maße"]
