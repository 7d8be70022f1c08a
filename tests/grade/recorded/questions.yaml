- id: product
  type: numeric
  vars: {a: 'randint(3, 9)'}
  text: What is 7 times <<a>>?
  answer: <<7 * a>>
- id: metals
  type: truefalse
  points: 2
  shuffle: false
  statements:
    - true: Copper is a metal.
    - false: Sulphur is a metal.
- id: reworded
  type: short
  text: Which planet looks red?
  answer: Mars
