# Long problems of 18 points each. The output shown comes from fits to simulated data.
tags: [case-study, numerical-response]
source: Case studies on simulated data
questions:
  - id: case-home-heating
    type: parts
    title: Heating of homes
    topic: Regression/Least squares
    lecture: L02
    points: 18
    minutes: 38
    concepts: [least-squares, interactions, inference, diagnostics]
    text: |
      The yearly heating energy of 124 homes, in MWh, is regressed on floor `area` (40 to 180 square
      metres), `insulated` (1 if the walls are insulated, otherwise 0) and the number of `occupants`.
      The owners chose for themselves whether to insulate.

      | Term             | Estimate  | Standard error |
      |:-----------------|----------:|---------------:|
      | Intercept        | $1.53$    | $0.76$         |
      | `area`           | $0.1416$  | $0.0061$       |
      | `insulated`      | $-0.07$   | $1.00$         |
      | `occupants`      | $0.176$   | $0.131$        |
      | `area:insulated` | $-0.0478$ | $0.0091$       |

      The residual sum of squares is 501.1, and the total sum of squares about the mean is 4806.3.
    parts:
      - type: numeric
        points: 2
        text: Predict the energy use of an insulated home of 120 square metres with three occupants.
        answer: 13.2
        accept: [13.1, 13.35]
        unit: MWh
        also:
          - answer: 19.0
            credit: 50%
            why: Leaves out the interaction.
        solution: $1.53 + (0.1416 - 0.0478) \cdot 120 - 0.07 + 0.176 \cdot 3 \approx 13.2$.
      - type: numeric
        points: 1
        text: For insulated homes, by how much does the prediction rise with 10 more square metres?
        answer: 0.94
        unit: MWh
        solution: $10 \cdot (0.1416 - 0.0478) = 0.938$.
      - type: numeric
        points: 1
        text: Find $R^2$.
        answer: 0.896
        tolerance: 0.001
        solution: $1 - 501.1/4806.3 \approx 0.896$.
      - type: choice
        points: 2
        text: What does the coefficient of `insulated` estimate?
        options:
          - right: The gap between insulated and other homes at an area of zero
          - wrong: The gap between insulated and other homes at the mean area
            why: That would hold if area had been centred.
          - wrong: The gap between insulated and other homes, averaged over the sample
            why: That average also involves the interaction, and is several MWh.
          - wrong: The gap between the slopes for insulated and other homes
            why: That is the coefficient of the interaction.
        solution: With occupants held fixed, the gap is $-0.07 - 0.0478 \cdot \text{area}$.
      - type: parts
        text: For now, take the usual assumptions of the linear model to hold.
        parts:
          - type: numeric
            points: 2
            text: |
              Find the upper end of a 95% confidence interval for the coefficient of `occupants`.
              The relevant $t$ quantile is 1.98.
            answer: 0.44
            accept: [0.43, 0.44]
            also:
              - answer: 0.26
                credit: 50%
                why: This is the half-width.
            solution: $0.176 + 1.98 \cdot 0.131 \approx 0.435$.
          - type: parts
            text: Without `insulated` and the interaction, the residual sum of squares is 1372.6.
            parts:
              - id: f-statistic
                type: numeric
                points: 2
                text: Find the $F$-statistic for comparing the two models.
                answer: 103.5
                accept: [103, 104]
                also:
                  - answer: 207.0
                    tolerance: 1
                    credit: 50%
                    why: Does not divide by the number of terms dropped.
                solution: $\dfrac{(1372.6 - 501.1)/2}{501.1/119} \approx 103.5$.
              - type: open
                points: 2
                lines: 4
                text: |
                  State the null hypothesis and the degrees of freedom in [[@f-statistic]], and conclude.
                  The 5% critical value is 3.07.
                solution: |
                  The hypothesis is that both coefficients are zero, with 2 and 119 degrees of freedom. It is
                  firmly rejected: energy use differs with insulation, given area and occupants.
                rubric:
                  - {points: 1, for: The joint hypothesis and the degrees of freedom}
                  - {points: 1, for: A conclusion that agrees with the statistic found}
      - type: truefalse
        points: 3
        text: Judge each claim, at the 5% level where a test is needed.
        statements:
          - true: The slope for area differs significantly between insulated and other homes.
            why: The interaction has $t = -0.0478/0.0091 \approx -5.3$.
          - false: The data show that the number of occupants has no effect on energy use.
            why: The estimate is not significant, but sizeable effects are also compatible with it.
          - false: The estimated standard deviation of the errors is a little over 4 MWh.
            why: That is the variance. The standard deviation is $\sqrt{501.1/119} \approx 2.05$.
          - false: The fit establishes how much energy an owner would save by insulating.
            why: Owners who insulate may differ in other ways, such as the age of the house.
      - type: open
        points: 3
        text: |
          Which assumption does this plot put in doubt? Say what that means for the estimates and for
          their standard errors, and suggest a remedy.

          ![Residuals plotted against fitted values for the 124 homes](../figures/heating-residuals.svg){width=55%}
        solution: |
          The spread grows with the fitted value, so the error variance is not constant. The estimates
          stay unbiased, but the usual standard errors, intervals and tests are unreliable. Weighted least
          squares, robust standard errors or a model for the logarithm of energy would help.
        rubric:
          - {points: 1, for: Sees the growing variance}
          - {points: 1, for: Unbiased estimates but unreliable standard errors}
          - {points: 1, for: A suitable remedy}
          - {points: -0.5, for: Proposes deleting the large residuals}

  - id: case-wheat-yield
    type: parts
    title: Wheat yield
    topic: Regression/Selection and shrinkage
    lecture: L05
    points: 18
    minutes: 38
    concepts: [lasso, cross-validation, bootstrap]
    text: |
      The wheat yield of 90 fields, in tonnes per hectare, is modelled by the lasso with six
      standardised predictors: `rain`, `heat` (the number of hot days), `nitrogen`, `slope`, `humidity`
      and `acidity`. Rain and humidity are positively correlated. The figure shows the coefficients for
      each penalty $\lambda$, and the table the mean squared error in ten-fold cross-validation (CV).

      ![Lasso coefficients plotted against the logarithm of the penalty](../figures/wheat-paths.svg){width=55%}

      | $\log\lambda$  | $-5$  | $-4$  | $-3$  | $-2.5$ | $-2$  | $-1.5$ | $-1$  |
      |:---------------|------:|------:|------:|-------:|------:|-------:|------:|
      | CV error       | 0.688 | 0.677 | 0.668 | 0.678  | 0.715 | 0.821  | 1.068 |
      | Standard error | 0.130 | 0.131 | 0.133 | 0.134  | 0.138 | 0.146  | 0.171 |
    parts:
      - type: ordering
        points: 1.5
        text: Order these predictors by when they leave the model as the penalty grows, earliest first.
        items: [Nitrogen, Heat, Rain]
        solution: Their paths reach zero near $\log\lambda = -1.1$, $-0.8$ and $-0.3$.
      - type: parts
        text: The penalty is to be chosen among the values in the table.
        parts:
          - type: numeric
            points: 1.5
            text: Estimate the root mean squared prediction error at the best of them.
            answer: 0.82
            also:
              - answer: 0.67
                credit: 50%
                why: This is the mean squared error.
            solution: The least error is at $\log\lambda = -3$, and $\sqrt{0.668} \approx 0.82$ tonnes per hectare.
          - type: parts
            text: The analyst uses the one-standard-error rule instead.
            parts:
              - id: chosen
                type: numeric
                points: 2
                text: Which value of $\log\lambda$ does the rule choose?
                answer: -2
                also:
                  - answer: -5
                    why: The rule moves towards the simpler model, which has the larger penalty.
                  - answer: -3
                    why: This is the minimum itself.
                solution: The limit is $0.668 + 0.133 = 0.801$, and the largest penalty within it has $\log\lambda = -2$.
              - type: open
                points: 2
                lines: 4
                text: Why might the choice in [[@chosen]] be preferred to the one with the least CV error?
                solution: |
                  The CV errors are noisy estimates, and the data can hardly tell models within one standard
                  error apart. Among those, the most heavily penalised is the most stable and no less sparse.
                rubric:
                  - {points: 1, for: The differences are within the noise of the estimate}
                  - {points: 1, for: The gain in simplicity or stability}
      - type: parts
        text: |
          At one value of $\lambda$, the intercept is 5.89 and these are the only non-zero coefficients.
          The last two columns describe the predictors before they were standardised.

          | Predictor          | Coefficient | Mean | Standard deviation |
          |:-------------------|------------:|-----:|-------------------:|
          | `rain` (mm)        | $0.696$     | 380  | 50                 |
          | `heat` (days)      | $-0.430$    | 10   | 4                  |
          | `nitrogen` (kg/ha) | $0.222$     | 120  | 20                 |
        parts:
          - type: numeric
            points: 2
            text: Predict the yield with 420 mm of rain, 6 hot days and 150 kg/ha of nitrogen.
            answer: 7.21
            tolerance: 0.02
            also:
              - answer: 1.32
                credit: 50%
                why: Leaves out the intercept.
            solution: |
              The standardised values are 0.8, $-1$ and 1.5, so the prediction is
              $5.89 + 0.557 + 0.430 + 0.333 = 7.21$.
          - type: numeric
            points: 2
            text: By how much does the prediction rise with 100 mm more rain?
            answer: 1.39
            tolerance: 0.01
            solution: That is two standard deviations, and $2 \cdot 0.696 \approx 1.39$.
      - type: truefalse
        points: 3
        statements:
          - true: At $\log\lambda = 0$ the model predicts the mean training yield for every field.
            why: All the slopes are zero there, and the intercept is not penalised.
          - false: Since humidity is left out, it must be uncorrelated with yield.
            why: It can be correlated with yield through rain, and add nothing once rain is in the model.
          - false: The training error is lower at $\log\lambda = -3$ than at $\log\lambda = -5$.
            why: The CV error is lower, but a larger penalty moves the fit further from least squares.
          - false: The high CV error at $\log\lambda = -1$ is a sign of overfitting.
            why: The coefficients are shrunk too far there, so the model underfits.
      - type: open
        points: 4
        lines: 10
        text: |
          Write pseudocode that uses the bootstrap to estimate how often `nitrogen` would be selected
          if the whole analysis were repeated on new samples of fields.
        solution: |
          ```text
          for b in 1..B:
              draw 90 fields with replacement
              standardise the predictors in this sample
              choose lambda by cross-validation in this sample
              fit the lasso with that lambda
              kept[b] = 1 if nitrogen has a non-zero coefficient, else 0
          return mean(kept)
          ```

          Copies of one field are best kept in the same fold.
        rubric:
          - {points: 1.5, for: Resamples 90 whole fields with replacement}
          - {points: 1.5, for: Tunes and fits anew in each sample}
          - {points: 1, for: Returns the share of fits that keep nitrogen}
          - {points: -1, for: Resamples each column separately}

  - id: case-bicycle-hire
    type: parts
    title: Bicycle hire
    topic: Smoothing
    lecture: L06
    points: 18
    minutes: 38
    concepts: [additive-models, splines, boosting, model-selection]
    text: |
      The daily number of hires in a bicycle scheme is predicted from `temperature`, `wind` speed and
      the indicators `wet` and `weekend`. The 730 days were split at random into 500 for training and
      230 for validation. The table gives mean squared errors. The additive model is
      $$\text{hires} = \beta_0 + f_1(\text{temperature}) + f_2(\text{wind}) + \beta_1 \text{wet} + \beta_2 \text{weekend} + \varepsilon,$$
      where $f_1$ and $f_2$ are centred splines with 5 and 3 basis functions. Least squares gives
      $\hat\beta_1 = -192$, $\hat\beta_2 = -43$ and the curve $\hat f_1$ below.

      | Model                    | Training | Validation |
      |:-------------------------|---------:|-----------:|
      | Linear regression        | 16114    | 14060      |
      | Additive model           | 4666     | 4103       |
      | Boosted trees of depth 1 | 4317     | 4399       |
      | Boosted trees of depth 2 | 2103     | 3531       |

      ![The fitted temperature term plotted against temperature](../figures/bicycle-temperature.svg){width=55%}
    parts:
      - type: parts
        text: Consider the additive model.
        parts:
          - id: count
            type: numeric
            points: 1
            text: How many regression coefficients does it have in all?
            answer: 11
            also:
              - answer: 10
                credit: 50%
                why: Leaves out the intercept.
            solution: $1 + 5 + 3 + 2 = 11$.
          - type: numeric
            points: 2
            text: Use [[@count]] to find the usual unbiased estimate of the error variance, to the nearest whole number.
            answer: 4771
            tolerance: 2
            also:
              - answer: 4761
                credit: 50%
                why: Divides by 490, counting ten coefficients.
            solution: The residual sum of squares is $500 \cdot 4666$. Dividing by $500 - 11$ gives 4771.
          - type: parts
            text: Two days have the same wind. Read the figure to the nearest ten hires.
            parts:
              - type: numeric
                points: 2
                text: Both are dry weekdays. How many more hires are predicted at 20 °C than at 10 °C?
                answer: 280
                accept: [255, 300]
                solution: $\hat f_1(20) - \hat f_1(10) \approx 185 - (-95) = 280$.
              - type: numeric
                points: 2
                text: How many more are predicted on a wet Sunday at 23 °C than on a dry Monday at 5 °C?
                answer: 170
                accept: [150, 190]
                also:
                  - answer: 213
                    accept: [195, 230]
                    credit: 50%
                    why: Leaves out the weekend term.
                solution: $200 - (-205) - 192 - 43 = 170$.
      - type: numeric
        points: 1
        text: |
          By what percentage is the validation error of the best model below that of linear regression?
          Give a whole number.
        answer: 75
        tolerance: 0.5
        solution: $1 - 3531/14060 \approx 0.749$.
      - type: choice
        points: 2
        text: What best explains why trees of depth 2 validate better than both the additive model and trees of depth 1?
        options:
          - right: The effect of one predictor depends on another.
          - wrong: The effect of temperature is not monotone.
            why: Splines and sums of single splits can both follow a hump.
          - wrong: The predictors are measured on different scales.
            why: None of these fits is affected by the scales.
          - wrong: Deeper trees give predictions of lower variance.
            why: Deeper trees are more flexible, and their gap between training and validation is wider.
        solution: |
          A sum of single splits is itself additive. Two levels of splits can represent interactions
          between pairs, such as rain putting off more riders on warm days.
      - type: truefalse
        points: 3
        statements:
          - true: In the additive model, the predicted loss from rain is the same at all temperatures.
            why: It is 192 hires, since the terms are simply added.
          - false: The negative values of $\hat f_1$ on cold days mean that the model predicts negative hires there.
            why: The curve is centred, and the intercept sets the level.
          - true: The high error of linear regression is due more to bias than to variance.
            why: It is as poor on the training days, and a line cannot follow the hump.
          - false: A validation error below the training error proves that validation days leaked into the fit.
            why: With few parameters the optimism is small, and chance in the split can outweigh it.
      - type: open
        points: 2
        lines: 4
        text: A heatwave of 42 °C is forecast. How does a boosted tree model predict for it, and can that be trusted?
        solution: |
          The day falls in the same leaves as the hottest training days, near 34 °C, and gets their
          prediction. Hires are falling steeply there, so it is likely to be too high. No data support it.
        rubric:
          - {points: 1, for: The prediction is constant beyond the training range}
          - {points: 1, for: A reasoned warning against the extrapolation}
      - type: open
        points: 3
        text: |
          The operator wants to quote 3531 as the mean squared error of its forecasts for next year. Give
          two reasons why this may be too hopeful, and describe a better assessment.
        solution: |
          The model was picked for its validation error, which biases that figure downwards. A random
          split also mixes neighbouring days and hides changes over time, and real forecasts must use
          predicted weather. Fix the model first, then test it on a later period that played no part in
          the choice.
        rubric:
          - {points: 2, for: 'Two distinct reasons, one point each'}
          - {points: 1, for: An untouched test set from a later period}
