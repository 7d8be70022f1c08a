topic: Foundations
lecture: L01
source: Exercise set 1
questions:
  - id: learning-vocabulary
    type: cloze
    points: 3
    difficulty: easy
    minutes: 3
    concepts: [learning-tasks]
    text: |
      A water company has hourly meter readings from its customers. Predicting tomorrow's use in
      litres is a [[litres]] problem. Predicting which of three known faults a meter has is a
      [[fault]] problem. Looking for groups of similar customers, with no labels to go by, is
      [[groups]] learning.
    blanks:
      litres:
        type: choice
        options:
          - right: regression
          - wrong: classification
            why: The response is a quantity, not a category.
          - wrong: clustering
            why: Clustering has no response to predict.
      fault:
        type: choice
        options:
          - right: classification
          - wrong: regression
            why: The faults are categories with no numerical scale.
          - wrong: clustering
            why: The faults are known labels, not groups to be discovered.
      groups:
        type: choice
        options:
          - right: unsupervised
          - wrong: semi-supervised
            why: That needs labels for at least some customers.
          - wrong: reinforcement
            why: Nobody takes actions and collects rewards here.
    solution: A task is named after its response, which is a number, a category or absent.

  - id: read-error-curves
    type: matching
    points: 2
    minutes: 4
    concepts: [bias-variance]
    conflicts: [derive-bias-variance]
    shuffle: false
    text: |
      Polynomials were fitted by least squares to many simulated training sets, each with 30
      points and noise of variance 1. Say what each curve shows.

      ![Four numbered curves plotted against polynomial degree from 1 to 12](figures/error-curves.svg){width=60%}
    pairs:
      - {left: Curve 1, right: Variance of the fit}
      - {left: Curve 2, right: Test error}
      - {left: Curve 3, right: Squared bias}
      - {left: Curve 4, right: Training error}
    extra: [Irreducible error]
    solution: |
      Variance grows with the degree, and squared bias falls towards 0. Test error is their sum
      plus 1, so it is U-shaped and stays above 1. Training error keeps falling, below the noise
      level. The irreducible error would be a horizontal line at 1.

  - id: expected-test-error
    type: numeric
    points: 2
    minutes: 3
    concepts: [bias-variance]
    conflicts: [derive-bias-variance]
    vars:
      truth: randint(10, 20)
      bias: pick(-3, -2, -1.5, 1.5, 2, 3)
      spread: pick(0.5, 1.5, 2, 2.5)
      noise: pick(1, 2, 3)
      total: bias^2 + spread^2 + noise^2
    text: |
      At a point $x_0$ the true regression function is $f(x_0) = <<truth>>$ and the noise has
      standard deviation <<noise>>. Over repeated training sets, $\hat f(x_0)$ has mean
      <<truth + bias>> and standard deviation <<spread>>. Find the expected squared error in
      predicting a new response at $x_0$.
    answer: <<total:.2f>>
    also:
      - answer: <<total - noise^2:.2f>>
        credit: 50%
        why: This is the error in estimating $f(x_0)$. A new response also carries its own noise.
    solution: |
      Add squared bias, variance and noise variance:
      $<<bias:()>>^2 + <<spread>>^2 + <<noise>>^2 = <<total:.2f>>$.

  - id: bayes-error-table
    type: numeric
    points: 2
    minutes: 4
    concepts: [bayes-classifier]
    vars:
      w: pick([0.2, 0.5, 0.3], [0.4, 0.4, 0.2], [0.1, 0.3, 0.6], [0.5, 0.2, 0.3])
      low: uniform(0.1, 0.2, 0.1)
      mid: pick(0.3, 0.4, 0.6, 0.7)
      high: uniform(0.8, 0.9, 0.1)
      error: w[0] * low + w[1] * min(mid, 1 - mid) + w[2] * (1 - high)
    text: |
      A predictor $X$ takes three values, and $Y$ is 0 or 1.

      | $x$                   | 1        | 2        | 3        |
      |:----------------------|---------:|---------:|---------:|
      | $P(X = x)$            | <<w[0]>> | <<w[1]>> | <<w[2]>> |
      | $P(Y = 1 \mid X = x)$ | <<low>>  | <<mid>>  | <<high>> |

      Find the lowest error rate that any classifier based on $X$ can have, as a proportion.
    answer: <<error:.2f>>
    also:
      - answer: <<1 - error:.2f>>
        credit: 50%
        why: This is the highest accuracy.
    solution: |
      The Bayes classifier picks the likelier class at each $x$, and errs with the probability of
      the other one:
      $$<<w[0]>> \cdot <<low>> + <<w[1]>> \cdot <<min(mid, 1 - mid)>> + <<w[2]>> \cdot <<1 - high>> = <<error:.2f>>.$$

  - id: neighbourhood-width
    type: numeric
    points: 2
    minutes: 3
    concepts: [dimensionality, nearest-neighbours]
    vars:
      p: randint(4, 12)
      percent: pick(1, 2, 5, 10)
      side: (percent / 100)^(1 / p)
    text: |
      Observations are uniform on the unit cube $[0, 1]^{<<p>>}$. A smaller cube inside it is to
      hold <<percent>>% of them on average. How long is its side?
    answer: <<side:.2f>>
    solution: |
      A cube of side $s$ has volume $s^{<<p>>}$, so $s = <<percent / 100>>^{1/<<p>>} \approx <<side:.2f>>$.
      The neighbourhood spans much of the range of each predictor and is hardly local.

  - id: neighbour-regions
    type: matching
    points: 1.5
    difficulty: easy
    minutes: 2
    concepts: [nearest-neighbours, bias-variance]
    shuffle: false
    text: |
      Three $K$-nearest-neighbour classifiers were fitted to the same 140 points. Match each panel
      with its value of $K$.

      ![Three numbered panels with the same points of two classes and shaded decision regions](figures/decision-regions.png){width=85%}
    pairs:
      - left: Panel 1
        right: $K = 11$
        why: The boundary follows the wave in the data but passes over single points.
      - left: Panel 2
        right: $K = 91$
        why: A vote among most of the sample smooths the wave away.
      - left: Panel 3
        right: $K = 1$
        why: Every training point lies in a region of its own class.
    solution: The more neighbours vote, the less the boundary bends to single points.

  - id: neighbour-prediction
    type: numeric
    points: 2
    difficulty: easy
    minutes: 4
    concepts: [nearest-neighbours]
    text: |
      Predict $y$ at $(x_1, x_2) = (2, 2)$ by 3-nearest-neighbour regression, with Euclidean
      distance on the predictors as given.

      | $x_1$ | $x_2$ | $y$  |
      |------:|------:|-----:|
      | 1     | 2     | 4.0  |
      | 2     | 5     | 12.0 |
      | 4     | 4     | 9.5  |
      | 3     | 1     | 6.0  |
      | 6     | 2     | 15.0 |
      | 0     | 5     | 1.0  |
    answer: 6.5
    tolerance: 0.05
    also:
      - answer: 7.3
        credit: 50%
        why: Uses Manhattan distance, which puts $(2, 5)$ before $(4, 4)$.
    solution: |
      The squared distances are 1, 9, 8, 2, 16 and 13. The three nearest points give
      $(4.0 + 6.0 + 9.5)/3 = 6.5$.

  - id: flexibility-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [bias-variance, learning-tasks]
    text: Consider regression with squared-error loss.
    statements:
      - true: Measuring a further predictor can lower the irreducible error.
        why: The noise includes whatever the present predictors leave unexplained.
      - false: Given enough data, a straight-line fit to a curved regression function becomes unbiased.
        why: More data shrinks the variance. The line converges to the best line, not to the curve.
      - true: A biased estimator can have a lower mean squared error than an unbiased one.
        why: It does when the variance it saves exceeds its squared bias.
      - false: The best possible prediction at $x$ is the median of $Y$ given $X = x$.
        why: The conditional mean minimises squared error. The median minimises absolute error.

  - id: derive-bias-variance
    type: open
    points: 6
    minutes: 13
    tags: [theory]
    concepts: [bias-variance]
    text: |
      Let $y_0 = f(x_0) + \varepsilon$, where $\E[\varepsilon] = 0$, $\Var(\varepsilon) = \sigma^2$ and
      $\varepsilon$ is independent of the training data used to fit $\hat f$. Write
      $\E[(y_0 - \hat f(x_0))^2]$ as a sum of three non-negative terms, and name each. Say where you
      use each assumption.
    solution: |
      Write $f = f(x_0)$, $\hat f = \hat f(x_0)$ and $m = \E[\hat f]$. Then
      \begin{align*}
        \E[(y_0 - \hat f)^2] &= \E[(f - \hat f)^2] + 2\,\E[\varepsilon (f - \hat f)] + \E[\varepsilon^2] \\
        &= \E[(f - \hat f)^2] + \sigma^2,
      \end{align*}
      since independence factors the middle term and $\E[\varepsilon] = 0$. Adding and subtracting $m$,
      $$\E[(f - \hat f)^2] = (f - m)^2 + 2 (f - m)\,\E[m - \hat f] + \E[(\hat f - m)^2],$$
      where $\E[m - \hat f] = 0$. What remains is the squared bias $(f - m)^2$, the variance
      $\Var(\hat f)$ and the irreducible error $\sigma^2$.
    rubric:
      - {points: 2, for: 'Splits off the noise, using independence and its zero mean'}
      - {points: 2.5, for: Adds and subtracts the mean of the fit and shows that the cross term is 0}
      - {points: 1.5, for: Names the three terms}
      - {points: -0.5, for: Gives the bias without squaring it}

  - id: neighbour-variance
    type: open
    points: 4
    minutes: 9
    tags: [theory]
    concepts: [nearest-neighbours, bias-variance]
    text: |
      Responses $y_i = x_i^2 + \varepsilon_i$ are observed at the fixed points
      $x_i = 0, \pm h, \pm 2h, \dots$, with independent errors of mean 0 and variance $\sigma^2$.
      Find the bias and variance of the $K$-nearest-neighbour estimate at $x = 0$ for $K = 3$. For
      which $\sigma^2$ is its mean squared error below that of $K = 1$?
    solution: |
      The estimate averages the responses at $-h$, $0$ and $h$. The true value is 0, so the bias
      is $2h^2/3$, and the variance is $\sigma^2/3$. With $K = 1$ the bias is 0 and the variance
      is $\sigma^2$. Three neighbours do better when $4h^4/9 + \sigma^2/3 < \sigma^2$, that is, when
      $\sigma^2 > 2h^4/3$.
    rubric:
      - {points: 1, for: Bias for three neighbours}
      - {points: 1, for: Variance for three neighbours}
      - {points: 2, for: Compares the two mean squared errors and solves the inequality}
      - {points: -0.5, for: Adds the bias unsquared}
