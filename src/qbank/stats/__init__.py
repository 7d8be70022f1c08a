"""What a bank holds, in figures."""
