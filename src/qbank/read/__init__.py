"""From YAML files to the model, keeping the position of everything."""
