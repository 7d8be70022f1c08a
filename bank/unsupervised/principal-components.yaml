topic: Unsupervised learning/Principal components
lecture: L10
source: Exercise set 10
questions:
  - id: pca-vocabulary
    type: cloze
    points: 3
    minutes: 3
    concepts: [principal-components]
    conflicts: [derive-first-component, case-seed-varieties, pca-claims, components-needed]
    text: |
      The first principal component is the direction in which the data have the greatest [[what]].
      The weights that define it are its [[weights]], and the coordinates of the observations along
      it are its [[coordinates]].
    blanks:
      what: {type: short, answer: [variance, spread, variation, variability, standard deviation]}
      weights:
        type: choice
        options:
          - right: loadings
          - wrong: margins
            why: Margins belong to separating hyperplanes.
          - wrong: priors
            why: Priors are the probabilities of classes.
      coordinates:
        type: choice
        options:
          - right: scores
          - wrong: residuals
            why: Residuals are what the component leaves out.
          - wrong: centroids
            why: Centroids are the means of clusters.
    solution: The scores $z = X\phi$ have the greatest variance among all unit loading vectors $\phi$.

  - id: components-needed
    type: numeric
    points: 2
    difficulty: easy
    minutes: 3
    concepts: [principal-components]
    conflicts: [case-seed-varieties]
    text: |
      The six principal components of a data set have **standard deviations** 4, 3, 2, 1, 1 and 1.
      How many components are needed to explain at least 90% of the variance?
    answer: 3
    also:
      - answer: 5
        credit: 50%
        why: Adds up standard deviations in place of variances.
    solution: The variances are 16, 9, 4, 1, 1 and 1, of 32 in all. Two give 78.1% and three give 90.6%.

  - id: two-variable-pca
    type: numeric
    points: 3
    difficulty: hard
    minutes: 5
    concepts: [principal-components]
    vars:
      a: randint(5, 9)
      b: randint(2, 4)
      c: pick(-3, -2, 2, 3)
      top: (a + b) / 2 + sqrt(((a - b) / 2)^2 + c^2)
    require:
      - a * b > c^2 + 2
    text: |
      Two variables have the covariance matrix
      $\begin{pmatrix} <<a>> & <<c>> \\ <<c>> & <<b>> \end{pmatrix}$ and are not rescaled. What proportion
      of the total variance does the first principal component explain?
    answer: <<top / (a + b):.3f>>
    tolerance: 0.002
    also:
      - answer: <<a / (a + b):.3f>>
        why: This is the share of the first variable, not of the first component.
    solution: |
      The eigenvalues solve $\lambda^2 - <<a + b>> \lambda + <<a * b - c^2>> = 0$. The larger is about
      <<top:.3f>>, and the total variance is <<a + b>>.

  - id: pca-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [principal-components]
    statements:
      - true: The scores on two different principal components are uncorrelated in the data they were computed from.
        why: The loading vectors are orthogonal eigenvectors of the sample covariance matrix.
      - false: The first principal component is always the one most correlated with the response.
        why: The components are found without the response, which may follow a minor one.
      - true: Centred data with 20 observations of 100 variables have at most 19 components of positive variance.
        why: Centring leaves a matrix of rank 19 at most.
      - false: Regression on the first few principal components leaves most of the original predictors unused.
        why: Each component is in general a combination of all the predictors.

  - id: variance-plot-name
    type: short
    points: 1
    difficulty: easy
    minutes: 1
    concepts: [principal-components]
    conflicts: [regression-diagnostics]
    text: What is the usual name for a plot of each principal component's variance against its number?
    answer: [scree plot, scree, a scree plot, the scree plot, screeplot, scree diagram, scree graph]
    also:
      - answer: elbow plot
        credit: 100%
        why: Another name, after the bend that one looks for.
      - answer: biplot
        why: A biplot shows scores and loadings together.
    solution: In a scree plot one looks for the bend after which further components add little.

  - id: derive-first-component
    type: open
    points: 6
    tags: [theory]
    difficulty: hard
    minutes: 13
    concepts: [principal-components]
    conflicts: [two-variable-pca]
    text: |
      A random vector $X$ has covariance matrix $\Sigma$, with eigenvalues
      $\lambda_1 > \lambda_2 > \dots > \lambda_p$. Find, with proof, a unit vector $v$ that maximises
      $\Var(v^\top X)$, and the maximum. What is the maximum over unit vectors orthogonal to that one?
    solution: |
      We have $\Var(v^\top X) = v^\top \Sigma v$. Write $v = \sum_j c_j u_j$ in an orthonormal basis of
      eigenvectors, so that $\sum_j c_j^2 = 1$. Then $v^\top \Sigma v = \sum_j \lambda_j c_j^2 \le \lambda_1$,
      with equality for $v = \pm u_1$. Orthogonality to $u_1$ means $c_1 = 0$, and the same bound then
      gives $\lambda_2$, reached at $\pm u_2$.
    rubric:
      - {points: 1, for: The variance as a quadratic form}
      - {points: 3, for: Proves that the leading eigenvector gives the maximum}
      - {points: 2, for: The orthogonal case}
      - {points: -1, for: Finds the stationary points but does not compare them}
    grading: A proof by Lagrange multipliers is equally good.
