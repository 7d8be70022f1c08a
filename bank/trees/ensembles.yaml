topic: Trees/Ensembles
lecture: L08
source: Exercise set 8
questions:
  - id: ensemble-vocabulary
    type: cloze
    points: 4
    minutes: 4
    concepts: [bagging, random-forests, boosting]
    conflicts: [variance-of-average, case-pump-failure, boosting-steps, forest-candidate-chance]
    text: |
      Bagging fits each tree to a [[sample]] and mainly reduces [[reduces]]. A random forest also
      draws a subset of the predictors for each [[when]]. Gradient boosting under squared-error loss
      instead fits each new tree to the current [[target]].
    blanks:
      sample:
        type: choice
        options:
          - right: bootstrap sample
          - wrong: validation fold
            why: Folds are disjoint. Bagging draws with replacement.
          - wrong: single class
            why: A tree that sees one class has nothing to learn.
      reduces:
        type: choice
        options:
          - right: variance
          - wrong: bias
            why: An average of like trees has the same expectation as one of them.
          - wrong: irreducible error
            why: No method reduces that.
      when:
        type: choice
        options:
          - right: split
          - wrong: tree
            why: That is the random subspace method. A forest draws anew within each tree.
          - wrong: observation
            why: All observations in a node are split on the same predictor.
      target:
        type: choice
        options:
          - right: residuals
          - wrong: fitted values
            why: That would repeat what the model already knows.
          - wrong: leverages
            why: They do not depend on the response.
    solution: Bagging and forests average trees grown apart. Boosting adds trees that correct one another.

  - id: forest-candidate-chance
    type: numeric
    points: 1
    minutes: 2
    concepts: [random-forests]
    vars:
      p: pick(9, 12, 16, 20)
      m: pick(3, 4, 5)
      miss: (p - m) * (p - m - 1) / (p * (p - 1))
    text: |
      A random forest considers <<m>> of <<p>> predictors at each split. Two of the predictors are
      strong. Find the probability that neither is considered at a given split.
    answer: <<miss:.3f>>
    tolerance: 0.001
    also:
      - answer: <<1 - miss:.3f>>
        credit: 50%
        why: This is the probability that at least one is considered.
    solution: $\binom{<<p - 2>>}{<<m>>} / \binom{<<p>>}{<<m>>} \approx <<miss:.3f>>$.

  - id: majority-vote
    type: numeric
    points: 2
    minutes: 4
    concepts: [bagging]
    vars:
      err: pick(0.2, 0.25, 0.3, 0.35, 0.4)
      three: 10 * err^3 * (1 - err)^2
      total: three + 5 * err^4 * (1 - err) + err^5
    text: |
      Five classifiers vote between two classes. Each errs with probability <<err>>, independently of
      the others. Find the probability that the majority errs.
    answer: <<total:.3f>>
    tolerance: 0.001
    also:
      - answer: <<three:.3f>>
        credit: 50%
        why: Counts only the case of exactly three errors.
    solution: |
      $\sum_{k=3}^{5} \binom{5}{k} \cdot <<err>>^k \cdot <<1 - err>>^{5 - k} \approx <<total:.3f>>$. Real trees
      err together, so they gain less.

  - id: adaboost-weight
    type: numeric
    points: 3
    difficulty: hard
    minutes: 5
    concepts: [boosting]
    vars:
      n: pick(10, 20, 25, 40)
      wrong: randint(2, 8)
    require:
      - wrong / n <= 0.35
    text: |
      AdaBoost starts with equal weights on <<n>> observations, and its first stump misclassifies
      <<wrong>> of them. Find the weight of one misclassified observation after the update, with the
      weights scaled to sum to 1.
    answer: <<1 / (2 * wrong):.3f>>
    tolerance: 0.001
    also:
      - answer: <<(n - wrong) / (wrong * n):.3f>>
        credit: 50%
        why: This is the weight before scaling.
    solution: |
      Relative to the others, each misclassified observation is weighted up by
      $(1 - \mathrm{err})/\mathrm{err} = <<n - wrong>>/<<wrong>>$. Together they then hold half of the
      weight, so each has $1/<<2 * wrong>>$.

  - id: boosting-steps
    type: ordering
    points: 2
    difficulty: easy
    minutes: 2
    concepts: [boosting]
    text: Put the start and first round of gradient boosting in order.
    items:
      - Fit the best constant
      - Compute the negative gradient of the loss at each observation
      - Grow a small tree
      - Scale the tree by the learning rate
      - Add the result to the model
    solution: Each round takes one short step downhill, with a tree standing in for the gradient.

  - id: ensemble-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [bagging, random-forests, boosting]
    conflicts: [ensemble-vocabulary]
    statements:
      - true: A random forest that considers all the predictors at each split is the same as bagging.
        why: The subset of predictors is the only difference.
      - false: The number of trees must be tuned as carefully in a random forest as in boosting, to avoid overfitting.
        why: A forest converges as trees are added. Boosting goes on fitting the training data.
      - false: A smaller learning rate in boosting usually calls for fewer trees.
        why: Each tree then takes a shorter step, so more are needed.
      - false: The trees of a boosted model can be grown independently of one another.
        why: Each is fitted to what the earlier ones left unexplained.

  - id: out-of-bag-name
    type: short
    points: 1
    difficulty: easy
    minutes: 1
    concepts: [bagging]
    conflicts: [case-pump-failure]
    text: |
      In bagging, each observation can be predicted by just those trees that were not trained on it.
      What is the resulting error estimate called?
    answer:
      - out-of-bag error
      - out-of-bag
      - out of bag error
      - out of bag
      - out-of-bag estimate
      - out-of-bag error estimate
      - the out-of-bag error
      - OOB
      - OOB error
      - OOB estimate
    also:
      - answer: leave-one-out error
        why: That needs a fresh fit for each observation.
    solution: The out-of-bag error estimates the test error with no further fitting.

  - id: variance-of-average
    type: parts
    tags: [theory]
    minutes: 13
    concepts: [bagging, random-forests]
    text: |
      At a fixed point, the predictions $T_1, \dots, T_B$ of $B$ trees each have variance $\sigma^2$,
      and each pair has correlation $\rho \ge 0$.
    parts:
      - id: formula
        type: open
        points: 4
        text: Derive the variance of their mean, and its limit as $B \to \infty$.
        solution: |
          The sum has $B$ variance terms and $B(B - 1)$ covariance terms, so
          $$\Var(\bar T) = \frac{B\sigma^2 + B(B - 1)\rho\sigma^2}{B^2} = \rho\sigma^2 + \frac{1 - \rho}{B} \sigma^2 \to \rho\sigma^2.$$
        rubric:
          - {points: 2, for: Counts the variance and covariance terms}
          - {points: 1, for: Simplifies}
          - {points: 1, for: The limit}
          - {points: -0.5, for: Counts each pair once without the factor 2}
      - type: open
        points: 2
        text: Use [[@formula]] to explain why a random forest can beat bagging, and what it risks.
        solution: |
          More trees cannot remove $\rho\sigma^2$. Restricting the predictors at each split makes the
          trees less alike and lowers $\rho$. The risk is that each tree gets worse, with more bias or a
          larger $\sigma^2$.
        rubric:
          - {points: 1, for: Links the subsets of predictors to a lower correlation}
          - {points: 1, for: Names a cost}
