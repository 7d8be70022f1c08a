topic: Trees/Single trees
lecture: L07
source: Exercise set 7
questions:
  - id: tree-vocabulary
    type: cloze
    points: 3
    difficulty: easy
    minutes: 3
    concepts: [decision-trees]
    conflicts: [best-regression-split, tree-pruning-steps, case-pump-failure]
    text: |
      A regression tree takes the best split at each step without looking ahead, so its search is
      called [[search]]. Under squared-error loss, a leaf predicts the [[leaf]] of its training
      responses. Cost-complexity pruning charges a penalty for each [[charge]].
    blanks:
      search:
        type: choice
        options:
          - right: greedy
          - wrong: exhaustive
            why: Searching all trees is not feasible.
          - wrong: stochastic
            why: Nothing in the search is random.
      leaf:
        type: choice
        options:
          - right: mean
          - wrong: median
            why: The median is best under absolute error.
          - wrong: mode
            why: A classification tree predicts the commonest class.
      charge:
        type: choice
        options:
          - right: leaf
          - wrong: predictor
            why: A predictor may be used in many splits, and each of them costs.
          - wrong: observation
            why: The number of observations is the same for all subtrees.
    solution: Greedy splitting grows a large tree, and pruning then minimises $\RSS + \alpha |T|$.

  - id: node-entropy
    type: numeric
    points: 2
    difficulty: easy
    minutes: 3
    concepts: [decision-trees]
    vars:
      counts: sample([5, 10, 15, 20, 25, 30], 3)
      p: counts / sum(counts)
      bits: -(p[0] * log2(p[0]) + p[1] * log2(p[1]) + p[2] * log2(p[2]))
    text: |
      A node holds <<counts[0]>>, <<counts[1]>> and <<counts[2]>> observations of three classes. Find its
      entropy in bits.
    answer: <<bits:.2f>>
    tolerance: 0.01
    also:
      - answer: <<bits * log(2):.2f>>
        credit: 50%
        why: Uses natural logarithms.
      - answer: <<1 - sum(p^2):.2f>>
        why: This is the Gini index.
    solution: |
      The shares are <<p[0]:.3f>>, <<p[1]:.3f>> and <<p[2]:.3f>>, and
      $-\sum_k p_k \log_2 p_k \approx <<bits:.2f>>$.

  - id: best-regression-split
    type: parts
    minutes: 6
    concepts: [decision-trees]
    text: |
      A regression tree with a single split is fitted to these data, under squared-error loss.

      | $x$ | 1 | 2 | 3 | 4 | 5  | 6  |
      |:----|--:|--:|--:|--:|---:|---:|
      | $y$ | 2 | 4 | 3 | 7 | 13 | 15 |
    parts:
      - type: numeric
        points: 2
        text: Find the residual sum of squares after the best split.
        answer: 16
        also:
          - answer: 36.67
            tolerance: 0.05
            credit: 50%
            why: Splits between $x = 3$ and $x = 4$, which is second best.
        solution: |
          Splitting between $x = 4$ and $x = 5$ gives means 4 and 14, and $\RSS = 14 + 2 = 16$. The other
          splits give 115.2, 93, 36.67 and 78.8.
      - type: numeric
        points: 1
        text: What does this tree predict at $x = 10$?
        answer: 14
        solution: The point falls in the right-hand leaf. A tree does not extend a trend.

  - id: tree-pruning-steps
    type: ordering
    points: 2
    difficulty: easy
    minutes: 2
    concepts: [decision-trees, cross-validation]
    text: Put these steps for fitting a pruned tree in order.
    items:
      - Grow a large tree on the training data
      - Collapse its weakest links to get candidate values of the penalty
      - Estimate the error of each candidate by cross-validation
      - Pick the penalty with the lowest estimated error
      - Return the subtree that belongs to that penalty
    solution: The large tree supplies the candidates, and cross-validation chooses among them.

  - id: tree-claims
    type: truefalse
    points: 3
    minutes: 4
    concepts: [decision-trees]
    statements:
      - true: Taking the logarithm of a positive predictor never changes how a tree divides the training data.
        why: Splits depend only on the order of the values.
      - false: Rotating the predictor space never changes how a tree divides the training data.
        why: Splits are parallel to the axes, so a rotation changes which divisions are possible.
      - true: A split can lower the Gini index although both new leaves predict the same class.
        why: The leaves may differ in purity while sharing a majority class.
      - false: If no single split lowers the training error, no deeper tree can lower it either.
        why: In a chessboard pattern of four squares the first split gains nothing, and the next ones gain everything.

  - id: factor-split-count
    type: numeric
    points: 1
    minutes: 2
    concepts: [decision-trees]
    vars:
      q: randint(4, 8)
    text: In how many different ways can a tree split an unordered factor with <<q>> levels into two non-empty groups?
    answer: <<2^(q - 1) - 1>>
    also:
      - answer: <<2^q - 2>>
        credit: 50%
        why: Counts each split twice, once from each side.
      - answer: <<q - 1>>
        why: This is the count for an ordered factor.
    solution: There are $2^{<<q>>} - 2$ non-empty proper subsets, and each split uses two of them.
