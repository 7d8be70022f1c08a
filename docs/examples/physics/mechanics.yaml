- id: cart
  type: numeric
  points: 2
  vars: {v: 'uniform(8, 18, 2)', t: 'randint(2, 7)'}
  text: |
    The graph shows the speed of a cart on a straight track.

    ![Speed against time: it rises steadily from zero, then falls steadily to zero](#speed)

    How far does the cart go?
  figures:
    speed:
      x: {from: 0, to: 10, step: 1, label: $t$ (s)}
      y: {from: 0, to: 20, step: 2, label: $v$ (m/s)}
      draw:
        - line: [[0, 0], [<<t>>, <<v>>], [10, 0]]
  answer: <<5 * v>>
  units: {m: 1, km: 1000}
  without_unit: 50%
  solution: |
    The distance is the area under the graph:
    $\frac12 \times \qty{10}{\second} \times \qty{<<v>>}{\metre\per\second} = \qty{<<5 * v>>}{\metre}$.

- id: incline
  type: numeric
  points: 3
  vars: {angle: 'pick(25, 30, 35)', mu: 'uniform(0.10, 0.30, 0.02)'}
  text: |
    A block slides down the slope shown. The coefficient of kinetic friction is <<mu>>.

    ![A block on a slope of <<angle>> degrees](#slope)

    Find its acceleration, with $g = \qty{9.81}{\metre\per\second\squared}$.
  figures:
    slope:
      tikz: |
        \begin{tikzpicture}
          \draw[fill=black!8] (0,0) -- (4,0) -- (4,{4*tan(<<angle>>)}) -- cycle;
          \draw (0.9,0) arc (0:<<angle>>:0.9) node[midway, right] {$<<angle>>^\circ$};
          \begin{scope}[rotate=<<angle>>]
            \draw[fill=white] (2.6,0) rectangle (3.5,0.6);
            \draw[force] (2.6,0.3) -- (1.7,0.3) node[above left] {$a$};
          \end{scope}
        \end{tikzpicture}
  answer: <<9.81 * (sind(angle) - mu * cosd(angle)):.2f>>
  tolerance: 1%
  unit: \unit{\metre\per\second\squared}
  solution: |
    Along the slope, $ma = mg\sin\theta - \mu mg\cos\theta$, so
    $a = g(\sin\ang{<<angle>>} - <<mu>>\cos\ang{<<angle>>})$.

- id: throw
  type: parts
  vars: {u: 'randint(12, 20)', w: 'randint(6, 11)'}
  text: |
    A ball is thrown from level ground with a velocity of \qty{<<u>>}{\metre\per\second} forwards and
    \qty{<<w>>}{\metre\per\second} upwards. Without drag, and with $g = \qty{9.81}{m/s^2}$, its position is
    \begin{align}
      x &= v_x t, \label{across} \\
      y &= v_y t - \tfrac12 g t^2. \label{up}
    \end{align}
  parts:
    - type: numeric
      points: 1
      text: At what angle above the horizontal is it thrown?
      answer: <<degrees(atan2(w, u)):.1f>>
      unit: \unit{\degree}
      solution: $\tan\theta = <<w>>/<<u>>$.
    - type: numeric
      points: 2
      text: Use \eqref{across} and \eqref{up} to find how far away it lands.
      answer: <<2 * u * w / 9.81:.1f>>
      tolerance: 1%
      unit: \unit{\metre}
      solution: By \eqref{up} it lands at $t = 2v_y/g$, and then \eqref{across} gives $x = 2v_xv_y/g$.
    - type: open
      points: 2
      text: |
        On a copy of these axes, sketch its vertical velocity until it lands.

        ![Empty axes for vertical velocity against time](#axes){width=45%}
      figures:
        axes:
          x: {from: 0, to: 2.5, label: $t$ (s)}
          y: {from: -12, to: 12, step: 4, label: $v_y$ (m/s)}
      space: grid
      lines: 6
      solution: |
        ![A straight line that falls from the first velocity to its opposite](#answer){width=45%}
      rubric:
        - {points: 1, for: A straight line with the slope $-g$.}
        - {points: 1, for: The right values at both ends.}
  figures:
    answer:
      x: {from: 0, to: 2.5, label: $t$ (s)}
      y: {from: -12, to: 12, step: 4, label: $v_y$ (m/s)}
      draw:
        - {curve: w - 9.81 * x, to: 2 * w / 9.81}

- id: speed-limit
  type: choice
  points: 2
  text: |
    A road sign says \qty{45}{\mile\per\hour}, and \qty{1}{\mile} is \qty{1609}{\metre}.
    Which range holds that speed?
  options:
    - right: \qtyrange{18}{22}{\metre\per\second}
      why: $45 \times 1609 / 3600 \approx 20.1$.
    - wrong: \qtyrange{11}{15}{\metre\per\second}
      why: That takes a mile for a kilometre.
    - wrong: \qtyrange{70}{74}{\metre\per\second}
      why: That is the speed in \unit{\kilo\metre\per\hour}.

- id: euler
  type: cloze
  points: 4
  text: |
    This program follows a mass on a spring, for which $m\,\dd v/\dd t = -kx$. Name the missing variables.

    ```python
    def swing(x, v, k, m, dt, steps):
        """Advance by the semi-implicit Euler method."""
        for _ in range(steps):
            v -= k / m * [[stretch]] * dt  # Hooke's law
            x += [[rate]] * dt
        return x, v
    ```
  blanks:
    stretch: {type: short, answer: x}
    rate: {type: short, answer: v}
  solution: The force is proportional to the displacement, which changes at the rate of the velocity.
