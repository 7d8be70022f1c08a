# A blueprint. `qbank build-exam quiz` draws questions that meet its points exactly.
title: Quiz
duration: 20 minutes
instructions: No aids are allowed.
sections:
  - title: Short questions
    points: 9
    from: {not: {type: [open, parts]}}
    rules:
      - {where: {difficulty: easy}, points: {max: 4}}
  - title: Show your work
    points: 3
    from: {type: [open, parts]}
