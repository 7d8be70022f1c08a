"""What a bank means: plain immutable data, with no input or output."""
