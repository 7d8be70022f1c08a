topic: Physics/Motion
questions:
  - id: motion-vector
    type: choice
    text: 'Complete the sentence: a quantity with a size and a direction is …'
    options:
      - right: a vector
      - wrong: a scalar
        why: A scalar has no direction.
      - wrong: a constant
  - id: motion-conserved
    type: multi
    points: 2
    text: What is conserved in an elastic collision?
    options: [right: Momentum, right: Kinetic energy, wrong: The speed of each body]
  - id: motion-free-fall
    type: truefalse
    text: A stone falls in a vacuum.
    statements:
      - true: Its acceleration is constant.
      - false: Its speed is constant.
  - id: motion-braking
    type: numeric
    vars:
      v: randint(10, 30)
      a: pick(2.5, 4, 6)
      d: v^2 / (2 * a)
    require: d < 150
    text: |
      A car at \qty{<<v>>}{m/s} brakes at \qty{<<a>>}{m/s^2}.
      How far does it go before it stops?
    answer: <<d:.1f>>
    tolerance: 2%
    unit: m
    solution: $d = \frac{v^2}{2a} = <<d:.1f>>$
  - id: motion-inertia
    type: short
    text: What is a body's resistance to a change of motion called?
    answer: [inertia, its inertia]
  - id: motion-energy
    type: cloze
    text: At twice the speed, the [[kind]] energy is [[factor]] times as large.
    blanks:
      kind: {type: choice, options: [right: kinetic, wrong: potential]}
      factor: {type: numeric, answer: 4}
  - id: motion-graphs
    type: matching
    text: Match each graph with what its slope shows.
    pairs:
      - {left: Position against time, right: Velocity}
      - {left: Momentum against time, right: Force}
    extra: [Work]
  - id: motion-speeds
    type: ordering
    text: Order these from the slowest to the fastest.
    items: [A snail, Sound in air, Light]
  - id: motion-lift
    type: parts
    text: A lift rises \qty{12}{m} in \qty{8}{s}, at constant speed.
    parts:
      - {id: speed, type: numeric, text: Find its speed., answer: 1.5, unit: m/s}
      - type: open
        points: 2
        text: Does the net force depend on the speed from [[@speed]]? Explain.
        solution: No. The acceleration is zero, so the net force is zero.
        rubric:
          - {points: 1, for: The acceleration is zero}
          - {points: 1, for: Uses $F = ma$}
