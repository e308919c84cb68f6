"""What "best" means, and how the best guess and the value of any guess are found."""
