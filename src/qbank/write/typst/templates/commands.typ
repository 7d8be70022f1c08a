// Functions that follow any preamble, a user's own included.
