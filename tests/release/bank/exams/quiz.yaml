title: Quiz on $\E[X]$
date: 3 May
instructions: Show **all** your wrok.
grades: {Pass: 50}
sections:
  - {title: Short questions, text: One line each., points: 6, from: {not: {id: study}}}
  - {title: Long question, points: 7, from: {id: study}}
