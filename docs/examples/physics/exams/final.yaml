title: Final exam
duration: 3 hours
instructions: |
  Answer all questions. You may use a calculator.\
  Take $g = \qty{9.81}{\metre\per\second\squared}$ and $e = \qty{1.60e-19}{\coulomb}$.
sections:
  - {title: Mechanics, points: 16, from: {topic: mechanics}, order: bank}
  - {title: Circuits, points: 18, from: {topic: circuits}, order: bank}
  - {title: In the laboratory, points: 16, from: {topic: laboratory}, order: bank}
