"""What `import qbank` offers. Every guard lives here, so the commands only parse and print."""
