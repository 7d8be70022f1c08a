- id: choice
  type: choice
  points: 2
  title: A *box*
  text: |
    What is $\frac{\sqrt{x^2}}{x}$ for $x > 0$? See [the notes](https://example.org/) and `abs(x)`.

    ![A box](box.svg){width=30%}

    | $x$ | **Value** |
    |----:|:----------|
    | 2   | "one"     |

    $$\sum_{i=1}^n \alpha_i \le \int_0^1 \sin t \, dt$$

    - a point
    - another

    ```python
    if x < 1: pass
    ```
  options: [right: $1$, {wrong: $x$, credit: 50%}, wrong: $0$]
- {id: multi, type: multi, points: 2, text: Primes?, options: [right: two, right: five, wrong: six]}
- {id: truefalse, type: truefalse, points: 2, statements: [true: Ice floats., false: Lead floats.]}
- {id: numeric, type: numeric, text: Guess., answer: 0.7, tolerance: 0.1, unit: cm}
- {id: short, type: short, text: The water in French?, answer: [L’eau, µ]}
- {id: hebrew, type: short, text: מה בירת צרפת?, answer: פריז}
- id: cloze
  type: cloze
  points: 4
  text: A [[a]] has [[b]] sides, is [[c]] and has the area [[d]].
  blanks:
    a: {type: short, answer: square}
    b: {type: numeric, answer: 4, unit: straight}
    c: {type: choice, options: [right: flat, wrong: round]}
    d: {type: choice, options: [right: $s^2$, wrong: $4s$]}
- id: matching
  type: matching
  points: 3
  text: Match.
  pairs: [{left: Peru, right: Lima}, {left: Cuba, right: Havana}, {left: Mali, right: Bamako}]
- {id: ordering, type: ordering, points: 3, text: Sort., items: [ant, cat, cow]}
- id: parts
  type: parts
  text: Let $y = 3$.
  parts:
    - {id: twice, type: numeric, text: Find $2y$., answer: 6}
    - {type: open, points: 2, text: 'Explain [[@twice]].', rubric: [{points: 2, for: Adds}]}
    - {type: open, points: 2, text: Say more., solution: More.}
- {id: drawn, type: numeric, vars: {n: 'randint(10, 999)'}, text: Double <<n>>., answer: <<2 * n>>}
