id: recorded
