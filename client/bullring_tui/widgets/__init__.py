"""The parts that screens are made of. None holds a connection or a rule of the game."""
