title: Final
points: 24
