- id: primes
  type: multi
  text: Which numbers are prime?
  points: 2
  options: [{right: two}, {right: seven}, {wrong: nine}, {wrong: fifteen}]
- id: boiling
  type: choice
  text: What happens to the boiling point of water on a mountain?
  options:
    - right: It falls
    - {wrong: It changes, credit: 50%}
    - {wrong: It rises, credit: -25%}
- id: moon
  type: truefalse
  statements: [{false: The Moon is a planet.}]
- id: sodium
  type: short
  text: Give the symbol of sodium.
  answer: Na
  match_case: true
  also: [{answer: NA, credit: 50%}]
- id: spread
  type: numeric
  text: Find the standard deviation of the lengths 1, 2, 3, 4 and 5.
  answer: 1.58
  unit: cm
  also: [{answer: 1.41, credit: 50%, why: That divides by $n$.}]
- id: third
  type: numeric
  text: What share of a die's faces shows more than four pips?
  answer: 1/3
  tolerance: 1%
- id: area
  type: cloze
  vars: {w: 'randint(2, 9)', h: 'randint(11, 19)'}
  text: A rectangle of <<w>> by <<h>> has the area [[size]], and each of its angles is [[kind]].
  blanks:
    size: {type: numeric, answer: <<w * h>>}
    kind: {type: short, answer: [right, square]}
- id: why
  type: open
  points: 2
  text: Why is the sky blue?
  solution: Air scatters short waves most.
  rubric: [{points: 2, for: Names scattering}]
