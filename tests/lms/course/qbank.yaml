id: lab
course: Lab skills
links:
  concept: https://example.org/wiki/{}
