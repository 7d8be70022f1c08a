topic: Unsupervised learning/Clustering
lecture: L11
source: Exercise set 11
questions:
  - id: linkage-vocabulary
    type: cloze
    points: 3
    minutes: 3
    concepts: [hierarchical-clustering]
    text: |
      Measuring the distance between two clusters by their farthest pair of points is called
      [[far]] linkage. Long, straggling chains are typical of [[chain]] linkage. A later merge can
      occur at a lower height than an earlier one under [[inversion]] linkage.
    blanks:
      far:
        type: choice
        options:
          - right: complete
          - wrong: single
            why: Single linkage uses the nearest pair.
          - wrong: average
            why: Average linkage uses all pairs.
      chain:
        type: choice
        options:
          - right: single
          - wrong: complete
            why: It favours compact clusters.
          - wrong: Ward's
            why: It favours round clusters of similar size.
      inversion:
        type: choice
        options:
          - right: centroid
          - wrong: complete
            why: A maximum over more pairs cannot be smaller.
          - wrong: average
            why: The new distance is a weighted mean of two that were at least the last height.
    solution: |
      One close pair is enough for a merge under single linkage. A merged cluster's centroid can be
      nearer to a third cluster than either part was.

  - id: read-dendrogram
    type: truefalse
    points: 3
    minutes: 4
    concepts: [hierarchical-clustering]
    text: |
      Eight observations were clustered with complete linkage and Euclidean distance.

      ![A dendrogram of eight numbered observations, with heights from 0 to 8](../figures/dendrogram.svg){width=55%}
    statements:
      - true: Cutting at height 3 gives four clusters.
        why: They are $\{1, 2, 5, 7\}$, $\{6\}$, $\{3\}$ and $\{4, 8\}$.
      - false: The figure shows that observation 6 is nearer to 5 than to 2.
        why: Branches can be flipped freely, so the order of the leaves says nothing about distance.
      - true: No two of the observations 1, 2, 5 and 7 are more than 3 apart.
        why: Under complete linkage the merge height, about 2.6, is the greatest distance in the cluster.
      - true: With three clusters, observations 3 and 8 are in the same one.
        why: The three clusters are $\{1, 2, 5, 7\}$, $\{6\}$ and $\{3, 4, 8\}$.

  - id: average-linkage-height
    type: numeric
    points: 3
    minutes: 5
    concepts: [hierarchical-clustering]
    text: |
      Four observations with these dissimilarities are clustered with average linkage, which takes
      the mean over all pairs of observations. At what height is the last merge?

      |       | $P$ | $Q$ | $R$ | $S$ |
      |:------|----:|----:|----:|----:|
      | $P$   | 0   | 2   | 4   | 9   |
      | $Q$   | 2   | 0   | 5   | 10  |
      | $R$   | 4   | 5   | 0   | 6   |
      | $S$   | 9   | 10  | 6   | 0   |
    answer: 8.33
    accept: [8.3, 8.34]
    also:
      - answer: 7.75
        credit: 50%
        why: Gives the cluster $\{P, Q\}$ the same weight as the single observation $R$.
    solution: |
      First $P$ and $Q$ merge at 2. Then $R$ joins them at $(4 + 5)/2 = 4.5$, which is below 6. Last,
      $S$ joins at $(9 + 10 + 6)/3 \approx 8.33$.

  - id: k-means-by-hand
    type: numeric
    points: 3
    minutes: 6
    concepts: [k-means]
    text: |
      Run $K$-means to convergence on the numbers 1, 2, 6, 11, 13 and 15, starting from the two
      centres 1 and 8. Find the final sum of squared distances from the points to their centres.
    answer: 22
    also:
      - answer: 45.25
        credit: 50%
        why: Stops after one round, when 6 has still to change cluster.
    solution: |
      The first round gives $\{1, 2\}$ and $\{6, 11, 13, 15\}$, with centres 1.5 and 11.25. Now 6 is nearer
      to the first, so the centres become 3 and 13, and nothing moves again. The sum is $14 + 8 = 22$.

  - id: k-means-properties
    type: multi
    points: 2
    minutes: 3
    concepts: [k-means]
    conflicts: [k-means-converges]
    text: Which of these can change the clusters that $K$-means finds, for a fixed $K$?
    options:
      - right: Starting from other centres
      - right: Measuring one variable in other units
      - right: Adding one distant observation
      - wrong: Shifting the data and starting centres by one vector
        why: All distances stay the same.
      - wrong: Rotating the data and starting centres together
        why: Euclidean distance does not depend on the axes.
    solution: The algorithm sees only Euclidean distances, and stops at a local minimum that depends on its start.

  - id: k-means-converges
    type: open
    points: 6
    tags: [theory]
    minutes: 13
    concepts: [k-means]
    text: |
      $K$-means alternates between assigning points to centres and moving the centres. Show that
      neither step raises $W = \sum_i \norm{x_i - m_{c(i)}}^2$, where $c(i)$ is the cluster of point $i$,
      and that the algorithm stops after finitely many rounds. Assume that no cluster becomes empty
      and that a point moves only to a strictly nearer centre.
    solution: |
      Assigning a point to its nearest centre minimises its own term of $W$. For a cluster of $n_k$
      points with mean $\bar x$,
      $$\sum_i \norm{x_i - m}^2 = \sum_i \norm{x_i - \bar x}^2 + n_k \norm{\bar x - m}^2,$$
      so moving the centre to the mean minimises that cluster's share. A round in which a point moves
      lowers $W$ strictly, so no partition can recur, and there are only finitely many.
    rubric:
      - {points: 1.5, for: The assignment step}
      - {points: 2.5, for: Proves that the mean is the best centre}
      - {points: 2, for: Strict decrease over finitely many partitions}
      - {points: -1, for: Claims that the global minimum is reached}
