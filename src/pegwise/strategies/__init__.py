"""One class for each way to choose guesses."""
