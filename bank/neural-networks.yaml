topic: Neural networks
lecture: L12
source: Exercise set 12
questions:
  - id: training-vocabulary
    type: cloze
    points: 4
    difficulty: easy
    minutes: 4
    concepts: [network-training, backpropagation]
    conflicts: [backpropagate-by-hand]
    text: |
      One full pass through a network's training data is one [[pass]]. Backpropagation finds the
      gradient by the [[rule]] rule. Switching off random units during training is called [[off]], and
      adding a penalty on the squared weights is called [[penalty]].
    blanks:
      pass: {type: short, answer: [epoch, training epoch]}
      rule: {type: short, answer: chain}
      off:
        type: choice
        options:
          - right: dropout
          - wrong: pooling
            why: Pooling summarises neighbouring units.
          - wrong: padding
            why: Padding adds a border to an image.
      penalty:
        type: choice
        options:
          - right: weight decay
          - wrong: weight sharing
            why: That makes several connections use one weight.
          - wrong: momentum
            why: That averages successive gradients.
    solution: Dropout and weight decay both restrain a network that could otherwise fit the noise.

  - id: network-parameter-count
    type: numeric
    points: 2
    difficulty: easy
    minutes: 3
    concepts: [network-architecture]
    vars:
      p: randint(6, 20)
      h1: pick(8, 10, 16)
      h2: pick(4, 5, 6)
      k: randint(3, 5)
      weights: p * h1 + h1 * h2 + h2 * k
    text: |
      A fully connected network has <<p>> inputs, hidden layers of <<h1>> and <<h2>> units, and <<k>>
      output units. Each hidden and output unit has a bias. How many parameters are there?
    answer: <<weights + h1 + h2 + k>>
    also:
      - answer: <<weights>>
        credit: 50%
        why: Leaves out the biases.
    solution: $<<p + 1>> \cdot <<h1>> + <<h1 + 1>> \cdot <<h2>> + <<h2 + 1>> \cdot <<k>> = <<weights + h1 + h2 + k>>$.

  - id: convolution-parameter-count
    type: choice
    points: 2
    minutes: 3
    concepts: [network-architecture]
    text: |
      A convolutional layer applies 16 filters of size $5 \times 5$, each with a bias, to a
      $32 \times 32$ image with three colour channels. How many parameters does it have?
    show: 4
    options:
      - right: 1216
      - wrong: 1200
        why: Leaves out the biases.
        credit: 50%
      - wrong: 416
        why: Forgets that each filter spans all three channels.
      - wrong: 1248
        why: Gives each filter one bias for each channel.
      - wrong: 49168
        why: This is a fully connected layer of 16 units.
    solution: The weights are shared over positions, so there are $16 \cdot (5 \cdot 5 \cdot 3 + 1) = 1216$.

  - id: softmax-loss
    type: numeric
    points: 2
    minutes: 3
    concepts: [network-training]
    vars:
      z: sample([-1, -0.5, 0, 0.5, 1, 2], 3)
      p: exp(z[1]) / (exp(z[0]) + exp(z[1]) + exp(z[2]))
    text: |
      The inputs to a softmax layer are $(<<z>>)$, and the true class is the second. Find the
      cross-entropy loss, with natural logarithms.
    answer: <<-log(p):.2f>>
    tolerance: 0.01
    also:
      - answer: <<p:.2f>>
        credit: 50%
        why: This is the probability given to the true class.
    solution: |
      The true class gets $e^{<<z[1]>>}/(e^{<<z[0]>>} + e^{<<z[1]>>} + e^{<<z[2]>>}) \approx <<p:.4f>>$, and the
      loss is minus its logarithm.

  - id: identity-activations
    type: choice
    points: 1
    difficulty: easy
    minutes: 2
    concepts: [network-architecture]
    text: |
      A regression network has three hidden layers, and all its activation functions are the identity.
      Which functions of the inputs can it represent?
    options:
      - right: Linear functions plus a constant
      - wrong: Polynomials of degree up to three
        why: Layers are composed, not multiplied together.
      - wrong: Piecewise linear functions with kinks
        why: Kinks need a non-linear activation such as ReLU.
      - wrong: Any continuous function, approximately
        why: Universal approximation needs a non-linear activation.
        credit: -25%
    solution: A composition of affine maps is affine.

  - id: gradient-step-size
    type: choice
    points: 2
    difficulty: hard
    minutes: 3
    concepts: [network-training]
    text: |
      Gradient descent with a fixed learning rate $\eta > 0$ is applied to $L(w) = 2(w - 3)^2$, from
      $w = 0$. For exactly which $\eta$ does it converge to the minimum?
    options:
      - right: $\eta < 0.5$
      - wrong: $\eta < 0.25$
        why: Between 0.25 and 0.5 the steps overshoot, but by less each time.
        credit: 50%
      - wrong: $\eta < 1$
        why: Drops a factor of 2 from the gradient.
      - wrong: $\eta < 2$
        why: That is the bound when the second derivative is 1.
    solution: Each step multiplies $w - 3$ by $1 - 4\eta$, which must lie strictly between $-1$ and 1.

  - id: backpropagate-by-hand
    type: parts
    tags: [theory]
    minutes: 16
    concepts: [backpropagation]
    text: |
      A network computes $h_j = \max(0, w_j x + b_j)$ for $j = 1, 2$, and $\hat y = v_1 h_1 + v_2 h_2$. The
      loss is $L = \tfrac12 (\hat y - y)^2$.
    parts:
      - type: open
        points: 3
        text: Derive $\partial L/\partial v_j$ and $\partial L/\partial w_j$, for $w_j x + b_j \ne 0$.
        solution: |
          By the chain rule, $\partial L/\partial v_j = (\hat y - y) h_j$. Also
          $\partial L/\partial w_j = (\hat y - y) v_j x$ if $w_j x + b_j > 0$, and it is 0 otherwise.
        rubric:
          - {points: 1, for: The output weights}
          - {points: 2, for: The hidden weights}
          - {points: -1, for: Ignores the case of an inactive unit}
      - type: parts
        text: Let $x = 2$, $y = 1$, $w = (1, -1)$, $b = (-0.5, 1)$ and $v = (2, 3)$.
        parts:
          - type: numeric
            points: 1
            text: Find the loss.
            answer: 2
            solution: Here $h = (1.5, 0)$ and $\hat y = 3$, so $L = 2$.
          - type: numeric
            points: 2
            text: Find $w_1$ after one step of gradient descent with learning rate 0.05.
            answer: 0.60
            also:
              - answer: 1.40
                credit: 50%
                why: Steps up the gradient.
            solution: The gradient is $2 \cdot 2 \cdot 2 = 8$, so $w_1$ becomes $1 - 0.05 \cdot 8 = 0.60$.
      - type: open
        points: 2
        text: All weights and biases are started at zero. Explain what gradient descent then does.
        solution: |
          Each $h_j$ is 0, so the gradients for $v$ vanish. Each $v_j$ is 0, so those for $w$ and $b$ vanish
          too, whatever slope is used at the kink. The network never moves, which is why weights are
          started at random.
        rubric:
          - {points: 1, for: The gradients of the output weights vanish}
          - {points: 1, for: 'The others vanish too, so nothing is learnt'}

  - id: relu-maximum
    type: open
    secret: true
    points: 4
    tags: [theory]
    minutes: 8
    concepts: [network-architecture]
    text: |
      Give a network with one hidden layer of at most three ReLU units, a linear output and no skip
      connections that computes $\max(x_1, x_2)$ for all real inputs. Show that it does.
    solution: |
      With $r(u) = \max(0, u)$, take $r(x_1 - x_2) + r(x_2) - r(-x_2)$. The last two terms make $x_2$,
      and the first adds $x_1 - x_2$ exactly when $x_1$ is the larger.
    rubric:
      - {points: 3, for: A correct network}
      - {points: 1, for: Checks both cases}
      - {points: -1, for: Works only for positive inputs}
