topic: Resampling
lecture: L04
source: Exercise set 4
questions:
  - id: data-splits
    type: cloze
    points: 3
    difficulty: easy
    minutes: 3
    concepts: [cross-validation, model-selection]
    conflicts: [case-bicycle-hire, nested-cross-validation]
    text: |
      The data are split in three. Tuning parameters are chosen on the [[tune]] set, and the error
      to be reported is measured on the [[report]] set. The lowest error seen during tuning tends
      to be [[direction]] the chosen model's error on new data.
    blanks:
      tune:
        type: choice
        options:
          - right: validation
          - wrong: training
            why: Training error favours the most flexible setting.
          - wrong: test
            why: A set that guides a choice can no longer judge it fairly.
      report:
        type: choice
        options:
          - right: test
          - wrong: training
            why: The model was fitted to these very observations.
          - wrong: validation
            why: The model was chosen for doing well there.
      direction:
        type: choice
        options:
          - right: below
          - wrong: above
            why: The winner is partly the candidate with the luckiest noise.
          - wrong: equal to
            why: The minimum of several unbiased estimates is biased.
    solution: Each set does one job, since data that shaped a model give too kind a view of it.

  - id: resampling-counts
    type: cloze
    points: 2
    difficulty: easy
    minutes: 2
    concepts: [cross-validation]
    vars:
      k: pick(5, 10)
      n: uniform(120, 480, 40)
      grid: randint(6, 15)
    text: |
      In <<k>>-fold cross-validation on <<n>> observations, each model is trained on [[size]]
      observations. Comparing <<grid>> settings of a tuning parameter in this way takes [[fits]] fits,
      not counting the final one.
    blanks:
      size: {type: numeric, answer: <<n - n / k>>}
      fits: {type: numeric, answer: <<k * grid>>}
    solution: Each fit leaves out one fold of <<n / k>>, and each setting is fitted once for each fold.

  - id: bootstrap-inclusion
    type: numeric
    points: 2
    minutes: 3
    concepts: [bootstrap]
    vars:
      n: randint(4, 9)
      out: (1 - 1 / n)^n
    text: |
      A bootstrap sample is drawn from <<n>> distinct observations. Find the probability that it
      contains the first observation.
    answer: <<1 - out:.3f>>
    tolerance: 0.001
    also:
      - answer: <<out:.3f>>
        credit: 50%
        why: This is the probability that it is left out.
      - answer: 0.632
        credit: 50%
        why: This is the limit for large samples.
    solution: Each of <<n>> independent draws may miss it, so $1 - (<<n - 1>>/<<n>>)^{<<n>>} \approx <<1 - out:.3f>>$.

  - id: bootstrap-standard-error
    type: numeric
    points: 2
    minutes: 4
    concepts: [bootstrap]
    vars:
      medians: normal(20, 2, 0.5, 5)
    require:
      - sd(medians) >= 1
    text: |
      Five bootstrap samples (too few for real use) have the medians <<medians>>. Estimate the
      standard error of the sample median. Use the divisor $B - 1$ for $B$ samples.
    answer: <<sd(medians):.2f>>
    tolerance: 0.01
    also:
      - answer: <<sd(medians) * sqrt(4 / 5):.2f>>
        credit: 50%
        why: Uses the divisor $B$.
      - answer: <<sd(medians) / sqrt(5):.2f>>
        why: Divides by $\sqrt{B}$. More resamples do not make the median itself more precise.
    solution: |
      The estimate is the standard deviation of the five medians. Their mean is <<mean(medians)>>, so
      it is $\sqrt{<<4 * var(medians):.2f>>/4} \approx <<sd(medians):.2f>>$.

  - id: screening-leak
    type: choice
    points: 2
    minutes: 3
    concepts: [cross-validation]
    text: |
      An analyst has 60 samples in two equal classes and 5000 predictors, all of them pure noise.

      ```text
      keep the 20 predictors most correlated with the class
      split the samples into 5 folds
      for each fold:
          fit a classifier to the other folds, on the kept predictors
          count its errors on this fold
      ```

      What error rate should be expected from this estimate, and on new data?
    options:
      - right: Well below 50% in the estimate, and about 50% on new data
      - wrong: About 50% in the estimate, and about 50% on new data
        why: That would hold if the predictors were picked afresh inside the loop.
      - wrong: Well below 50% in the estimate, and well below 50% on new data
        why: No classifier can predict from noise.
      - wrong: About 50% in the estimate, and well above 50% on new data
        why: With equal classes, any rule that is independent of the class errs half the time.
    solution: |
      The screening has seen the held-out labels, and kept the predictors that happen to match them.
      Those chance matches do not recur in new data.

  - id: choose-the-split
    type: matching
    points: 3
    minutes: 3
    concepts: [cross-validation]
    text: Match each task with the way of holding out data that suits it best.
    pairs:
      - left: Forecasting next month's sales from past months
        right: Train on the earlier rows and test on the later
        why: Random folds would let the model see the future.
      - left: Diagnosing new patients, with ten scans of each past patient
        right: Keep related rows together in one fold
        why: Otherwise the model is rewarded for recognising the patient.
      - left: Detecting a fault seen in 15 of 900 independent items
        right: Give each fold the same class shares
        why: A random fold might hold no faulty item.
    extra: [Test on the rows with the largest residuals]
    solution: The held-out data should stand to the training data as future cases will.

  - id: leave-one-out-shortcut
    type: numeric
    points: 2
    difficulty: hard
    minutes: 3
    concepts: [cross-validation, diagnostics]
    conflicts: [regression-diagnostics]
    vars:
      y: randint(20, 40)
      residual: pick(-3, -1.5, 1.2, 2.4, 3)
      h: pick(0.2, 0.25, 0.4)
    text: |
      In a least-squares fit, an observation has response <<y>>, fitted value <<y - residual>> and
      leverage <<h>>. What would the model predict for it if it were left out of the fit?
    answer: <<y - residual / (1 - h):.2f>>
    also:
      - answer: <<residual / (1 - h):.2f>>
        credit: 50%
        why: This is the leave-one-out residual, not the prediction.
    solution: |
      The leave-one-out residual is $e_i/(1 - h_i) = <<residual>>/<<1 - h>> = <<residual / (1 - h):.3f>>$.
      Subtract it from the response.

  - id: nested-cross-validation
    type: open
    points: 4
    tags: [theory]
    minutes: 10
    lines: 12
    concepts: [cross-validation, model-selection]
    text: |
      A method has a tuning parameter $\lambda$, to be chosen from a grid by cross-validation. There
      is no separate test set. Write pseudocode that estimates the test error of the whole procedure,
      tuning included.
    solution: |
      ```text
      split the data into K outer folds
      for k in 1..K:
          train = all data outside fold k
          for each lambda in the grid:
              cv[lambda] = cross-validation error within train
          best = the lambda with the lowest cv
          model = fit(train, best)
          error[k] = loss of model on fold k
      return mean(error)
      ```
    rubric:
      - {points: 1, for: An outer loop over held-out folds}
      - {points: 2, for: Tunes within the outer training data alone}
      - {points: 1, for: 'Refits, scores the held-out fold and averages'}
      - {points: -1, for: Returns the lowest outer error in place of the mean}

  - id: leave-one-out-mean
    type: open
    points: 4
    tags: [theory]
    minutes: 9
    concepts: [cross-validation]
    conflicts: [leave-one-out-shortcut]
    text: |
      A model predicts every response by the mean of its training responses. Show that its
      leave-one-out mean squared error on $y_1, \dots, y_n$ is $\frac{n}{n - 1} s^2$, where
      $s^2 = \frac{1}{n - 1} \sum_i (y_i - \bar y)^2$.
    solution: |
      Without $y_i$ the mean is $(n\bar y - y_i)/(n - 1)$, so the error is $\frac{n}{n - 1} (y_i - \bar y)$.
      The mean of the squared errors is
      $$\frac{1}{n} \cdot \frac{n^2}{(n - 1)^2} \sum_i (y_i - \bar y)^2 = \frac{n}{n - 1} s^2.$$
    rubric:
      - {points: 1, for: The mean without one observation}
      - {points: 1.5, for: The error as a multiple of the ordinary residual}
      - {points: 1.5, for: Squares and averages}

  - id: bootstrap-of-maximum
    type: numeric
    secret: true
    points: 2
    difficulty: hard
    minutes: 4
    concepts: [bootstrap]
    conflicts: [bootstrap-inclusion]
    text: |
      A bootstrap sample is drawn from five distinct numbers. Find the probability that its maximum
      is the second largest of the five.
    answer: 0.250
    tolerance: 0.001
    solution: |
      All five draws must be among the lowest four, but not all among the lowest three:
      $0.8^5 - 0.6^5 \approx 0.250$.
