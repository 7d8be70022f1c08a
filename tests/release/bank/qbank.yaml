id: stored
macros: {E: '\mathbb{E}'}
