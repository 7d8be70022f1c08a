# Long problems of 28 points each. The output shown comes from fits to simulated data.
tags: [case-study, categorical-response]
source: Case studies on simulated data
questions:
  - id: case-loan-default
    type: parts
    title: Loan defaults
    topic: Classification/Logistic regression
    lecture: L03
    points: 28
    minutes: 58
    concepts: [logistic-regression, classifier-metrics, inference, bayes-classifier]
    conflicts: [auc-from-scores]
    text: |
      A lender fits a logistic regression for default to 2000 past loans. The predictors are `debt`
      (repayments as a percentage of income), `years` in the present job, and `late` (1 if the borrower
      has paid late before, otherwise 0). The residual deviance is 1430.6.

      | Term      | Estimate  | Standard error |
      |:----------|----------:|---------------:|
      | Intercept | $-3.867$  | $0.246$        |
      | `debt`    | $0.0701$  | $0.0051$       |
      | `years`   | $-0.1393$ | $0.0199$       |
      | `late`    | $1.459$   | $0.148$        |
    parts:
      - type: parts
        text: Interpret the fit.
        parts:
          - type: numeric
            points: 2
            text: |
              Find the probability of default for a borrower with a debt of 40, five years in the job and
              an earlier late payment.
            answer: 0.43
            accept: [0.42, 0.43]
            also:
              - answer: 0.74
                credit: 50%
                why: These are the odds.
            solution: |
              The linear predictor is $-3.867 + 2.804 - 0.6965 + 1.459 = -0.3005$, and
              $1/(1 + e^{0.3005}) \approx 0.425$.
          - type: numeric
            points: 2
            text: By what factor do the odds of default grow when `debt` rises by 10?
            answer: 2.02
            tolerance: 0.01
            also:
              - answer: 1.07
                credit: 50%
                why: This is the factor for a rise of 1.
            solution: $e^{10 \cdot 0.0701} \approx 2.02$.
          - type: numeric
            points: 2
            text: Find the lower end of a 95% Wald interval for the odds ratio of `late`.
            answer: 3.22
            accept: [3.19, 3.24]
            also:
              - answer: 1.17
                tolerance: 0.01
                credit: 50%
                why: This is the lower end for the coefficient.
            solution: $e^{1.459 - 1.96 \cdot 0.148} \approx 3.22$.
          - type: numeric
            points: 2
            text: |
              At what `debt` does a borrower with two years in the job and no late payment reach a default
              probability of 0.2?
            answer: 39.4
            tolerance: 0.2
            solution: Solve $-3.867 + 0.0701 d - 0.2786 = \log(0.2/0.8)$ to get $d \approx 39.4$.
      - type: open
        points: 3
        text: |
          Adding the square of `debt` and an interaction of `debt` with `late` lowers the deviance to
          1428.1. Test whether the larger model is needed. The 95% quantiles of $\chi^2$ with 1, 2 and 3
          degrees of freedom are 3.84, 5.99 and 7.81.
        solution: |
          If both new coefficients are zero, the drop in deviance is roughly $\chi^2$ with 2 degrees of
          freedom. The drop is 2.5, below 5.99, so the data give no reason to prefer the larger model.
        rubric:
          - {points: 1, for: The hypothesis and the statistic}
          - {points: 1, for: Two degrees of freedom}
          - {points: 1, for: The conclusion}
          - {points: -0.5, for: Claims to have proved the smaller model true}
      - type: parts
        text: |
          On 1000 test loans, a loan is flagged when its fitted probability exceeds a threshold.

          | Outcome   | Loans | Flagged at 0.5 | Flagged at 0.2 |
          |:----------|------:|---------------:|---------------:|
          | Defaulted | 148   | 33             | 106            |
          | Repaid    | 852   | 29             | 215            |
        parts:
          - type: parts
            text: Give each of these as a proportion.
            parts:
              - type: numeric
                points: 1
                text: The error rate at the threshold 0.5.
                answer: 0.144
                solution: $(115 + 29)/1000 = 0.144$, hardly better than the 0.148 of flagging nobody.
              - type: numeric
                points: 1
                text: The sensitivity at the threshold 0.2.
                answer: 0.716
                tolerance: 0.001
                solution: $106/148 \approx 0.716$.
              - type: numeric
                points: 1
                text: The specificity at the threshold 0.2.
                answer: 0.748
                tolerance: 0.001
                also:
                  - answer: 0.252
                    credit: 50%
                    why: This is the false positive rate.
                solution: $(852 - 215)/852 \approx 0.748$.
          - type: parts
            text: A default that is not flagged costs 5 units, and a repaid loan that is flagged costs 1.
            parts:
              - type: numeric
                points: 2
                text: How many units does the threshold 0.2 save on the test loans, compared with 0.5?
                answer: 179
                also:
                  - answer: 365
                    credit: 50%
                    why: Ignores the cost of the added false alarms.
                solution: The costs are $5 \cdot 115 + 29 = 604$ and $5 \cdot 42 + 215 = 425$.
              - type: open
                points: 3
                text: Derive the threshold with the least expected cost, if the fitted probabilities are right.
                solution: |
                  For a loan with default probability $p$, flagging costs $1 - p$ on average and not flagging
                  costs $5p$. Flagging is cheaper when $p > 1/6$.
                rubric:
                  - {points: 2, for: The expected cost of each decision}
                  - {points: 1, for: The threshold}
      - type: parts
        text: |
          The figure shows test ROC curves for this model and for one that uses only `years`.

          ![Two ROC curves, one solid and one dashed](../figures/loan-roc.svg){width=45%}
        parts:
          - type: numeric
            points: 1
            text: What share of defaults can the full model catch while flagging 20% of repaid loans?
            answer: 0.68
            accept: [0.64, 0.71]
            solution: Read the solid curve at a false positive rate of 0.2.
          - type: choice
            points: 2
            text: The area under the solid curve is 0.82. What does that estimate?
            options:
              - right: The chance that a defaulted loan outscores a repaid one
              - wrong: The chance that a flagged loan goes on to default
                why: That is the precision, which depends on the threshold.
              - wrong: The share of loans classified rightly at the best threshold
                why: Accuracy depends on the class shares, and the area does not.
              - wrong: The share of the deviance that the model explains
                why: The area depends only on the order of the scores.
            solution: It is the share of all pairs of one defaulted and one repaid loan that the model ranks rightly.
          - type: truefalse
            points: 3
            statements:
              - true: The model with only `years` ranks the loans better than guessing would.
                why: Its curve lies above the diagonal.
              - true: Raising the threshold moves a model down and to the left along its curve.
                why: Fewer loans are flagged, so both rates fall.
              - true: To catch 80% of defaults, the model with only `years` must flag over half of the repaid loans.
                why: The dashed curve reaches 0.8 at a false positive rate of about 0.6.
              - false: Counting each repaid test loan twice would lower the area under both curves.
                why: Each rate is computed within one class, so neither changes.
      - type: open
        points: 3
        text: |
          All the loans in the data had been approved by the lender's staff. The model is now to screen
          every applicant. Explain why the test results may mislead, and suggest what could be done.
        solution: |
          Training and test loans both come from the approved applicants. Those refused may have other
          predictor values, or risks that the staff saw and the data lack, so both the probabilities and the
          error rates may be off for them. The lender could approve a small random sample of such applicants
          and assess the model there, or use it only on applicants like those approved.
        rubric:
          - {points: 1, for: The data are a selected sample}
          - {points: 1, for: The test set shares the selection and cannot reveal it}
          - {points: 1, for: A workable remedy}

  - id: case-pump-failure
    type: parts
    title: Pump failures
    topic: Trees/Ensembles
    lecture: L08
    points: 28
    minutes: 58
    concepts: [decision-trees, random-forests, classifier-metrics]
    text: |
      A waterworks records the `vibration` (mm/s), `temperature` (°C), `age` (years) and `flow` of its
      pumps, and whether each fails within a year. The tree below was fitted to 600 pumps, and shows
      the training counts in each leaf. A leaf predicts its commoner class.

      ![A classification tree with three splits and the class counts in its four leaves](../figures/pump-tree.svg){width=70%}
    parts:
      - type: parts
        text: Read the tree. Give rates as proportions.
        parts:
          - type: numeric
            points: 1
            text: Estimate the probability of failure for a four-year-old pump with vibration 7.2 and temperature 80.
            answer: 0.212
            tolerance: 0.001
            solution: The pump goes right and then left, to a leaf where 21 of 99 failed.
          - type: numeric
            points: 2
            text: Find the training error rate.
            answer: 0.165
            also:
              - answer: 0.835
                credit: 50%
                why: This is the accuracy.
            solution: The minorities in the leaves add up to $20 + 32 + 21 + 26 = 99$, of 600.
          - type: numeric
            points: 3
            text: |
              By how much does the split on `vibration` lower the Gini index $2p(1 - p)$, when the two branches are
              weighted by their shares of the pumps?
            answer: 0.075
            accept: [0.074, 0.077]
            also:
              - answer: 0.049
                tolerance: 0.002
                credit: 50%
                why: Averages the branches without weights.
              - answer: 0.352
                tolerance: 0.002
                credit: 50%
                why: This is the index after the split, not the fall.
            solution: |
              At the root 186 of 600 failed, giving 0.4278. The branches have 57 of 367 and 129 of 233, giving
              0.2624 and 0.4942, with weighted mean 0.3524. The fall is 0.075.
      - type: parts
        text: The tree is pruned to minimise the number of training errors plus $\alpha$ times the number of leaves.
        parts:
          - type: numeric
            points: 2
            text: As $\alpha$ grows from zero, at what value does the tree first lose a leaf?
            answer: 5
            solution: |
              Removing the temperature split raises the errors on its side from 52 to 57 and saves one leaf.
              Removing the age split would cost $104 - 47 = 57$.
          - type: numeric
            points: 2
            text: Above what value of $\alpha$ is the root alone the best subtree?
            answer: 41
            also:
              - answer: 25
                credit: 50%
                why: Compares the root with the two-leaf tree, which is not the best at any penalty.
              - answer: 29
                credit: 50%
                why: Compares the root with the full tree only.
            solution: |
              The best subtrees with 1, 2, 3 and 4 leaves make 186, 161, 104 and 99 errors. The root beats them
              all once $\alpha$ exceeds $25$, $82/2$ and $87/3$, of which 41 is the largest.
      - type: parts
        text: |
          A random forest of 300 fully grown trees is fitted to the same pumps. Its training error is 0
          and its out-of-bag error is 0.187. Both models are then tried on 400 new pumps.

          | Test pumps | Forest right | Forest wrong |
          |:-----------|-------------:|-------------:|
          | Tree right | 326          | 19           |
          | Tree wrong | 4            | 51           |
        parts:
          - type: open
            points: 2
            lines: 4
            text: Explain why the forest's training error is so far below its out-of-bag error.
            solution: |
              Each pump is in the samples of about 63% of the trees, and a fully grown tree classifies its own
              sample rightly, so these trees win the vote. The out-of-bag vote uses only the other trees, and
              so behaves like a test.
            rubric:
              - {points: 1, for: Most trees have memorised any given pump}
              - {points: 1, for: The out-of-bag vote leaves those trees out}
          - type: parts
            text: Compare the two models on the test pumps.
            parts:
              - type: numeric
                points: 1
                text: Find the forest's test error rate.
                answer: 0.175
                solution: $(19 + 51)/400 = 0.175$, against $55/400$ for the tree.
              - id: statistic
                type: numeric
                points: 2
                text: |
                  McNemar's statistic is $(b - c)^2/(b + c)$, where $b$ and $c$ count the two ways in which the
                  models can disagree. Find its value.
                answer: 9.78
                tolerance: 0.02
                solution: $(19 - 4)^2/23 \approx 9.78$.
              - type: open
                points: 3
                text: |
                  The 5% critical value for [[@statistic]] is 3.84. What do you conclude? Why would a test for two
                  independent proportions be wrong here?
                solution: |
                  The tree is significantly more accurate than this forest. Both are tested on the same pumps and
                  mostly err together, so their error rates are positively correlated. Treating them as independent
                  overstates the variance of the difference.
                rubric:
                  - {points: 1, for: Rejects equal error rates in favour of the tree}
                  - {points: 2, for: Explains the pairing and its effect}
                  - {points: -0.5, for: Concludes that trees beat forests in general}
          - type: choice
            points: 2
            text: Which change is most likely to improve the forest on new pumps?
            options:
              - right: Requiring more pumps in each leaf
              - wrong: Growing 3000 trees in place of 300
                why: The vote has all but settled at 300 trees.
              - wrong: Standardising the four predictors
                why: Splits depend only on the order of the values.
              - wrong: Giving every tree the same sample
                why: The trees would be more alike, and averaging would help less.
            solution: A tree with four leaves does better, which suggests that the deep trees are fitting noise.
      - type: parts
        text: |
          The forest gives two measures of importance: each predictor's share of the fall in Gini index
          during training, and the fall in test accuracy when its values are permuted.

          | Measure     | `vibration` | `age`  | `temperature` | `flow`  |
          |:------------|------------:|-------:|--------------:|--------:|
          | Gini        | $0.37$      | $0.28$ | $0.21$        | $0.14$  |
          | Permutation | $0.15$      | $0.07$ | $0.04$        | $-0.01$ |
        parts:
          - type: truefalse
            points: 3
            statements:
              - true: A predictor of pure noise can get a clearly positive Gini importance.
                why: Deep trees find chance splits on it, and each lowers the training impurity.
              - false: The negative entry for `flow` means that a higher flow lowers the risk of failure.
                why: Importance has no direction. The accuracy just happened to rise a little.
              - true: Adding a near copy of `vibration` and refitting would tend to lower its permutation importance.
                why: The forest could then lean on the copy.
              - false: The table shows that damping the vibration would prevent failures.
                why: Vibration may be a symptom of wear. Predicting is not causing.
          - type: open
            points: 5
            lines: 12
            text: |
              Write pseudocode for the permutation importance of one predictor, with its Monte Carlo standard
              error. Say why permuting is better than setting the predictor to zero.
            solution: |
              ```text
              base = accuracy of the fitted forest on the test pumps
              for r in 1..R:
                  copy the test data and shuffle this predictor's column
                  fall[r] = base - accuracy of the same forest on the copy
              return mean(fall), sd(fall) / sqrt(R)
              ```

              Shuffling breaks the link with the response but keeps the predictor's distribution. Zero may lie
              far outside the data, and sends every pump down the same branches.
            rubric:
              - {points: 1, for: A baseline on held-out data}
              - {points: 2, for: Shuffles one column and predicts with the same forest}
              - {points: 1, for: Repeats and gives a mean and standard error}
              - {points: 1, for: Permuting keeps the distribution}
              - {points: -1, for: 'Shuffles whole rows, which changes nothing'}

  - id: case-seed-varieties
    type: parts
    title: Sorting seeds
    topic: Classification/Generative models
    lecture: L10
    points: 28
    minutes: 58
    concepts: [principal-components, discriminant-analysis, classifier-metrics]
    text: |
      A machine is to sort seeds into three varieties from five measurements. The training set has 150,
      90 and 60 seeds of varieties 1, 2 and 3. The measurements are standardised, and their first two
      principal components have variances 3.295 and 1.333 and these loadings.

      | Component | Length | Width   | Thickness | Mass   | Colour |
      |:----------|-------:|--------:|----------:|-------:|-------:|
      | First     | $0.47$ | $0.48$  | $0.51$    | $0.53$ | $0.01$ |
      | Second    | $0.38$ | $-0.35$ | $-0.13$   | $0.08$ | $0.84$ |

      ![Scores of the training seeds on two components, marked by variety](../figures/seed-scores.svg){width=65%}
    parts:
      - type: parts
        text: Consider the principal components.
        parts:
          - type: numeric
            points: 2
            text: What proportion of the total variance do the two explain together?
            answer: 0.926
            tolerance: 0.001
            also:
              - answer: 0.659
                credit: 50%
                why: This is the first component alone.
            solution: Five standardised variables have total variance 5, and $4.628/5 \approx 0.926$.
          - type: numeric
            points: 2
            text: |
              A seed has the standardised measurements $(1.0, -0.5, 0, 0.5, 1.5)$, in the order of the table.
              Find its second score.
            answer: 1.86
            accept: [1.85, 1.86]
            also:
              - answer: 0.51
                credit: 50%
                why: This is the first score.
            solution: $0.38 + 0.175 + 0 + 0.04 + 1.26 = 1.855$.
          - type: open
            points: 3
            text: |
              Interpret each component. Before standardising, mass had standard deviation 7.6 mg, colour 4.8
              units, and the rest under 0.7 mm. What would the components have been without standardising?
            solution: |
              The first measures overall size. The second is high for seeds with a high colour value that are
              long and narrow. Without standardising, the first would be almost only mass and the second almost
              only colour, because of their units.
            rubric:
              - {points: 1, for: The first is size}
              - {points: 1, for: The second combines colour and elongation}
              - {points: 1, for: The variables with the largest variances would dominate}
      - type: parts
        text: |
          Linear discriminant analysis (LDA) is first fitted to the first score $z$ alone. The class means
          are $-1.53$, $1.32$ and $1.85$, the pooled variance is 0.925, and the priors are the training shares.
        parts:
          - type: numeric
            points: 3
            text: Find the posterior probability of variety 3 at $z = 1.5$.
            answer: 0.39
            accept: [0.38, 0.39]
            also:
              - answer: 0.49
                tolerance: 0.01
                credit: 50%
                why: Uses equal priors.
            solution: |
              The values of $\pi_k \exp(-(z - \mu_k)^2/1.85)$ are 0.0035, 0.2948 and 0.1872. The last is 0.386 of
              their sum.
          - type: parts
            text: Consider the boundary between varieties 2 and 3.
            parts:
              - id: boundary
                type: numeric
                points: 3
                text: At which $z$ does it lie?
                answer: 2.29
                tolerance: 0.02
                also:
                  - answer: 0.88
                    credit: 50%
                    why: Shifts the midpoint towards the commoner variety.
                  - answer: 1.585
                    why: This is the midpoint, which ignores the priors.
                solution: $\dfrac{1.32 + 1.85}{2} + \dfrac{0.925}{1.85 - 1.32} \log\dfrac{0.3}{0.2} \approx 2.29$.
              - type: numeric
                points: 2
                text: |
                  According to the model, what proportion of variety 3 falls on the wrong side of the boundary in
                  [[@boundary]]? Interpolate between $\Phi(0.25) = 0.60$, $\Phi(0.5) = 0.69$ and $\Phi(0.75) = 0.77$.
                answer: 0.68
                accept: [0.66, 0.69]
                also:
                  - answer: 0.32
                    accept: [0.31, 0.34]
                    credit: 50%
                    why: This is the proportion on the right side.
                solution: |
                  $\Phi\bigl((2.29 - 1.85)/\sqrt{0.925}\bigr) = \Phi(0.46) \approx 0.68$. The first score alone
                  cannot tell these two varieties apart.
      - type: parts
        text: |
          LDA and quadratic discriminant analysis (QDA) are now fitted to both scores and tried on 200 new
          seeds. Each cell counts the seeds assigned to varieties 1, 2 and 3.

          | True variety | LDA         | QDA         |
          |:-------------|:------------|:------------|
          | 1            | 100 / 0 / 0 | 100 / 0 / 0 |
          | 2            | 3 / 57 / 0  | 2 / 58 / 0  |
          | 3            | 0 / 11 / 29 | 0 / 8 / 32  |
        parts:
          - type: numeric
            points: 1
            text: Find the test error rate of LDA.
            answer: 0.070
            solution: $(3 + 11)/200 = 0.070$.
          - type: numeric
            points: 2
            text: What proportion of the seeds that QDA assigns to variety 2 belong there?
            answer: 0.879
            tolerance: 0.001
            also:
              - answer: 0.967
                why: This is the share of variety 2 that is found.
            solution: $58/(58 + 8) \approx 0.879$.
          - type: numeric
            points: 2
            text: How many free parameters does QDA estimate from the two scores, the priors included?
            answer: 17
            also:
              - answer: 18
                credit: 50%
                why: The three priors sum to 1, so only two are free.
              - answer: 15
                credit: 50%
                why: Leaves out the priors.
            solution: Each variety has 2 means and 3 covariance entries, and there are 2 free priors.
          - type: choice
            points: 2
            text: Which feature of the figure favours QDA over LDA?
            options:
              - right: The varieties differ in their spread.
              - wrong: The varieties differ in their numbers.
                why: Both methods allow for that through the priors.
              - wrong: The varieties differ in their centres.
                why: Both methods give each class its own mean.
              - wrong: The varieties overlap at their edges.
                why: Overlap causes errors for any method, and LDA is best if the covariances agree.
            solution: Variety 3 is far more scattered than the others, so one covariance matrix cannot suit all.
      - type: truefalse
        points: 3
        statements:
          - true: Reversing the signs of all the second loadings and refitting would leave the predicted varieties unchanged.
            why: The scores are mirrored, and both fitted models mirror with them.
          - true: The loadings would be the same if the varieties of the training seeds were unknown.
            why: Principal components use the measurements alone.
          - true: Raising the prior of variety 3, with the others scaled down alike, cannot lower the share of it that is found.
            why: Its region can only grow.
          - false: The test seeds should be standardised with their own means and standard deviations.
            why: They must go through the same transformation as the training seeds.
      - type: open
        points: 3
        text: |
          Next season, varieties 1, 2 and 3 will make up 20%, 20% and 60% of the seeds. Estimate the error
          rate of the present QDA rule then, and say how to adapt the rule without new training data.
        solution: |
          The error rates within the varieties are 0, $2/60$ and $8/40$. The new shares give
          $0.2 \cdot 0 + 0.2 \cdot 0.033 + 0.6 \cdot 0.2 \approx 0.127$, up from 0.05. Keep the fitted densities
          and replace the priors by the new shares.
        rubric:
          - {points: 1, for: The error rate within each variety}
          - {points: 1, for: Weights them by the new shares}
          - {points: 1, for: Replaces the priors}
