id: kept
