"""YAML files as nodes that keep their place and stay text."""
