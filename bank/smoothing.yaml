topic: Smoothing
lecture: L06
source: Exercise set 6
questions:
  - id: spline-vocabulary
    type: cloze
    points: 3
    minutes: 3
    concepts: [splines]
    conflicts: [truncated-power-smoothness, smoothing-penalty-limit]
    text: |
      The pieces of a cubic spline meet at points called [[joins]]. The highest derivative that must
      be continuous there is the [[order]]. A natural cubic spline is also [[tails]] beyond the
      outermost of these points.
    blanks:
      joins: {type: short, answer: [knots, knot, breakpoints, break points, knot points]}
      order:
        type: choice
        options:
          - right: second
          - wrong: first
            why: The curvature has to match as well.
          - wrong: third
            why: If that matched too, the pieces would be one cubic.
      tails:
        type: choice
        options:
          - right: linear
          - wrong: constant
            why: Its slope there need not be zero.
          - wrong: periodic
            why: That is a different boundary condition.
    solution: Only the third derivative may jump at a knot. Linear tails steady the fit where data are few.

  - id: smoother-tuning
    type: cloze
    points: 2
    minutes: 2
    concepts: [local-regression, additive-models]
    text: |
      Widening the span of a local regression makes the fitted curve [[span]]. An additive model
      can be fitted by smoothing the partial residuals against each predictor in turn, which is
      called [[method]].
    blanks:
      span:
        type: choice
        options:
          - right: smoother
          - wrong: rougher
            why: Each local fit averages over more points.
          - wrong: discontinuous
            why: The weights still change gradually with the target point.
      method:
        type: choice
        options:
          - right: backfitting
          - wrong: backpropagation
            why: That computes gradients in a neural network.
          - wrong: backward selection
            why: That removes predictors from a model.
    solution: A wide span trades variance for bias. Backfitting cycles until the terms stop changing.

  - id: spline-dimension
    type: numeric
    points: 1
    difficulty: easy
    minutes: 2
    concepts: [splines]
    conflicts: [spline-vocabulary]
    vars:
      knots: randint(3, 9)
      kind: pick([2, "quadratic"], [3, "cubic"])
    text: |
      How many free parameters, the intercept included, does a <<kind[1]>> regression spline with
      <<knots>> interior knots have? It has no boundary constraints.
    answer: <<knots + kind[0] + 1>>
    also:
      - answer: <<knots + kind[0]>>
        credit: 50%
        why: Leaves out the intercept.
      - answer: <<(knots + 1) * (kind[0] + 1)>>
        why: Ignores the continuity constraints.
    solution: One <<kind[1]>> takes <<kind[0] + 1>> parameters, and each knot adds one.

  - id: smoothing-penalty-limit
    type: choice
    points: 2
    minutes: 2
    concepts: [splines]
    text: |
      A curve $g$ minimises $\sum_i (y_i - g(x_i))^2 + \lambda \int g'''(t)^2 \, dt$. Note the
      **third** derivative. What does $g$ approach as $\lambda \to \infty$?
    show: 4
    options:
      - right: The least-squares quadratic
      - wrong: The least-squares straight line
        why: That is the limit when the second derivative is penalised.
      - wrong: The least-squares cubic
        why: A cubic term has a non-zero third derivative and is penalised away.
      - wrong: The mean of the responses
        why: That is the limit when the first derivative is penalised.
      - wrong: A curve through all the points
        why: That is the limit as the penalty vanishes.
      - wrong: The zero function
        why: That is the limit when the function itself is penalised.
    solution: The penalty forces $g''' = 0$, and among such curves the sum of squares decides.

  - id: kernel-smoother
    type: numeric
    points: 3
    minutes: 5
    concepts: [local-regression]
    vars:
      y: sample(range(2, 15), 5)
      fit: (y[1] + 3 * y[2] + 2 * y[3]) / 6
    text: |
      A kernel smoother estimates $f(x_0)$ by a weighted mean of the responses, with weights
      proportional to $\max(0, 1 - |x_i - x_0|/3)$. Estimate $f(5)$.

      | $x_i$ | 1        | 3        | 5        | 6        | 9        |
      |:------|---------:|---------:|---------:|---------:|---------:|
      | $y_i$ | <<y[0]>> | <<y[1]>> | <<y[2]>> | <<y[3]>> | <<y[4]>> |
    answer: <<fit:.2f>>
    tolerance: 0.02
    also:
      - answer: <<2 * fit:.2f>>
        credit: 50%
        why: Does not divide by the sum of the weights.
    solution: |
      The weights are $0, \tfrac13, 1, \tfrac23, 0$, which sum to 2. The estimate is
      $(\tfrac13 \cdot <<y[1]>> + <<y[2]>> + \tfrac23 \cdot <<y[3]>>)/2 \approx <<fit:.2f>>$.

  - id: basis-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [splines]
    conflicts: [spline-vocabulary]
    statements:
      - true: A regression spline with fixed knots can be fitted by ordinary least squares.
        why: It is linear in the coefficients of its basis functions.
      - true: Two different bases for the same space of splines give the same least-squares fitted values.
        why: The fit is the projection onto the space, whichever basis spans it.
      - true: The effective degrees of freedom of a smoothing spline need not be a whole number.
        why: They are the trace of the smoother matrix, which varies continuously with the penalty.
      - false: In polynomial regression, changing one response affects the fit only near that observation.
        why: Every basis function is global, so the curve can move far away too.

  - id: truncated-power-smoothness
    type: open
    points: 4
    tags: [theory]
    minutes: 9
    concepts: [splines]
    text: |
      Let $f(x) = q(x) + \theta (x - \xi)_+^3$, where $q$ is a cubic polynomial and $u_+ = \max(u, 0)$.
      Show that $f$, $f'$ and $f''$ are continuous at $\xi$, and find the jump in $f'''$ there.
    solution: |
      The polynomial is smooth, so only the last term matters. To the left of $\xi$ it vanishes with
      all its derivatives. To the right, it and its derivatives are $\theta (x - \xi)^3$,
      $3\theta (x - \xi)^2$, $6\theta (x - \xi)$ and $6\theta$. The first three tend to 0 at $\xi$, and
      the third derivative jumps by $6\theta$.
    rubric:
      - {points: 1, for: Treats the two sides separately}
      - {points: 2, for: Matches the value and two derivatives}
      - {points: 1, for: The jump}
