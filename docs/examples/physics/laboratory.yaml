- id: electrons
  type: numeric
  points: 2
  vars: {I: 'uniform(1.5, 9.5, 0.5)', t: 'pick(20, 30, 45)'}
  text: |
    An electron beam hits a screen:

    | | |
    |---|--:|
    | Current | \qty{<<I>>}{\micro\ampere} |
    | Duration | \qty{<<t>>}{\second} |
    | Elementary charge | \qty{1.60e-19}{\coulomb} |

    How many electrons arrive?
  answer: <<I * 1e-6 * t / 1.60e-19:.2e>>
  tolerance: 1%
  solution: $N = It/e$.

- id: spring
  type: parts
  vars:
    k: randint(20, 45)
    force: [1, 2, 3, 4, 5]
    stretch: round(100 * force / k + normal(0, 0.4, 0.1, 5), 1)
    slope: cov(force, stretch) / var(force)
  text: |
    A student loads a spring with forces of \qtyrange{1}{5}{\newton}, and measures how far it stretches.

    ![Five measured points, close to a straight line](#data)
  figures:
    data:
      x: {from: 0, to: 6, label: $F$ (N)}
      y: {from: 0, to: 32, step: 2, label: $x$ (cm)}
      draw:
        - {points: {x: force, y: stretch}, label: Measured}
        - {curve: mean(stretch) + slope * (x - 3), label: Least squares}
  parts:
    - type: numeric
      points: 2
      text: Find the spring constant from the slope of the line.
      answer: <<100 / slope:.2g>>
      tolerance: 8%
      units: {N/m: 1, N/cm: 100}
      solution: The slope is \qty{<<slope:.3g>>}{\centi\metre\per\newton}, and $k$ is its inverse.
    - type: numeric
      text: By what factor must the slope's standard error be multiplied for a 95% confidence interval?
      answer: <<tquantile(0.975, 3):.2f>>
      solution: Five points and two parameters leave Student's $t$ with three degrees of freedom.

- id: counts
  type: parts
  vars:
    rate: uniform(2, 4, 0.5)
    periods: normal(2, 0.03, 0.01, 40)
  text: A class does two experiments in which chance plays a part.
  parts:
    - type: numeric
      points: 2
      text: |
        A Geiger counter records <<rate>> counts a second on average. The bars show the Poisson distribution, with
        the one for $n = 2$ left out.

        ![The probability of each number of counts](#poisson){width=50%}

        Find the probability of two counts in a second.
      figures:
        poisson:
          x: {label: Counts $n$}
          y: {from: 0, to: 0.3, label: $P(n)$}
          draw:
            - bars:
                x: [0, 1, 3, 4, 5]
                y:
                  - poispmf(0, rate)
                  - poispmf(1, rate)
                  - poispmf(3, rate)
                  - poispmf(4, rate)
                  - poispmf(5, rate)
      answer: <<poispmf(2, rate):.3f>>
      solution: $P(2) = e^{-<<rate>>} \times <<rate>>^2 / 2$.
    - type: choice
      text: |
        Forty students time one swing of a pendulum whose period is \qty{2.00}{\second}.

        ![A histogram of the forty times](#periods){width=50%}

        What kind of error does the spread show?
      figures:
        periods:
          x: {label: $T$ (s)}
          y: {label: Students}
          draw:
            - histogram: periods
      options:
        - right: Random
          why: The times scatter on both sides of the true period.
        - wrong: Systematic
          why: That would shift all the times the same way.

- id: diode
  type: multi
  points: 2
  text: |
    The graph shows the current through a diode. Which statements hold?

    ![The current is near zero up to 0.5 V, and then rises steeply](#curve)
  figures:
    curve:
      tikz: |
        \begin{tikzpicture}
          \begin{axis}[width=7cm, height=4.5cm, grid=major, xmin=0, xmax=0.8, ymin=0, ymax=20,
                       xlabel={$U$ (V)}, ylabel={$I$ (mA)}]
            \addplot[thick, domain=0:0.74, samples=60] {10 * exp((x - 0.7) / 0.05)};
          \end{axis}
        \end{tikzpicture}
  options:
    - right: At \qty{0.7}{\volt}, it takes about \qty{7}{\milli\watt}.
      why: $\qty{0.7}{\volt} \times \qty{10}{\milli\ampere}$.
    - right: At \qty{0.3}{\volt}, it is close to an open switch.
      why: Hardly any current flows.
    - wrong: At \qty{0.7}{\volt}, the ratio $U/I$ is about \qty{7}{\ohm}.
      why: It is \qty{70}{\ohm}.
    - wrong: Twice the voltage gives twice the current.
      why: The graph is not a straight line.

- id: dielectric
  type: parts
  text: |
    A capacitor is filled with this liquid, whose relative permittivity is 21 at \qty{25}{\degreeCelsius}.

    ![A carbon atom with a double bond to oxygen, between two methyl groups](#molecule)
  figures:
    molecule:
      tikz: \chemfig{H_3C-[:30]C(=[:90]O)-[:-30]CH_3}
  parts:
    - type: short
      text: Name the liquid.
      answer: [acetone, propanone, propan-2-one, 2-propanone, dimethyl ketone]
      solution: It is the simplest ketone, $\ce{(CH3)2CO}$.
    - type: open
      points: 2
      text: Explain why its permittivity is so high.
      solution: The $\ce{C=O}$ bond makes the molecule a [di]{.bold}pole, which turns to line up with the field.

- id: own-experiment
  type: open
  points: 3
  text: Describe one experiment that you did this term, and its [largest]{color=red} source of error.
  lines: 5
  ignore: no-solution
