topic: Regression/Least squares
lecture: L02
source: Exercise set 2
questions:
  - id: regression-diagnostics
    type: cloze
    points: 3
    minutes: 3
    concepts: [diagnostics]
    text: |
      An observation whose predictor values lie far from the rest has high [[far]]. To measure how
      much all the fitted values move when one observation is deleted, we use [[moved]]. To judge
      whether the errors are normal, we draw a [[plot]] of the residuals.
    blanks:
      far:
        type: choice
        options:
          - right: leverage
          - wrong: deviance
            why: Deviance measures lack of fit and depends on the response.
          - wrong: residual variance
            why: Such a point pulls the fit towards itself, so its residual has low variance.
      moved:
        type: choice
        options:
          - right: Cook's distance
          - wrong: Gini impurity
            why: It measures how mixed the classes in a node of a tree are.
          - wrong: the AIC
            why: It compares whole models, not observations.
      plot:
        type: choice
        options:
          - right: Q–Q plot
          - wrong: scree plot
            why: It shows the variances of principal components.
          - wrong: lag plot
            why: It shows serial dependence, not the shape of a distribution.
    solution: |
      Leverage depends on the predictors alone. Cook's distance combines it with the size of the
      residual. A Q–Q plot sets the ordered residuals against normal quantiles.

  - id: line-from-summaries
    type: parts
    minutes: 5
    difficulty: easy
    concepts: [least-squares]
    vars:
      xbar: randint(4, 12)
      ybar: randint(20, 60)
      sx: pick(2, 4, 5)
      sy: pick(6, 8, 12, 14)
      r: pick(-0.8, -0.6, -0.4, 0.4, 0.6, 0.8)
      step: pick(2, 3, 4)
      slope: r * sy / sx
    text: |
      A sample has means $\bar x = <<xbar>>$ and $\bar y = <<ybar>>$, standard deviations
      $s_x = <<sx>>$ and $s_y = <<sy>>$, and correlation $r = <<r>>$. We regress $y$ on $x$ by least
      squares, with an intercept.
    parts:
      - type: numeric
        points: 1
        text: Find the slope.
        answer: <<slope:.2f>>
        also:
          - answer: <<r * sx / sy:.2f>>
            why: This is the slope of $x$ on $y$.
        solution: $\hat\beta_1 = r s_y / s_x = <<r>> \cdot <<sy>> / <<sx>> = <<slope:.2f>>$.
      - type: numeric
        points: 1
        text: Predict $y$ at $x = <<xbar + step>>$.
        answer: <<ybar + slope * step:.2f>>
        solution: |
          The line passes through $(\bar x, \bar y)$, so
          $\hat y = <<ybar>> <<slope:+.2f>> \cdot <<step>> = <<ybar + slope * step:.2f>>$.
      - type: numeric
        points: 1
        text: What proportion of the variance of $y$ does the line explain?
        answer: <<r^2:.2f>>
        solution: With one predictor, $R^2 = r^2 = <<r:()>>^2 = <<r^2:.2f>>$.

  - id: adjusted-r-squared
    type: numeric
    points: 2
    minutes: 3
    concepts: [model-selection]
    vars:
      n: randint(20, 40)
      p: randint(4, 9)
      r2: uniform(0.55, 0.85, 0.05)
      adjusted: 1 - (1 - r2) * (n - 1) / (n - p - 1)
    text: |
      A linear model with an intercept and <<p>> predictors is fitted to <<n>> observations, and
      has $R^2 = <<r2>>$. Find the adjusted $R^2$.
    answer: <<adjusted:.3f>>
    tolerance: 0.001
    also:
      - answer: <<1 - (1 - r2) * (n - 1) / (n - p):.3f>>
        credit: 50%
        why: Forgets that the intercept also costs a degree of freedom.
    solution: |
      $$1 - (1 - R^2) \frac{n - 1}{n - p - 1} = 1 - <<1 - r2>> \cdot \frac{<<n - 1>>}{<<n - p - 1>>} \approx <<adjusted:.3f>>.$$

  - id: count-coefficients
    type: choice
    points: 2
    minutes: 3
    concepts: [interactions]
    vars:
      a: randint(3, 6)
      b: randint(3, 5)
    text: |
      A linear model has an intercept, one numerical predictor, a factor with <<a>> levels, a factor
      with <<b>> levels, and the interaction of the two factors. Every pair of levels is observed
      several times. How many regression coefficients can be estimated?
    options:
      - right: <<a * b + 1>>
      - wrong: <<a + b>>
        why: Leaves out the interaction.
      - wrong: <<a + b + 1>>
        why: Gives the whole interaction a single coefficient.
      - wrong: <<a * b>>
        why: Leaves out the intercept or the slope.
        credit: 50%
      - wrong: <<a * b + a + b + 2>>
        why: Keeps a dummy for every level and pair of levels, so the columns are linearly dependent.
    solution: |
      The intercept and slope take 2, the factors <<a - 1>> and <<b - 1>>, and the interaction
      $<<a - 1>> \cdot <<b - 1>>$, which makes <<a * b + 1>>.

  - id: variance-inflation
    type: numeric
    points: 2
    difficulty: hard
    minutes: 3
    concepts: [diagnostics, inference]
    vars:
      r2: pick(0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
      vif: 1 / (1 - r2)
    text: |
      Regressing the predictor $x_1$ on the other predictors gives $R^2 = <<r2>>$. By what factor is
      the standard deviation of $\hat\beta_1$ larger than if $x_1$ were uncorrelated with them, for
      the same error variance and the same spread of $x_1$?
    answer: <<sqrt(vif):.2f>>
    tolerance: 0.01
    also:
      - answer: <<vif:.2f>>
        credit: 50%
        why: This is the factor for the variance.
    solution: |
      The variance grows by $1/(1 - <<r2>>) \approx <<vif:.2f>>$, and the standard deviation by its
      square root, <<sqrt(vif):.2f>>.

  - id: residual-identities
    type: truefalse
    points: 3
    minutes: 4
    concepts: [least-squares]
    text: A linear model with an intercept is fitted by least squares, and the fit is not perfect.
    statements:
      - true: The residuals always sum to zero.
        why: This is the normal equation for the intercept.
      - false: The residuals are uncorrelated with the observed responses.
        why: They are orthogonal to the fitted values, so $e^\top y = e^\top e > 0$.
      - true: Measuring a predictor in centimetres instead of metres leaves its $t$-statistic unchanged.
        why: The estimate and its standard error are both divided by 100.
      - false: The estimates are unbiased only if the errors are normally distributed.
        why: It is enough that the model is right and the errors have mean zero given the predictors.

  - id: interval-limit
    type: choice
    points: 1
    minutes: 2
    concepts: [inference]
    text: |
      A correct linear model has normal errors with standard deviation $\sigma$. As the sample
      grows without bound, what does the width of a 95% prediction interval at a fixed point
      approach?
    options:
      - right: About $3.92\,\sigma$
      - wrong: About $1.96\,\sigma$
        why: This is the half-width.
      - wrong: About $3.92\,\sigma^2$
        why: A width has the units of the response, not of its square.
      - wrong: Zero
        why: That holds for the confidence interval of the mean. A new response keeps its own noise.
      - wrong: None of these
        pin: true
        why: The interval tends to the true mean $\pm 1.96\,\sigma$, whose width is listed.
    solution: The uncertainty in the coefficients vanishes, leaving $f(x_0) \pm 1.96\,\sigma$.

  - id: least-squares-moments
    type: parts
    tags: [theory]
    minutes: 18
    concepts: [least-squares, inference]
    conflicts: [residual-identities]
    text: |
      Let $y = X\beta + \varepsilon$, where the fixed $n \times p$ matrix $X$ has rank $p < n$,
      $\E[\varepsilon] = 0$ and $\Cov(\varepsilon) = \sigma^2 I$.
    parts:
      - id: estimator
        type: open
        points: 3
        text: Derive the $\hat\beta$ that minimises $\norm{y - X\beta}^2$, and say why it is unique.
        solution: |
          The gradient $-2X^\top (y - X\beta)$ vanishes when $X^\top X \beta = X^\top y$. Full rank
          makes $X^\top X$ positive definite, so the loss is strictly convex and
          $\hat\beta = (X^\top X)^{-1} X^\top y$ is its only minimiser.
        rubric:
          - {points: 2, for: Gradient and normal equations}
          - {points: 1, for: Uses the rank for the inverse and for uniqueness}
          - {points: -0.5, for: Matrix products whose sizes do not match}
      - type: open
        points: 3
        text: Find the mean and covariance matrix of the estimator in [[@estimator]].
        solution: |
          With $A = (X^\top X)^{-1} X^\top$ we have $\hat\beta = \beta + A\varepsilon$. So
          $\E[\hat\beta] = \beta$ and $\Cov(\hat\beta) = \sigma^2 A A^\top = \sigma^2 (X^\top X)^{-1}$.
        rubric:
          - {points: 1, for: The mean}
          - {points: 2, for: 'The covariance, simplified'}
      - type: open
        points: 2
        text: Show that the variances of the $n$ fitted values add up to $p\sigma^2$.
        solution: |
          The fitted values have covariance $\sigma^2 X (X^\top X)^{-1} X^\top$. A trace is unchanged by
          a cyclic shift, so the variances sum to
          $\sigma^2 \operatorname{tr}\bigl((X^\top X)^{-1} X^\top X\bigr) = p\sigma^2$.
        rubric:
          - {points: 1, for: Covariance of the fitted values}
          - {points: 1, for: Evaluates the trace}
