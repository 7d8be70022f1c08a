"""From the model to each target."""
