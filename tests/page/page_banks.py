"""Questions that several tests of the page use."""

BANK = """
- id: planet
  type: choice
  topic: Sky/Planets
  points: 2
  source: Quiz 4
  concepts: [gas-giants]
  lecture: Week nine
  text: Which is largest?
  options:
    - right: Jupiter
    - {wrong: Saturn, why: Only its rings are wider., credit: -50%}
  solution: Compare the radii.
- id: moons
  type: numeric
  topic: Sky/Moons
  concepts: [satellites]
  text: How many moons has Mars?
  answer: 2
- id: tides
  type: open
  topic: Sea
  points: 3
  text: Explain the tides.
  rubric:
    - {points: 2, for: Names the Moon}
    - {points: 1, for: Two bulges}
    - {points: -1.5, for: Blames the wind}
"""
CASE = """
- id: case
  type: parts
  topic: Sky
  concepts: [orbits]
  parts:
    - {type: numeric, points: 2, text: 'Days in a week?', answer: 7, concepts: [calendars]}
    - {type: short, points: 2, text: 'The red planet?', answer: Mars, concepts: [planets]}
    - {type: open, points: 4, text: Explain the seasons., solution: The axis is tilted.}
"""
