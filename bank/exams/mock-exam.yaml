title: Mock exam
date: Spring term
duration: 4 hours
instructions: |
  Answer all five problems. You may use a calculator and one sheet of your own notes.
  Logarithms are natural unless another base is given. In written answers, **show your reasoning**:
  a sound method earns points even after a slip in the arithmetic.
grades: {A: 89, B: 77, C: 65, D: 53, E: 41}
quiz: {minutes: 240, pass: 41%}
points: 100

sections:
  - title: Fill in the blanks
    points: 10
    from: {type: cloze}

  - title: Short questions
    text: Only the answer is marked.
    points: 28
    from:
      not: {tag: [theory, case-study]}
      type: [choice, multi, truefalse, numeric, short, matching, ordering, parts]
    count: {min: 11, max: 15}
    rules:
      - {where: {type: numeric}, points: {min: 8, max: 14}}
      - {where: {type: truefalse}, count: {min: 1, max: 3}}
      - {where: {type: [choice, multi]}, count: {min: 2}}
      - {where: {difficulty: hard}, points: {min: 2, max: 7}}
      - {each: topic, points: {max: 7}}

  - title: Theory
    points: 16
    from: {tag: theory}
    rules:
      - {each: topic, count: {max: 1}}
      - {where: {difficulty: hard}, count: {max: 1}}

  - title: Data analysis with a numerical response
    points: 18
    from: {tag: numerical-response}

  - title: Data analysis with a categorical response
    points: 28
    from: {tag: categorical-response}

rules:
  - {where: {concept: bias-variance}, count: {min: 1}}
  - {minutes: {max: 220}}
