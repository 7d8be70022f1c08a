# One question of each type. Replace them with your own, in as many files as you like.
# Text is Markdown with LaTeX math. A text that holds ": " goes under a | or in 'single quotes'.
topic: Examples
questions:
  - id: outlier
    type: choice
    points: 2
    difficulty: easy
    text: One value in a sample is mistyped as 1000 instead of 10. Which summary changes most?
    options:
      - right: The mean
      - wrong: The median
        why: It depends only on the middle of the sorted sample.
      - wrong: The lower quartile
        why: Only the top of the sample has changed.

  - id: primes
    type: multi
    points: 2
    difficulty: easy
    text: Which of these numbers are prime?
    options:
      - right: 23
      - right: 31
      - wrong: 27
        why: $27 = 3^3$
      - wrong: 51
        why: $51 = 3 \cdot 17$

  - id: squares
    type: truefalse
    points: 2
    text: Let $x \in \R$.
    statements:
      - true: $x^2 \ge 0$ for every $x$.
      - false: $x^2 \ge x$ for every $x$.
        why: Try $x = \frac{1}{2}$.

  - id: cyclist
    type: numeric
    points: 2
    vars:  # drawn anew for each paper
      speed: randint(12, 28)
      hours: pick(1.5, 2.5, 3.5)
    text: A cyclist keeps a speed of <<speed>> km/h for <<hours>> hours. How far does she ride?
    answer: <<speed * hours:.1f>>
    unit: km
    solution: Distance is speed times time, $<<speed>> \cdot <<hours>> = <<speed * hours>>$.

  - id: longest-side
    type: short
    difficulty: easy
    text: What is the longest side of a right triangle called?
    answer: [hypotenuse, the hypotenuse]

  - id: line
    type: cloze
    text: The line $y = 5 - 2x$ [[direction]] from left to right and meets the $y$-axis at height [[height]].
    blanks:
      direction:
        type: choice
        options:
          - right: falls
          - wrong: rises
      height: {type: numeric, answer: 5}

  - id: units
    type: matching
    text: Match each quantity with its SI unit.
    pairs:
      - {left: Force, right: newton}
      - {left: Energy, right: joule}
      - {left: Power, right: watt}
    extra: [pascal]

  - id: prefixes
    type: ordering
    text: Order these lengths from the shortest to the longest.
    items: [nanometre, micrometre, millimetre, kilometre]

  - id: odd-sum
    type: open
    points: 3
    difficulty: hard
    text: Prove that the sum of two odd numbers is even.
    solution: |
      Write them as $2m + 1$ and $2n + 1$ with whole numbers $m$ and $n$. Then
      $$(2m + 1) + (2n + 1) = 2(m + n + 1).$$
    rubric:
      - points: 1
        for: Writes both numbers in a general form
      - points: 2
        for: Takes out the factor 2

  - id: two-dice
    type: parts
    text: Two fair dice are thrown.
    parts:
      - id: ways
        type: numeric
        text: In how many of the 36 outcomes is the sum 7?
        answer: 6
      - type: open
        points: 2
        text: Use [[@ways]] to find the probability that the sum is not 7.
        solution: $1 - \frac{6}{36} = \frac{5}{6}$
