- id: parallel
  type: numeric
  points: 3
  vars: {R: 'pick(220, 330, 470)', U: 'pick(6, 9, 12)'}
  text: |
    ![A battery, a resistor, and two equal resistors in parallel, all in one loop](#circuit)

    Find the current $I$ that the ideal battery supplies.
  figures:
    circuit:
      tikz: |
        \begin{circuitikz}
          \draw (0,2.2) to[battery1, l_=\qty{<<U>>}{\volt}] (0,0);
          \draw (0,2.2) to[R=\qty{<<R>>}{\ohm}, i>^=$I$] (3.5,2.2)
            to[R=\qty{1}{\kilo\ohm}, *-*] (3.5,0) -- (0,0);
          \draw (3.5,2.2) -- (5.5,2.2) to[R=\qty{1}{\kilo\ohm}] (5.5,0) -- (3.5,0);
        \end{circuitikz}
  answer: <<1000 * U / (R + 500):.3g>>
  tolerance: 1%
  units: {mA: 1, A: 1000, µA: 0.001}
  without_unit: 50%
  solution: |
    The pair in parallel has \qty{500}{\ohm}, so $I = \qty{<<U>>}{\volt} / \qty{<<R + 500>>}{\ohm}$.

- id: divider
  type: numeric
  points: 2
  vars: {upper: 'pick(1.5, 2.2, 3.3, 4.7)', lower: 'pick(1.0, 2.7, 5.6, 6.8)'}
  text: |
    ![Two resistors in series across 12 V, with the output taken across the lower one](figures/divider.svg)

    No current is drawn from the output. Find $U$[out]{.sub}.
  answer: <<12 * lower / (upper + lower):.2f>>
  tolerance: 1%
  unit: \unit{\volt}
  solution: $U_\text{out} = \qty{12}{\volt} \times <<lower>> / (<<upper>> + <<lower>>)$.

- id: discharge
  type: parts
  vars: {tau: 'randint(2, 5)', R: 'pick(10, 22, 47, 68)'}
  text: |
    A capacitor discharges through a resistor of \qty{<<R>>}{\kilo\ohm}, so that
    $$U = U_0\,e^{-t/\tau}, \qquad \tau = RC. \label{decay}$$

    ![The voltage falls from 10 V, with its tangent at the start](#decay)
  figures:
    decay:
      x: {from: 0, to: 10, step: 1, label: $t$ (s)}
      y: {from: 0, to: 10, label: $U$ (V)}
      draw:
        - {curve: 10 * exp(-x / tau), label: $U(t)$}
        - {line: [[0, 10], [<<tau>>, 0]], label: Tangent at $t = 0$}
  parts:
    - id: time
      type: numeric
      text: Read the time constant $\tau$ of \eqref{decay} off the graph.
      answer: <<tau>>
      tolerance: 0.2
      unit: \unit{\second}
      solution: The tangent at the start meets the time axis at $t = \tau$.
    - type: numeric
      points: 2
      text: Use your answer to [[@time]] to find the capacitance.
      answer: <<1000 * tau / R:.2g>>
      tolerance: 10%
      units: {µF: 1, mF: 1000, F: 1e6}
      solution: $C = \tau / R = \qty{<<tau>>}{\second} / \qty{<<R>>}{\kilo\ohm}$.

- id: filter
  type: truefalse
  points: 3
  vars: {corner: 'pick(100, 1000, 10000)', gain: 'pick(1, 10, 100)', probe: 'pick(20, 30, 50)'}
  text: |
    The plot shows the voltage gain of a filter.

    ![Gain against frequency on logarithmic axes](#bode)
  figures:
    bode:
      x: {from: 10, to: 1e6, log: true, label: $f$ (Hz)}
      y: {from: 0.01, to: 1000, log: true, label: '$|U_\text{out} / U_\text{in}|$'}
      draw:
        - curve: gain / sqrt(1 + (x / corner)^2)
  statements:
    - true: At \qty{<<corner / 1000>>}{\kilo\hertz}, the gain has fallen by about \qty{3}{\decibel}.
      why: That is the corner frequency, where the two straight stretches would meet.
    - false: It is a [high]{.underline}-pass filter.
      why: It passes the low frequencies.
    - false: Far above the corner, ten times the frequency gives 1/<<probe>> of the gain.
      why: The curve falls by one decade for each decade.

- id: kirchhoff
  type: cloze
  points: 3
  text: |
    Kirchhoff's junction rule says that [[junction]] is conserved, and his loop rule says the same of [[loop]].
    A changing magnetic [[faraday]] through a loop induces a voltage in it.
  words: [charge, energy, flux, momentum, resistance]
  blanks:
    junction: {type: choice, answer: charge}
    loop: {type: choice, answer: energy}
    faraday: {type: choice, answer: flux}
  solution: Charge does not pile up at a junction, and a charge that goes round a loop ends with the energy it began with.

- id: resonance
  type: parts
  vars: {L: 'pick(10, 22, 47)', C: 'pick(1.0, 2.2, 4.7)'}
  text: |
    An ideal coil of \qty{<<L>>}{\milli\henry} is in parallel with a capacitor of \qty{<<C>>}{\micro\farad}.
    The plot shows the reactance of the pair.

    ![The reactance rises towards a pole, and returns from below](#reactance){width=50%}
  figures:
    reactance:
      x: {from: 0, to: 3, label: $f / f_0$}
      y: {from: -6, to: 6, label: '$X / \sqrt{L/C}$'}
      draw:
        - curve: x / (1 - x^2)
  parts:
    - type: numeric
      points: 2
      text: Find $f_0$.
      answer: <<1 / (2 * pi * sqrt(L * C * 1e-9)):.3g>>
      tolerance: 1%
      units: {Hz: 1, kHz: 1000}
      solution: $f_0 = 1 / (2\pi\sqrt{LC})$.
    - type: open
      points: 2
      text: Draw a circuit that uses this pair to keep the frequency $f_0$ from a load.
      space: box
      lines: 6
      solution: The pair is in series with the load. At $f_0$ its reactance grows without bound, so no current passes.
