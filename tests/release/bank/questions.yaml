- id: ridge
  type: choice
  text: What does a larger penalty do?
  options:
    - right: It lowers the varaince
    - wrong: It raises the varaince
    - wrong: Nothing at all
    - wrong: It selects predictors
- id: metal
  type: choice
  text: Which is a metal?
  show: 3
  options:
    - right: iron
    - wrong: sulfur
    - wrong: neon
    - wrong: carbon
    - wrong: iodine
- id: capitals
  type: matching
  text: Match each country with its capital.
  pairs:
    - {left: Norway, right: Oslo}
    - {left: Peru, right: Lima}
  extra: [Quito]
- id: steps
  type: ordering
  text: Put these in order.
  items: [split, fit, evaluate]
- id: study
  type: parts
  text: A study of trees.
  parts:
    - type: truefalse
      statements:
        - {true: Bagging averages trees, points: 1}
        - {false: Boosting fits trees in parallel, points: 2}
    - type: parts
      parts:
        - type: cloze
          text: A [[kind]] has [[splits]] split.
          blanks:
            kind: {type: choice, options: [{right: stump}, {wrong: forest}, {wrong: hedge}]}
            splits: {type: numeric, answer: 1}
        - {type: open, text: Explain pruning., solution: It cuts weak branches.}
        - {type: open, text: Define a leaf., solution: A node without children.}
- id: odds
  type: numeric
  vars:
    a: randint(2, 9)
    b: pick(3, 7, 11)
  text: The odds are <<a>> to <<b>>. Find the probability.
  answer: <<a / (a + b):.3f>>
