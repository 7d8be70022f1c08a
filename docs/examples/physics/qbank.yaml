id: physics
course: Physics and circuits
institution: Example College
units: {mile: mi}
macros:
  dd: \mathrm{d}
tikz_preamble: |
  \usepackage[european resistors]{circuitikz}
  \tikzset{force/.style={-Stealth, thick}}
