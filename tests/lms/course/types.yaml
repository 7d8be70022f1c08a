topic: Bench/Basics
questions:
  - id: meniscus
    type: choice
    points: 4/3
    concepts: volume
    lecture: 2
    tags: week one
    difficulty: easy
    source: Quiz 1
    text: Where do you read the level of water in a burette?
    options:
      - right: At the bottom of the curve
      - wrong: At the top of the curve
        credit: -25%
        why: That is the rule for mercury.
      - wrong: Halfway up the curve
        credit: 50%
      - wrong: Anywhere
        pin: true
    solution: Water climbs the glass, so $h_{\text{edge}} > h$.

  - id: acids
    type: multi
    points: 2
    text: Which are acids?
    options: [right: Vinegar, right: Lemon juice, right: Cola, wrong: Soap, wrong: Bleach]

  - id: safety
    type: truefalse
    points: 1.5
    statements:
      - {id: goggles, true: Goggles stay on while you tidy up., why: Splashes happen at the sink.}
      - {id: dilute, false: Water is poured into acid.}

  - id: boiling
    type: truefalse
    points: 0.25
    statements:
      - {true: Salt raises the boiling point., why: It lowers the vapour pressure.}

  - id: density
    type: numeric
    points: 1.5
    text: Find the density of 7.9 g in 10 mL.
    answer: 0.79
    accept: [0.78, 0.82]
    unit: g/mL
    also:
      - {answer: 1.27, credit: 50%, why: This is the reciprocal.}
      - {answer: 79, tolerance: 0, why: The point has slipped.}

  - id: cobalt
    type: short
    match_case: true
    text: Give the symbol of cobalt.
    answer: Co
    also: [{answer: CO, credit: 25%, why: That is carbon monoxide.}]

  - id: titration
    type: cloze
    points: 2.5
    text: The titrant goes in the [[tool]], and the end point is near pH [[ph]].
    blanks:
      tool:
        type: choice
        options: [right: burette, {wrong: beaker, why: It has no tap.}]
      ph:
        type: choice
        options: [right: $7$, wrong: $\leq 2$]

  - id: gas
    type: cloze
    text: At fixed $T$, $p$ is proportional to [[law]]. This is the law of [[who]], from [[year]].
    blanks:
      law:
        type: choice
        options:
          - right: $\frac{1}{V_{\text{gas}}}$
          - {wrong: '$V^{2}$', why: Then $p$ would grow with $V$.}
      who: {type: short, answer: [Boyle, Mariotte]}
      year: {type: numeric, answer: 1662, points: 2}

  - id: glassware
    type: matching
    points: 2
    text: Match each task with its tool.
    pairs:
      - {left: Swirl a solution, right: Conical flask, why: Its neck stops splashes.}
      - {left: Move 25.00 mL, right: Pipette}
      - {left: Move 10.00 mL, right: Pipette}
    extra: Crucible

  - id: filtering
    type: ordering
    points: 2
    text: Order the steps.
    items: [Fold the paper, Wet it, Pour the mixture, Dry the residue]

  - id: errors
    type: open
    points: 3
    text: Why do you repeat a titration?
    solution: The mean of $n$ runs varies less.
    rubric:
      - {points: 3, for: Names random error}
      - {points: -1, for: Says that bias shrinks}
    grading: Accept any word for scatter.

  - id: salt
    type: parts
    title: A salt solution
    text: |
      You make up a solution in this flask: ![A flask](flask.svg){width=20%}

      | Salt | Water  |
      |-----:|-------:|
      | 5 g  | 250 mL |
    solution: Both answers rest on the volume.
    parts:
      - {id: strength, type: numeric, points: 0.75, text: Find its strength in g/L., answer: 20}
      - id: later
        type: parts
        text: Half of the water boils off.
        parts:
          - id: change
            type: choice
            text: How does the result of [[@strength]] change?
            options: [right: It doubles, wrong: It halves]
          - {id: reason, type: open, text: Say what is conserved., solution: The mass of salt.}

  - id: final-indicator
    type: short
    secret: true
    text: Which indicator turns pink in a base?
    answer: phenolphthalein

  - id: unfinished
    type: short
    draft: true
    text: Name a drying agent.
    answer: silica
