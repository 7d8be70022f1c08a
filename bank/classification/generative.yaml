topic: Classification/Generative models
lecture: L03
source: Exercise set 3
questions:
  - id: generative-assumptions
    type: cloze
    points: 4
    minutes: 4
    concepts: [discriminant-analysis, naive-bayes]
    conflicts: [derive-lda-boundary, qda-parameter-count, case-seed-varieties, naive-bayes-posterior]
    text: |
      Linear discriminant analysis takes the predictors to be [[law]] within each class, and gives
      all classes the same [[shared]]. Naive Bayes instead takes the predictors to be [[naive]].
      Both multiply each class density by the [[weight]] of the class before comparing.
    blanks:
      law:
        type: choice
        options:
          - right: normal
          - wrong: uniform
            why: Uniform densities would not give linear discriminant functions.
          - wrong: multinomial
            why: That is a model for counts.
      shared:
        type: choice
        options:
          - right: covariance matrix
          - wrong: mean vector
            why: The differences between the means are what separates the classes.
          - wrong: number of observations
            why: The classes may be of any sizes.
      naive:
        type: choice
        options:
          - right: independent given the class
          - wrong: independent of the class
            why: They would then say nothing about it.
          - wrong: independent in the pooled data
            why: Predictors that each depend on the class are usually dependent overall.
      weight:
        type: choice
        options:
          - right: prior probability
          - wrong: posterior probability
            why: The posterior is the result of this step.
          - wrong: error rate
            why: Error rates play no part in Bayes' theorem.
    solution: Both apply Bayes' theorem, and differ only in their model for the class densities.

  - id: lda-threshold
    type: numeric
    points: 2
    minutes: 4
    concepts: [discriminant-analysis]
    conflicts: [case-seed-varieties]
    vars:
      m1: randint(2, 6)
      gap: pick(2, 4, 5)
      v: pick(2, 3, 4)
      prior: pick(0.6, 0.7, 0.75, 0.8)
      shift: v * log(prior / (1 - prior)) / gap
      middle: m1 + gap / 2
    text: |
      In class 1, $X$ is normal with mean <<m1>>, and in class 2 with mean <<m1 + gap>>. The variance
      is <<v>> in both, and class 1 has prior probability <<prior>>. At which $x$ are the two classes
      equally probable?
    answer: <<middle + shift:.2f>>
    tolerance: 0.01
    also:
      - answer: <<middle - shift:.2f>>
        credit: 50%
        why: Moves the boundary the wrong way. The commoner class gains ground.
      - answer: <<middle:.2f>>
        why: Ignores the priors.
    solution: |
      $$x = \frac{\mu_1 + \mu_2}{2} + \frac{\sigma^2}{\mu_2 - \mu_1} \log\frac{\pi_1}{\pi_2} = <<middle>> + \frac{<<v>>}{<<gap>>} \log\frac{<<prior>>}{<<1 - prior>>} \approx <<middle + shift:.2f>>.$$

  - id: qda-parameter-count
    type: numeric
    points: 2
    minutes: 3
    concepts: [discriminant-analysis]
    conflicts: [case-seed-varieties]
    vars:
      k: pick([3, "three"], [4, "four"], [5, "five"])
      p: randint(4, 10)
      entries: p * (p + 1) / 2
    text: |
      With <<k[1]>> classes and <<p>> predictors, how many more free parameters does quadratic
      discriminant analysis estimate than linear discriminant analysis?
    answer: <<(k[0] - 1) * entries>>
    also:
      - answer: <<(k[0] - 1) * p^2>>
        credit: 50%
        why: Forgets that a covariance matrix is symmetric.
    solution: |
      The means and priors are the same. There are <<k[0] - 1>> more covariance matrices, each with
      $<<p>> \cdot <<p + 1>>/2 = <<entries>>$ free entries.

  - id: naive-bayes-posterior
    type: numeric
    points: 3
    minutes: 5
    concepts: [naive-bayes]
    text: |
      One message in five is spam. The table gives the share of messages with each feature.

      | Feature           | Spam | Not spam |
      |:------------------|-----:|---------:|
      | Has a link        | 0.80 | 0.30     |
      | From a known name | 0.10 | 0.60     |

      A message has a link and is **not** from a known name. What probability of spam does naive
      Bayes give it?
    answer: 0.60
    also:
      - answer: 0.86
        credit: 50%
        why: Leaves out the priors.
      - answer: 0.10
        credit: 50%
        why: Treats the message as coming from a known name.
    solution: |
      Spam scores $0.2 \cdot 0.8 \cdot 0.9 = 0.144$, and the other class $0.8 \cdot 0.3 \cdot 0.4 = 0.096$.
      The posterior is $0.144/0.240 = 0.60$.

  - id: linear-boundaries
    type: multi
    points: 2
    minutes: 3
    concepts: [discriminant-analysis, naive-bayes, nearest-neighbours]
    conflicts: [derive-lda-boundary, neighbour-regions]
    text: |
      There are two classes and two numerical predictors. For which classifiers is the decision
      boundary a straight line, whatever the training data?
    options:
      - right: Assigning each point to the nearer class mean
      - right: Gaussian naive Bayes with variances pooled over the classes
      - wrong: Gaussian naive Bayes with separate variances for each class
        why: The squared terms do not cancel when the variances differ.
      - wrong: Assigning each point to the class of its nearest neighbour
        why: The boundary is made of many straight pieces.
      - wrong: A classification tree with three leaves
        why: Splits on both predictors can give a corner.
    solution: Both compare two quadratic functions with the same squared terms, which cancel.

  - id: derive-lda-boundary
    type: open
    points: 6
    tags: [theory]
    minutes: 13
    concepts: [discriminant-analysis, bayes-classifier]
    conflicts: [case-seed-varieties]
    text: |
      Class $k \in \{0, 1\}$ has prior probability $\pi_k$, and in it $X \sim N(\mu_k, \Sigma)$ with
      $\Sigma$ invertible. Show that the logarithm of $P(Y = 1 \mid x)/P(Y = 0 \mid x)$ has the form
      $a + b^\top x$, and find $a$ and $b$. Which step fails if the covariance matrices differ?
    solution: |
      By Bayes' theorem the ratio is $\pi_1 f_1(x)/(\pi_0 f_0(x))$. Its logarithm is
      $$\log\frac{\pi_1}{\pi_0} - \tfrac12 (x - \mu_1)^\top \Sigma^{-1} (x - \mu_1) + \tfrac12 (x - \mu_0)^\top \Sigma^{-1} (x - \mu_0).$$
      The terms in $x^\top \Sigma^{-1} x$ cancel, leaving $b = \Sigma^{-1} (\mu_1 - \mu_0)$ and
      $a = \log(\pi_1/\pi_0) - \tfrac12 (\mu_1 + \mu_0)^\top b$. With different covariance matrices they
      do not cancel, and the result is quadratic in $x$.
    rubric:
      - {points: 2, for: Bayes' theorem with the normal densities}
      - {points: 3, for: Expands and identifies both coefficients}
      - {points: 1, for: Points to the quadratic terms}
      - {points: -0.5, for: Drops the priors}
