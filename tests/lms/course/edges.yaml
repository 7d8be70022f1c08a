topic: Edges
questions:
  - id: unequal-statements
    type: truefalse
    statements:
      - {true: Ice floats., points: 1/3}
      - {false: Lead floats., points: 0.5}

  - id: credit-in-blanks
    type: cloze
    text: Brine is [[kind]], holds [[ion]] and freezes near [[cold]].
    blanks:
      kind:
        type: choice
        options: [right: a solution, {wrong: a mixture, credit: 35%}, {wrong: a gas, credit: -45%}]
      ion:
        type: short
        answer: 'Na*'
        also: [{answer: 'R&', credit: 15%}, {answer: 'y ~ x\', why: 'Not C#, no}'}]
      cold: {type: numeric, answer: -21, accept: [-23, -20], unit: °C}

  - id: pictures-in-blanks
    type: cloze
    text: |
      Swirl it in [[vessel]], then run:

      ```
      level[[1]] = [[call]](flask)
      ```
    blanks:
      vessel:
        type: choice
        options: [right: '![A flask](flask.svg)', wrong: your hand]
      call: {type: short, answer: read}

  - id: many-options
    type: multi
    points: 2
    text: Which are even?
    options: [right: 2, right: 4, right: 6, right: 8, right: 10, right: 12, right: 14, right: 16,
              right: 18, right: 20, right: 22, wrong: 1, wrong: 3]

  - id: one-right-of-many
    type: multi
    text: Which are even now?
    options: [right: 0, wrong: 1, wrong: 3, wrong: 5, wrong: 7, wrong: 9, wrong: 11, wrong: 13,
              wrong: 15, wrong: 17, wrong: 19, wrong: 21]

  - id: some-shown
    type: choice
    show: 3
    text: Which is a metal?
    options: [right: Tin, wrong: Neon, wrong: Sulfur, wrong: Argon, wrong: Iodine]

  - id: formulas-to-match
    type: matching
    text: Match each quantity with its formula.
    pairs:
      - {left: Density, right: '$\frac{m}{V_{\text{all}}}$'}
      - {left: Mean, right: '$\sum_{i=1}^{N} x_i / N$'}

  - {id: star, type: short, text: Type the excited state., answer: 'A*', also: [{answer: A, credit: 10%}]}
  - {id: zero, type: numeric, text: Give the charge of a neutron., answer: 0}
  - {id: boltzmann, type: numeric, text: Give $k$ in J/K., answer: 1.38e-23, tolerance: 0.005e-23}
  - {id: avogadro, type: numeric, text: Give $N_A$., answer: 6.022e23, tolerance: 0.1%}
  - {id: terabyte, type: numeric, text: 'Give $2^{40}$.', answer: 1099511627776}
  - {id: third, type: numeric, text: Give a third., answer: 1/3, tolerance: 1%}
  - {id: lopsided, type: numeric, text: Give a seventh., answer: 0.14, accept: [0.1, 1/7]}

  - id: dilution
    type: numeric
    points: 2
    vars:
      factor: randint(2, 40)
    text: Dilute 5 mL by a factor of <<factor>>. Give the volume in mL.
    answer: <<5 * factor>>

  - id: sample
    type: parts
    vars:
      mass: randint(10, 90)
    text: A sample weighs <<mass>> g.
    solution: Mass adds up.
    parts:
      - {type: numeric, points: 0.5, text: What do two weigh?, answer: <<2 * mass>>, unit: g}
      - type: choice
        points: 0.75
        text: And ten?
        options: [right: <<10 * mass>> g, {wrong: <<mass>> g, why: That is one.}]
      - type: multi
        text: Which outweigh it?
        options: [right: 1 kg, right: 100 g, wrong: 1 g]
      - type: truefalse
        statements: [true: It has mass., false: It weighs a tonne.]
      - type: matching
        text: Match the units.
        pairs: [{left: Mass, right: g}, {left: Volume, right: mL}]
        points: 0.5

  - id: whole-sample
    type: parts
    vars:
      mass: randint(10, 90)
    text: A crystal weighs <<mass>> g.
    parts:
      - {type: numeric, text: What do three weigh?, answer: <<3 * mass>>, unit: g}
      - {type: choice, text: And a hundred?, options: [right: <<100 * mass>> g, wrong: <<mass>> g]}
      - {type: multi, points: 2, text: Which are lighter?, options: [right: 1 g, right: 2 g, wrong: 1 kg]}
      - {type: truefalse, statements: [true: It is solid., false: It is a gas.]}
      - {type: matching, points: 2, text: Match them., pairs: [{left: Time, right: s}, {left: Length, right: m}]}

  - id: yield
    type: parts
    vars:
      made: randint(10, 90)
    text: You expect 100 g and make <<made>> g.
    parts:
      - {type: numeric, text: Give the yield in percent., answer: <<made>>}
      - {type: open, text: Where did the rest go?, solution: Some stayed on the filter.}

  - id: zeros
    type: parts
    ignore: equal-options
    text: PHP takes 0 for false, and 1.0 for 1.
    parts:
      - {type: short, text: Type a zero., answer: 0}
      - {type: ordering, text: Sort them., items: [0, 1, 1.0]}
      - {type: matching, text: Match them., pairs: [{left: 0, right: 0}, {left: 1, right: 1.0}], extra: 1}
      - type: cloze
        text: '[[a]] and [[b]]'
        blanks:
          a: {type: choice, options: [right: 0, wrong: 0.0, wrong: 00]}
          b: {type: choice, options: [wrong: 0, right: 0.0, wrong: 00]}
      - type: cloze
        text: '[[a]], [[b]] and [[c]]'
        blanks:
          a: {type: choice, options: [right: 0, wrong: 0.0]}
          b: {type: short, answer: 0}
          c: {type: numeric, answer: 0}

  - {id: all-right, type: multi, text: Which are gases?, options: [right: Neon, right: Argon]}
