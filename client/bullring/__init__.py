"""Bulls and Cows and Mastermind."""
