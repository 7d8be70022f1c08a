topic: Regression/Selection and shrinkage
lecture: L05
source: Exercise set 5
questions:
  - id: penalties-as-priors
    type: cloze
    points: 3
    difficulty: hard
    minutes: 3
    concepts: [ridge, lasso]
    text: |
      In a linear model with normal errors, the lasso estimate is the posterior [[summary]] when the
      coefficients have independent [[prior]] priors. A prior that is more tightly concentrated
      around zero corresponds to [[strength]] penalty.
    blanks:
      summary:
        type: choice
        options:
          - right: mode
          - wrong: mean
            why: The posterior mean is an average over the posterior, not the maximiser of its density.
          - wrong: median
            why: Minimising the penalised loss maximises the density; it does not split it in halves.
      prior:
        type: choice
        options:
          - right: Laplace
          - wrong: Gaussian
            why: A Gaussian prior gives ridge regression.
          - wrong: uniform
            why: A flat prior gives least squares.
      strength:
        type: choice
        options:
          - right: a larger
          - wrong: a smaller
            why: A tighter prior pulls harder towards zero.
          - wrong: the same
            why: The penalty is inversely proportional to the scale of the prior.
    solution: |
      With prior density proportional to $e^{-|\beta_j|/b}$, minus the log posterior is
      $\RSS/(2\sigma^2) + \sum_j |\beta_j|/b$ plus a constant: the lasso with $\lambda = 2\sigma^2/b$.

  - id: forward-selection-count
    type: numeric
    points: 2
    minutes: 3
    concepts: [model-selection]
    vars:
      p: randint(8, 25)
    text: |
      Forward stepwise selection runs from the intercept-only model to the model with all <<p>>
      predictors. How many models does it fit, counting both of those?
    answer: <<1 + p * (p + 1) / 2>>
    also:
      - answer: <<p * (p + 1) / 2>>
        credit: 50%
        why: Leaves out the intercept-only model.
      - answer: <<2^p>>
        why: This is the count for best subset selection.
    solution: |
      Each step tries every predictor not yet used, so the count is
      $1 + (<<p>> + <<p - 1>> + \dots + 1) = <<1 + p * (p + 1) / 2>>$.

  - id: subset-search-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [model-selection]
    text: Subset methods are applied to one training set, with models of equal size compared by RSS.
    statements:
      - true: The training RSS of the best subset of size $k$ never exceeds that of the forward stepwise model of size $k$.
        why: The stepwise model is among the subsets searched.
      - false: The best subset of size $k$ is always contained in the best subset of size $k + 1$.
        why: Each size is searched afresh. The best pair need not include the best single predictor.
      - false: Backward selection can be started when there are more predictors than observations.
        why: It starts from the full model, which then has no unique least-squares fit.
      - false: The usual $p$-values remain valid for the predictors that the search selects.
        why: They ignore that the predictors were picked for fitting well, and tend to be too small.

  - id: information-criteria
    type: choice
    points: 2
    minutes: 4
    concepts: [model-selection]
    text: |
      Three models are fitted by maximum likelihood to the same 200 observations. Which do AIC and
      BIC select?

      | Model  | Parameters | Log-likelihood |
      |:-------|-----------:|---------------:|
      | Small  | 3          | $-310.0$       |
      | Medium | 5          | $-303.5$       |
      | Large  | 9          | $-298.0$       |
    options:
      - right: AIC the large model, BIC the medium one
      - wrong: AIC the medium model, BIC the large one
        why: BIC charges $\log 200 \approx 5.3$ for a parameter and AIC only 2, so BIC cannot pick the larger.
      - wrong: AIC the medium model, BIC the small one
        why: Forgets to double the log-likelihood.
      - wrong: AIC the large model, BIC the small one
        why: The medium model gains 13 in deviance over the small one, and BIC charges only 10.6.
    solution: |
      With $d$ parameters, $\mathrm{AIC} = -2\ell + 2d$ is 626, 617 and 614, and
      $\mathrm{BIC} = -2\ell + d \log 200$ is 635.9, 633.5 and 643.7. The lowest value wins.

  - id: ridge-penalty-effects
    type: multi
    points: 2
    minutes: 3
    concepts: [ridge, bias-variance]
    conflicts: [ridge-one-predictor]
    text: Which of these fall as the ridge penalty $\lambda$ grows from zero?
    options:
      - right: The Euclidean length of the vector of slopes
      - right: The effective degrees of freedom
      - right: The variance of the fitted values
      - wrong: The residual sum of squares on the training data
        why: It is least at $\lambda = 0$ and rises from there.
      - wrong: The number of slopes that differ from zero
        why: Ridge regression shrinks slopes without removing them.
      - wrong: The squared bias of the fitted values
        why: Bias is the price of the shrinkage.
    solution: |
      Along a direction with singular value $d_j$ the fit is scaled by $d_j^2/(d_j^2 + \lambda)$.
      Length, degrees of freedom and variance all fall with these factors.

  - id: ridge-degrees-of-freedom
    type: numeric
    points: 2
    difficulty: hard
    minutes: 4
    concepts: [ridge]
    conflicts: [ridge-penalty-effects]
    vars:
      d: sorted(sample([1, 2, 3, 4, 5, 6], 3))
      penalty: pick(2, 4, 5, 10)
      df: sum(d^2 / (d^2 + penalty))
    text: |
      A centred design matrix $X$ has three columns and singular values <<d>>. Ridge regression
      minimises $\norm{y - X\beta}^2 + <<penalty>> \norm{\beta}^2$, without an intercept. Find the
      trace of the matrix that maps $y$ to $\hat y$.
    answer: <<df:.2f>>
    tolerance: 0.01
    also:
      - answer: <<sum(d / (d + penalty)):.2f>>
        credit: 50%
        why: Uses the singular values without squaring them.
    solution: |
      $$\sum_j \frac{d_j^2}{d_j^2 + \lambda} = \frac{<<d[0]^2>>}{<<d[0]^2 + penalty>>} + \frac{<<d[1]^2>>}{<<d[1]^2 + penalty>>} + \frac{<<d[2]^2>>}{<<d[2]^2 + penalty>>} \approx <<df:.2f>>.$$

  - id: ridge-one-predictor
    type: parts
    tags: [theory]
    difficulty: hard
    minutes: 18
    concepts: [ridge, bias-variance]
    conflicts: [flexibility-claims]
    text: |
      Let $y_i = \beta x_i + \varepsilon_i$, with fixed $x_i$, $s = \sum_i x_i^2 > 0$, and independent
      errors of mean 0 and variance $\sigma^2$. For $\lambda \ge 0$, let $\hat\beta_\lambda$ minimise
      $\sum_i (y_i - b x_i)^2 + \lambda b^2$ over $b$.
    parts:
      - type: open
        points: 2
        text: Find $\hat\beta_\lambda$.
        solution: |
          The derivative $-2 \sum_i x_i (y_i - b x_i) + 2\lambda b$ of this convex function vanishes at
          $\hat\beta_\lambda = \sum_i x_i y_i / (s + \lambda)$.
        rubric:
          - {points: 1, for: The derivative}
          - {points: 1, for: Solves for the estimator}
      - id: moments
        type: open
        points: 3
        text: Find its bias and variance.
        solution: |
          The sum $\sum_i x_i y_i$ has mean $s\beta$ and variance $s\sigma^2$. So the bias is
          $-\lambda\beta/(s + \lambda)$ and the variance is $s\sigma^2/(s + \lambda)^2$.
        rubric:
          - {points: 1.5, for: The bias}
          - {points: 1.5, for: The variance}
          - {points: -0.5, for: Wrong sign of the bias}
      - type: open
        points: 3
        text: Use [[@moments]] to find the $\lambda$ with the lowest mean squared error, for $\beta \ne 0$.
        solution: |
          The mean squared error is $(\lambda^2\beta^2 + s\sigma^2)/(s + \lambda)^2$, with derivative
          $$\frac{2s(\lambda\beta^2 - \sigma^2)}{(s + \lambda)^3}.$$
          This goes from negative to positive at $\lambda = \sigma^2/\beta^2$, so some shrinkage beats
          least squares whatever $\beta$ is.
        rubric:
          - {points: 1, for: The mean squared error}
          - {points: 2, for: Finds the stationary point and shows that it is a minimum}
    grading: Carry an earlier error forward without a second deduction.

  - id: lasso-soft-threshold
    type: open
    points: 6
    tags: [theory]
    difficulty: hard
    minutes: 13
    concepts: [lasso]
    text: |
      The columns of $X$ are orthonormal, and $z = X^\top y$. For $\lambda > 0$, find the minimiser of
      $$\tfrac12 \norm{y - X\beta}^2 + \lambda \sum_{j=1}^p |\beta_j|$$
      in terms of $z$ and $\lambda$. Take care where the objective has no derivative.
    solution: |
      Since $X^\top X = I$, the objective is a constant plus
      $\sum_j \bigl(\tfrac12 \beta_j^2 - z_j \beta_j + \lambda |\beta_j|\bigr)$, and each term can be
      minimised alone. For $\beta_j > 0$ the derivative vanishes at $z_j - \lambda$, which is positive
      only if $z_j > \lambda$. For $\beta_j < 0$ it vanishes at $z_j + \lambda$, which needs
      $z_j < -\lambda$. Otherwise the term falls to the left of 0 and rises to the right. Hence
      $$\hat\beta_j = \begin{cases} z_j - \lambda & \text{if } z_j > \lambda, \\ 0 & \text{if } |z_j| \le \lambda, \\ z_j + \lambda & \text{if } z_j < -\lambda. \end{cases}$$
    rubric:
      - {points: 2, for: Separates the problem by coordinate}
      - {points: 2, for: Solves the positive and the negative case}
      - {points: 2, for: Shows when the minimum is at zero}
      - {points: -1, for: Differentiates the absolute value at zero}

  - id: elastic-net-grouping
    type: open
    draft: true
    points: 4
    tags: [theory]
    difficulty: hard
    minutes: 10
    concepts: [lasso, ridge]
    text: Two predictors are identical. Show that the elastic net gives them equal coefficients.
    solution: |
      Replacing both coefficients by their mean keeps the fit, does not raise the absolute-value
      penalty, and lowers the squared penalty unless they were already equal.
    grading: Needs a rubric, and the lectures do not cover the elastic net yet.
