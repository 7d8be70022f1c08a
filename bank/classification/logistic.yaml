topic: Classification/Logistic regression
lecture: L03
source: Exercise set 3
questions:
  - id: logistic-vocabulary
    type: cloze
    points: 3
    difficulty: easy
    minutes: 3
    concepts: [logistic-regression]
    conflicts: [logistic-concavity, logistic-separation, case-loan-default]
    text: |
      Logistic regression takes the [[scale]] of an event to be linear in the predictors. Its
      coefficients are usually estimated by [[method]]. Where the linear predictor is 0, the fitted
      probability, as a decimal, is [[value]].
    blanks:
      scale:
        type: choice
        options:
          - right: log-odds
          - wrong: log-probability
            why: A linear log-probability could give probabilities above 1.
          - wrong: odds
            why: Odds cannot be negative, but a linear function can.
      method:
        type: choice
        options:
          - right: maximum likelihood
          - wrong: least squares
            why: The observed log-odds of a 0/1 response are infinite, so there is nothing to regress.
          - wrong: cross-validation
            why: That assesses a fitted model; it does not fit one.
      value: {type: numeric, answer: 0.5, tolerance: 0}
    solution: The model is $\log\frac{p}{1 - p} = x^\top\beta$, and $x^\top\beta = 0$ means even odds.

  - id: logistic-probability
    type: numeric
    points: 2
    difficulty: easy
    minutes: 3
    concepts: [logistic-regression]
    vars:
      b0: uniform(-3, -1, 0.5)
      b1: uniform(0.2, 0.6, 0.1)
      b2: pick(-0.9, -0.6, 0.4, 0.7)
      x: randint(2, 8)
      eta: b0 + b1 * x + b2
      p: 1 / (1 + exp(-eta))
    require:
      - abs(eta) >= 0.3
      - abs(eta) <= 2
    text: |
      A logistic regression for whether a seed sprouts has the linear predictor
      $<<b0>> <<b1:+>> x_1 <<b2:+>> x_2$. Find the fitted probability of sprouting at
      $x_1 = <<x>>$ and $x_2 = 1$.
    answer: <<p:.3f>>
    tolerance: 0.002
    also:
      - answer: <<1 - p:.3f>>
        credit: 50%
        why: This is the probability of not sprouting.
      - answer: <<exp(eta):.3f>>
        why: These are the odds.
    solution: The linear predictor is $\eta = <<eta>>$, and $1/(1 + e^{-\eta}) \approx <<p:.3f>>$.

  - id: odds-ratio-update
    type: numeric
    points: 2
    minutes: 3
    concepts: [logistic-regression]
    vars:
      p: pick(0.1, 0.2, 0.25, 0.3)
      beta: uniform(0.2, 0.6, 0.1)
      step: pick(2, 3)
      odds: p / (1 - p) * exp(beta * step)
    text: |
      In a logistic regression without interactions, the coefficient of $x$ is <<beta>>. One case has
      fitted probability <<p>>. Another differs only in that its $x$ is <<step>> units higher. Find the
      fitted probability of the second case.
    answer: <<odds / (1 + odds):.3f>>
    tolerance: 0.003
    also:
      - answer: <<odds:.3f>>
        credit: 50%
        why: These are the new odds, not yet turned into a probability.
      - answer: <<p * exp(beta * step):.3f>>
        why: Multiplies the probability, not the odds.
    solution: |
      The odds become $\frac{<<p>>}{<<1 - p>>} e^{<<beta * step>>} \approx <<odds:.3f>>$. Dividing
      by one plus the odds gives <<odds / (1 + odds):.3f>>.

  - id: logistic-separation
    type: choice
    points: 2
    difficulty: hard
    minutes: 2
    concepts: [logistic-regression]
    text: |
      In a training set, $y = 1$ for every observation with $x > 3$ and $y = 0$ for every one with
      $x < 3$; none has $x = 3$. What happens when an unpenalised logistic regression is fitted?
    options:
      - right: The slope grows without bound as the fitting goes on.
      - wrong: The slope settles at a finite value with a tiny standard error.
        why: A steeper curve fits better than any given one, and the reported standard errors blow up.
      - wrong: The slope shrinks to zero as the fitting goes on.
        why: A zero slope ignores a predictor that classifies perfectly.
      - wrong: The fit stops at one of several local maxima.
        why: The likelihood has no maximum here, local or global.
    solution: |
      Along $\beta_0 = -3\beta_1$ the likelihood rises towards 1 as $\beta_1 \to \infty$, without
      reaching it. A penalty on the slope restores a finite estimate.

  - id: logistic-concavity
    type: parts
    tags: [theory]
    minutes: 18
    concepts: [logistic-regression]
    conflicts: [logistic-separation, logistic-probability, match-losses]
    text: |
      Independent responses $y_i \in \{0, 1\}$ have $P(y_i = 1) = p_i = 1/(1 + e^{-x_i^\top\beta})$.
    parts:
      - type: open
        points: 2
        text: |
          Show that the log-likelihood is
          $\ell(\beta) = \sum_i \bigl(y_i x_i^\top\beta - \log(1 + e^{x_i^\top\beta})\bigr)$.
        solution: |
          Observation $i$ adds $y_i \log p_i + (1 - y_i) \log(1 - p_i) = y_i \log\frac{p_i}{1 - p_i} + \log(1 - p_i)$.
          The first logarithm is $x_i^\top\beta$, and $1 - p_i = 1/(1 + e^{x_i^\top\beta})$.
        rubric:
          - {points: 1, for: The Bernoulli log-likelihood}
          - {points: 1, for: Substitutes and simplifies}
      - id: gradient
        type: open
        points: 3
        text: |
          Find the gradient of $\ell$. If the model has an intercept, what follows for the mean of the
          fitted probabilities at the maximum?
        solution: |
          The gradient is $\sum_i (y_i - p_i) x_i$. Its intercept entry is $\sum_i (y_i - p_i)$, so at
          the maximum the mean fitted probability equals the observed share of ones.
        rubric:
          - {points: 2, for: The gradient}
          - {points: 1, for: The conclusion from the intercept entry}
      - type: open
        points: 3
        text: Differentiate the gradient from [[@gradient]] and show that $\ell$ is concave.
        solution: |
          The Hessian is $H = -\sum_i p_i (1 - p_i) x_i x_i^\top$. For any vector $v$,
          $v^\top H v = -\sum_i p_i (1 - p_i) (x_i^\top v)^2 \le 0$.
        rubric:
          - {points: 1.5, for: The Hessian}
          - {points: 1.5, for: Shows that it is negative semidefinite}
          - {points: -1, for: Checks only the diagonal entries}
