points: 3
from: {id: [choice, drawn]}
