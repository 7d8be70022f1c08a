topic: Classification/Assessment
lecture: L04
source: Exercise set 4
questions:
  - id: screening-precision
    type: numeric
    points: 2
    minutes: 4
    concepts: [classifier-metrics]
    vars:
      rate: pick(2, 4, 5, 8)
      sens: pick(80, 85, 90, 95)
      spec: pick(90, 92, 94, 96)
      hits: rate * sens / 10000
      alarms: (100 - rate) * (100 - spec) / 10000
    text: |
      A classifier for faulty welds has sensitivity <<sens>>% and specificity <<spec>>%. It is used
      where <<rate>>% of welds are faulty. What proportion of the welds that it flags are faulty?
    answer: <<hits / (hits + alarms):.3f>>
    tolerance: 0.002
    also:
      - answer: <<sens / (sens + 100 - spec):.3f>>
        why: Treats faulty and sound welds as equally common.
    solution: |
      Of all welds, <<hits>> are faulty and flagged, and <<alarms>> are sound and flagged. The
      proportion is $<<hits>>/<<hits + alarms>> \approx <<hits / (hits + alarms):.3f>>$.

  - id: auc-from-scores
    type: numeric
    points: 2
    difficulty: hard
    minutes: 4
    concepts: [classifier-metrics]
    text: |
      A classifier gives the scores 0.9, 0.6 and 0.4 to three positive cases, and 0.7, 0.5, 0.3 and
      0.1 to four negative cases. High scores are called positive. Find the area under its ROC
      curve.
    answer: 0.75
    also:
      - answer: 0.25
        credit: 50%
        why: Counts the pairs that are in the wrong order.
    solution: |
      The area is the share of positive–negative pairs in which the positive case scores higher:
      $(4 + 3 + 2)/12 = 0.75$.

  - id: threshold-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [classifier-metrics]
    conflicts: [case-loan-default]
    text: A classifier calls a case positive when its score exceeds a threshold. The test set is fixed.
    statements:
      - true: Lowering the threshold never lowers the sensitivity.
        why: Every case that was called positive still is.
      - false: Raising the threshold never lowers the precision.
        why: The case that drops out may be a true positive, while higher-scoring false ones remain.
      - true: Replacing each score by its cube leaves the ROC curve unchanged.
        why: The curve depends only on the order of the scores.
      - false: An area of 1 under the ROC curve shows that the scores are well-calibrated probabilities.
        why: Scores of 0.51 for all positives and 0.49 for all negatives also give an area of 1.

  - id: f1-score
    type: numeric
    points: 2
    difficulty: easy
    minutes: 3
    concepts: [classifier-metrics]
    vars:
      tp: uniform(20, 60, 5)
      fp: uniform(5, 15, 5)
      fn: uniform(30, 50, 5)
      tn: 500 - tp - fp - fn
      precision: tp / (tp + fp)
      recall: tp / (tp + fn)
      f1: 2 * tp / (2 * tp + fp + fn)
    text: |
      Find the $F_1$ score for the positive class, as a proportion.

      | True class | Called positive | Called negative |
      |:-----------|----------------:|----------------:|
      | Positive   | <<tp>>          | <<fn>>          |
      | Negative   | <<fp>>          | <<tn>>          |
    answer: <<f1:.3f>>
    tolerance: 0.002
    also:
      - answer: <<(precision + recall) / 2:.3f>>
        credit: 50%
        why: Takes the arithmetic mean of precision and recall.
    solution: |
      Precision is $<<tp>>/<<tp + fp>>$ and recall is $<<tp>>/<<tp + fn>>$. Their harmonic mean is
      $<<2 * tp>>/<<2 * tp + fp + fn>> \approx <<f1:.3f>>$.
