topic: Support vector machines
lecture: L09
source: Exercise set 9
questions:
  - id: svm-vocabulary
    type: cloze
    points: 3
    minutes: 3
    concepts: [margins, kernels]
    conflicts: [match-losses, polynomial-feature-map, radial-kernel-overfit]
    text: |
      A support vector classifier minimises the [[loss]] loss plus a [[penalty]] penalty on its
      weights. A kernel can be brought in because the dual problem uses the predictors only through
      their [[through]].
    blanks:
      loss:
        type: choice
        options:
          - right: hinge
          - wrong: exponential
            why: That is the loss behind AdaBoost.
          - wrong: zero–one
            why: That loss is not convex, and is replaced for that reason.
      penalty:
        type: choice
        options:
          - right: ridge
          - wrong: lasso
            why: The margin is set by the Euclidean length of the weights.
          - wrong: best-subset
            why: The number of non-zero weights is not penalised.
      through:
        type: choice
        options:
          - right: inner products
          - wrong: class means
            why: The solution depends on the points near the boundary, not on averages.
          - wrong: ranks
            why: Distances matter, not just order.
    solution: The objective is $\sum_i \max(0, 1 - y_i f(x_i)) + \lambda \norm{w}^2$.

  - id: read-margin
    type: parts
    minutes: 4
    concepts: [margins]
    text: |
      The line $x_1 + x_2 = 6$ is the maximal margin boundary for these data.

      ![Points of two classes on a grid, on either side of a falling line](figures/separable-classes.svg){width=42%}
    parts:
      - type: numeric
        points: 1
        text: How many points lie on the edges of the margin?
        answer: 3
        solution: The points $(2, 3)$, $(4, 1)$ and $(3.5, 3.5)$ are equally near the line, and the rest are farther.
      - type: numeric
        points: 2
        text: Find the distance from the line to the nearest point.
        answer: 0.71
        accept: [0.70, 0.72]
        also:
          - answer: 1.41
            credit: 50%
            why: This is the full width between the two edges.
        solution: For $(2, 3)$ it is $|2 + 3 - 6|/\sqrt{2} \approx 0.71$.

  - id: total-slack
    type: numeric
    points: 2
    minutes: 4
    concepts: [margins]
    text: |
      A soft-margin classifier has the constraints $y_i f(x_i) \ge 1 - \xi_i$ and $\xi_i \ge 0$. Find the
      least possible $\sum_i \xi_i$ for these five observations.

      | $y_i$    | $+1$  | $+1$  | $-1$   | $-1$  | $-1$   |
      |:---------|------:|------:|-------:|------:|-------:|
      | $f(x_i)$ | $2.3$ | $0.4$ | $-1.0$ | $0.5$ | $-0.8$ |
    answer: 2.3
    also:
      - answer: 1.5
        credit: 50%
        why: Counts only the misclassified point. Points inside the margin need slack too.
    solution: The slacks $\max(0, 1 - y_i f(x_i))$ are 0, 0.6, 0, 1.5 and 0.2.

  - id: radial-kernel-overfit
    type: multi
    points: 2
    minutes: 3
    concepts: [kernels, margins]
    text: |
      A support vector machine minimises $\tfrac12 \norm{w}^2 + C \sum_i \xi_i$, with the kernel
      $\exp(-\gamma \norm{x - x'}^2)$. It makes no training errors but many test errors. Which changes
      make it less flexible?
    options:
      - right: Lowering $C$
      - right: Lowering $\gamma$
      - wrong: Multiplying all the predictors by 10
        why: This has the same effect as multiplying $\gamma$ by 100, which makes the kernel more local.
      - wrong: Adding 10 to all the predictors
        why: The kernel depends only on differences, so nothing changes.
    solution: A low $C$ tolerates violations of the margin, and a low $\gamma$ gives each point a wide reach.

  - id: match-losses
    type: matching
    points: 3
    minutes: 3
    concepts: [margins, boosting, logistic-regression]
    conflicts: [total-slack]
    text: Let $m = y f(x)$, with $y = \pm 1$. Match each method with the loss that it minimises.
    pairs:
      - left: Support vector machine
        right: $\max(0, 1 - m)$
      - left: Logistic regression
        right: $\log(1 + e^{-m})$
      - left: AdaBoost
        right: $e^{-m}$
    extra:
      - $(1 - m)^2$
    solution: |
      The hinge loss is zero beyond the margin. The logistic loss is nearly linear for bad errors,
      and the exponential loss punishes them hardest. The remaining one is least squares.

  - id: one-versus-one
    type: numeric
    points: 1
    difficulty: easy
    minutes: 1
    concepts: [margins]
    vars:
      k: randint(5, 12)
    text: How many binary classifiers does the one-versus-one scheme train for <<k>> classes?
    answer: <<comb(k, 2)>>
    also:
      - answer: <<k>>
        why: This is the count for one-versus-all.
    solution: One for each pair of classes, $\binom{<<k>>}{2} = <<comb(k, 2)>>$.

  - id: polynomial-feature-map
    type: open
    points: 4
    tags: [theory]
    minutes: 9
    concepts: [kernels]
    text: |
      For $x, z \in \mathbb{R}^2$, let $K(x, z) = (1 + x^\top z)^2$. Find a map $\phi$ with
      $K(x, z) = \phi(x)^\top \phi(z)$. Use it to show that a classifier with this kernel can have the
      unit circle as its boundary.
    solution: |
      Expanding the square gives
      $\phi(x) = (1, \sqrt{2} x_1, \sqrt{2} x_2, x_1^2, x_2^2, \sqrt{2} x_1 x_2)$. The weights
      $w = (-1, 0, 0, 1, 1, 0)$ give $w^\top \phi(x) = x_1^2 + x_2^2 - 1$, which is zero on the unit circle.
    rubric:
      - {points: 1, for: Expands the kernel}
      - {points: 2, for: A correct map}
      - {points: 1, for: Weights that give the circle}
      - {points: -0.5, for: Omits the square roots}
