title: Quiz on trees and ensembles
duration: 30 minutes
instructions: You may use a calculator. Only the answer is marked.
points: 15
from:
  topic: Trees
  not: {tag: [theory, case-study]}
rules:
  - {where: {topic: Trees/Single trees}, points: {min: 5}}
  - {where: {topic: Trees/Ensembles}, points: {min: 5}}
  - {minutes: {max: 28}}
